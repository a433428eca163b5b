package dreamlog.ops.past;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.log.LogReader;
import dreamlog.ops.cli.HomeCommand;
import dreamlog.ops.cli.Shell;
import dreamlog.ops.cli.Terminal;
import dreamlog.projections.ledger.Night;
import dreamlog.projections.rendering.Json;
import dreamlog.replay.past.Past;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

@Command(name = "nights", description = "List the nights.")
public final class NightsCommand extends HomeCommand {
    private static final List<String> COUNTS =
            List.of("facts", "messages_window", "promotions", "new_facts_reviewed", "contradicted", "alerts");

    public NightsCommand(Shell shell) {
        super(shell);
    }

    @Override
    public Integer call() {
        ArrayNode nights = Json.array();
        if (LogReader.existsIn(home().log())) {
            try (Past past = past()) {
                past.nights().forEach(night -> nights.add(summary(night)));
            }
        }
        if (json) {
            terminal.json(nights);
        } else if (nights.isEmpty()) {
            terminal.line("No night has run yet. Run `dreamlog night`.");
        } else {
            Stream<List<String>> rows = nights.valueStream()
                    .map(night -> Stream.of(Stream.of("night", "date"), COUNTS.stream(), Stream.of("judge", "wakes"))
                            .flatMap(keys -> keys)
                            .map(key -> night.path(key).asText())
                            .toList());
            List<String> heading = List.of(
                    "night",
                    "date",
                    "facts",
                    "messages",
                    "promoted",
                    "new",
                    "contradicted",
                    "alerts",
                    "judge",
                    "wakes");
            terminal.table(
                    Terminal.Tone.STRONG,
                    Stream.concat(Stream.of(heading), rows).toList());
        }
        return 0;
    }

    private static ObjectNode summary(Night night) {
        Map<String, JsonNode> stats = night.decisions().stats();
        ObjectNode json = Json.object()
                .put("night", night.number())
                .put("at", Json.stamp(night.opened().at()))
                .put("date", night.date().toString());
        json.put("timezone", night.opened().zone()).put("rules", night.opened().rules());
        COUNTS.forEach(key -> json.set(key, stats.get(key)));
        return json.put(
                        "judge",
                        stats.getOrDefault("judge", Json.object())
                                .path("effective")
                                .asText("off"))
                .put("wakes", night.decisions().wakes());
    }
}
