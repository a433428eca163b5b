package dreamlog.ops.judge;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dreamlog.events.log.LogReader;
import dreamlog.ops.cli.HomeCommand;
import dreamlog.ops.cli.Shell;
import dreamlog.ops.cli.Terminal;
import dreamlog.pipeline.home.Context;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Setting;
import dreamlog.replay.judge.JudgeRecord;
import dreamlog.replay.judge.Request;
import dreamlog.replay.past.Past;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;

@Command(name = "sent", description = "List every request that the judge sent, with its text and its answer.")
final class SentCommand extends HomeCommand {
    SentCommand(Shell shell) {
        super(shell);
    }

    @Override
    public Integer call() {
        Context context = context();
        ArrayNode requests = Json.array();
        if (LogReader.existsIn(context.home().log())) {
            try (Past past = past()) {
                List<Request> all = JudgeRecord.of(past.log()).requests();
                past.texts()
                        .expect(all.stream()
                                .map(request -> request.sent().request())
                                .toList());
                all.forEach(request -> requests.add(
                        request.json(past.texts(), context.settings().number(Setting.JUDGE_TAU))));
            }
        }
        if (json) {
            terminal.json(requests);
        } else if (requests.isEmpty()) {
            terminal.line("The judge has sent nothing.");
        } else {
            requests.forEach(this::show);
        }
        return 0;
    }

    private void show(JsonNode request) {
        String answer = request.has("label")
                ? String.format(
                        Locale.ROOT,
                        "%s %.2f%s",
                        request.path("label").asText(),
                        request.path("confidence").asDouble(),
                        request.path("veto").asBoolean() ? ", a veto" : "")
                : request.path("outcome").asText()
                        + (request.hasNonNull("status") ? ", HTTP " + request.path("status") : "");
        terminal.line(
                Terminal.Tone.STRONG,
                "Night " + request.path("night") + ", " + request.path("at").asText() + ", fact "
                        + request.path("fact_id").asText() + " to "
                        + request.path("provider").asText() + ": " + answer);
        terminal.table(
                Terminal.Tone.FAINT,
                List.of(
                        List.of("fact", request.path("fact").asText("[withheld]")),
                        List.of("message", request.path("words").asText("[withheld]"))));
    }
}
