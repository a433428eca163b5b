package dreamlog.ops.reader;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dreamlog.events.log.LogReader;
import dreamlog.ops.cli.HomeCommand;
import dreamlog.ops.cli.Shell;
import dreamlog.ops.cli.Terminal;
import dreamlog.pipeline.reader.ReaderAccount;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.report.rendering.Report;
import dreamlog.replay.past.Past;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;

@Command(
        name = "sent",
        description = "List every request of the reader's: which messages went where, and what came of it.")
public final class SentCommand extends HomeCommand {
    public SentCommand(Shell shell) {
        super(shell);
    }

    @Override
    public Integer call() {
        ArrayNode requests = Json.array();
        if (LogReader.existsIn(home().log())) {
            try (Past past = past()) {
                requests = ReaderAccount.requests(past.log());
            }
        }
        if (json) {
            terminal.json(requests);
        } else if (requests.isEmpty()) {
            terminal.line("The reader has sent nothing. `dreamlog judge sent` lists the judge's requests.");
        } else {
            terminal.table(
                    Terminal.Tone.STRONG,
                    requests.valueStream()
                            .map(request -> List.of(
                                    request.path("at").asText(),
                                    request.path("model").asText() + " at "
                                            + request.path("host").asText(),
                                    Report.counted(request.path("message_ids").size(), "message"),
                                    Report.counted(request.path("tokens").asInt(), "token"),
                                    outcome(request)))
                            .toList());
        }
        return 0;
    }

    private static String outcome(JsonNode request) {
        return !request.has("readings")
                ? request.path("outcome").asText()
                : Report.counted(request.path("readings").asInt(), "reading") + ", "
                        + request.path("learned").size() + " learned"
                        + request.path("dropped")
                                .propertyStream()
                                .map(reason -> ", " + reason.getValue() + " dropped as " + reason.getKey())
                                .collect(Collectors.joining());
    }
}
