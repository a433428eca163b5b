package dreamlog.ops.past;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.ops.cli.HomeCommand;
import dreamlog.ops.cli.Shell;
import dreamlog.ops.cli.Terminal;
import dreamlog.ops.cli.Terminal.Tone;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.report.rendering.Report;
import dreamlog.projections.text.Excerpts;
import dreamlog.replay.diff.Diff;
import dreamlog.replay.diff.ReaderDiff;
import dreamlog.replay.past.Past;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "diff",
        description = "Shadow against veto, the reader against the rules or, with --set, the record against a what-if.")
public final class DiffCommand extends HomeCommand {
    private static final int PAIRS_NAMED = 10;

    @Parameters(
            arity = "0..1",
            paramLabel = "NIGHT[..NIGHT]",
            description = "A night or a range, such as 1..last. Default: last.")
    String range = "last";

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "What if this setting had been different?")
    List<String> assignments = new ArrayList<>();

    @Option(names = "--reader", description = "The reader against the rules, as of one night.")
    boolean reader;

    public DiffCommand(Shell shell) {
        super(shell);
    }

    @Override
    public Integer call() {
        try (Past past = past()) {
            if (reader) {
                return showReader(ReaderDiff.of(past, range));
            }
            Diff diff = Diff.of(past, range, assignments, threads());
            ArrayNode all = Json.array(diff.nights(), night -> night.json(past.texts()));
            if (json) {
                terminal.json(all);
                return 0;
            }
            Optional<ObjectNode> read = diff.nights().stream()
                    .reduce((earlier, later) -> later)
                    .filter(last -> !diff.whatIf())
                    .map(last ->
                            ReaderDiff.of(past, Integer.toString(last.night().number())))
                    .filter(found -> found.path("messages_read").asInt() > 0);
            read.ifPresent(this::showReader);
            if (read.isPresent()
                    && diff.nights().stream().allMatch(night -> night.night().judged() == null)) {
                return 0;
            }
            Set<String> shown = new HashSet<>();
            all.forEach(night -> show(night, shown));
            terminal.line("");
            terminal.line(diff.summary());
        }
        return 0;
    }

    private int showReader(ObjectNode diff) {
        if (json) {
            terminal.json(diff);
            return 0;
        }
        terminal.section(
                "Read differently",
                Tone.WARY,
                diff.path("differences")
                        .valueStream()
                        .flatMap(pair -> Stream.of(
                                List.of(
                                        "#" + pair.path("fact_id").asText(),
                                        pair.path("content").asText()),
                                List.of(
                                        "",
                                        pair.path("day").asText() + " “"
                                                + pair.path("text").asText() + "” · reader: "
                                                + pair.path("reader").asText() + ", rules: "
                                                + pair.path("rules").asText())))
                        .toList());
        terminal.line("\nOn " + Report.counted(diff.path("messages_read").asInt(), "message") + " read by night "
                + diff.path("night") + ", reader and rules agree on "
                + Report.counted(diff.path("agreed").asInt(), "pair") + " and differ on "
                + diff.path("differences").size() + ", which changes the days of "
                + Report.counted(diff.path("facts").size(), "fact") + ".");
        return 0;
    }

    /** A pair stays in the window for weeks, so it is shown on its first night only. */
    private void show(JsonNode night, Set<String> shown) {
        List<List<String>> rows = new ArrayList<>();
        for (JsonNode pair : night.path("vetoed_pairs")) {
            if (shown.add("veto " + idsOf(pair))) {
                rows.add(List.of(
                        "veto",
                        "#" + pair.path("fact_id").asText(),
                        pair.path("fact").asText()));
                rows.add(List.of(
                        "",
                        "",
                        "“" + pair.path("message").asText() + "” · "
                                + pair.path("verdict").asText() + " at "
                                + Terminal.score(pair.path("confidence").asDouble()) + " by "
                                + pair.path("provider").asText()));
            }
        }
        rows.addAll(moves(night));
        List<String> unjudged = night.path("unjudged_pairs")
                .valueStream()
                .map(DiffCommand::idsOf)
                .filter(shown::add)
                .toList();
        if (!unjudged.isEmpty()) {
            rows.add(List.of(
                    "no verdict",
                    "",
                    String.join(", ", unjudged.subList(0, Math.min(PAIRS_NAMED, unjudged.size())))
                            + (unjudged.size() > PAIRS_NAMED
                                    ? " and " + (unjudged.size() - PAIRS_NAMED) + " more"
                                    : "")));
        }
        terminal.section(
                "Night " + night.path("night") + " · " + night.path("date").asText() + " · judge "
                        + night.path("mode").asText(),
                Tone.WARY,
                rows);
    }

    private static String idsOf(JsonNode pair) {
        return "#" + pair.path("fact_id").asText() + " with message " + pair.path("message_id");
    }

    static List<List<String>> moves(JsonNode night) {
        return night.path("changes")
                .valueStream()
                .map(change -> List.of(
                        (change.path("after").asBoolean() ? "+ " : "- ")
                                + change.path("section").asText(),
                        "#" + change.path("fact_id").asText(),
                        Excerpts.shortened(change.path("content").asText(), 60) + " · "
                                + counts(change.path("counts_before")) + " → " + counts(change.path("counts_after"))))
                .toList();
    }

    private static String counts(JsonNode counts) {
        return counts.path("mentions").asInt() + "/" + counts.path("ref_days").asInt() + "d "
                + Terminal.score(counts.path("score").asDouble());
    }
}
