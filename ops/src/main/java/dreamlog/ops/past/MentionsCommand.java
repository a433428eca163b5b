package dreamlog.ops.past;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dreamlog.ops.cli.HomeCommand;
import dreamlog.ops.cli.Shell;
import dreamlog.ops.cli.Terminal;
import dreamlog.projections.settings.Settings;
import dreamlog.replay.explain.Mentions;
import dreamlog.replay.past.Past;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "mentions", description = "List the messages that confirm or contradict each fact.")
public final class MentionsCommand extends HomeCommand {
    @Parameters(arity = "0..1", paramLabel = "FACT", description = "A fact's id. Default: all facts.")
    @Nullable
    String fact;

    @Option(names = "--night", paramLabel = "NIGHT", description = "As of this night. Default: last.")
    String night = "last";

    public MentionsCommand(Shell shell) {
        super(shell);
    }

    @Override
    public Integer call() {
        try (Past past = past()) {
            ArrayNode pairs = Mentions.of(past.moment(night), past.texts(), fact);
            if (json) {
                terminal.json(pairs);
            } else if (pairs.isEmpty()) {
                terminal.line("No message of the window confirms or contradicts "
                        + (fact == null ? "any fact." : "it. `dreamlog why` shows the near misses."));
            } else {
                terminal.table(Terminal.Tone.STRONG, rows(pairs, true));
            }
        }
        return 0;
    }

    static List<List<String>> rows(JsonNode pairs, boolean withFact) {
        return pairs.valueStream()
                .map(pair -> List.of(
                        "#" + pair.path("fact_id").asText(),
                        pair.path("day").asText()
                                + (pair.hasNonNull("imported_from")
                                        ? ", " + pair.path("imported_from").asText()
                                        : ""),
                        pair.path("reading").asText(),
                        "“" + pair.path("text").asText() + "” · "
                                + pair.path("reason").asText()
                                + (pair.path("words").isEmpty()
                                        ? ""
                                        : " [" + String.join(", ", Settings.strings(pair.path("words"))) + "]")))
                .map(row -> withFact ? row : row.subList(1, row.size()))
                .toList();
    }
}
