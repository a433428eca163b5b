package dreamlog.ops.past;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.ops.cli.HomeCommand;
import dreamlog.ops.cli.Shell;
import dreamlog.ops.cli.Terminal;
import dreamlog.ops.cli.Terminal.Tone;
import dreamlog.pipeline.app.Dreamlog;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.report.rendering.Report;
import dreamlog.projections.settings.Settings;
import dreamlog.projections.text.Excerpts;
import dreamlog.replay.explain.Explanation;
import dreamlog.replay.past.Past;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "why",
        description =
                "Say why something is believed, with its quotes; for a fact also its score, near misses, and what it lacks.")
public final class WhyCommand extends HomeCommand {
    @Parameters(
            arity = "1..*",
            paramLabel = "FACT|WORDS",
            description = "A fact's id, or words of a fact or a memory entry.")
    List<String> words = new ArrayList<>();

    @Option(names = "--night", paramLabel = "NIGHT", description = "As of this night. Default: as it stands now.")
    @Nullable
    String night;

    public WhyCommand(Shell shell) {
        super(shell);
    }

    @Override
    public Integer call() {
        String typed = String.join(" ", words).strip();

        try (Past past = past()) {
            List<ObjectNode> found =
                    new Dreamlog(context()).askTheLog(present -> Named.about(present, typed, night == null));
            if (found.size() > 1) {
                return list(found);
            }
            ObjectNode why = found.isEmpty() ? Json.object() : found.get(0);
            String ref = why.path("fact_id").asText(typed);
            if (night == null && why.has("score")) {
                why = Explanation.withNearMisses(
                        why, Explanation.nearMisses(past.moment("last"), past.texts(), ref, threads()));
            } else if (why.isEmpty() || why.has("score")) {
                why = Explanation.of(past.moment(requireNonNullElse(night, "last")), past.texts(), ref, threads());
            }
            show(why, terminal, json);
        }
        return 0;
    }

    private int list(List<ObjectNode> found) {
        if (json) {
            terminal.json(Json.object().set("matches", Json.array().addAll(found)));
        } else {
            terminal.line("Several match. Give an id, or another word:");
            terminal.table(
                    Tone.STRONG,
                    found.stream()
                            .map(one -> List.of(
                                    one.has("fact_id")
                                            ? "#" + one.path("fact_id").asText()
                                            : one.path("file").asText(),
                                    one.path("content").asText()))
                            .toList());
        }
        return 0;
    }

    public static void show(ObjectNode why, Terminal terminal, boolean json) {
        if (json) {
            terminal.json(why);
            return;
        }
        if (why.has("sentence")) {
            terminal.line(Tone.STRONG, why.path("sentence").asText());
            Settings.strings(why.path("quotes")).forEach(terminal::line);
            if (why.has("replaced")) {
                terminal.line("It replaced “"
                        + Excerpts.oneLine(why.at("/replaced/content").asText()) + "” on "
                        + why.at("/replaced/on").asText() + ".");
            }
            if (!why.has("score")) {
                return;
            }
            terminal.line("");
        }
        terminal.line(
                Tone.STRONG,
                "#" + why.path("fact_id").asText() + " "
                        + Excerpts.oneLine(why.path("content").asText()));
        terminal.line("Night " + why.path("night") + " · origin "
                + why.path("origin").asText("unknown") + " · trust " + why.path("trust") + " · weight "
                + why.path("weight") + " · confirmed on "
                + Report.counted(why.path("ref_days").asInt(), "day")
                + (why.path("sections").isEmpty() || why.hasNonNull("addition")
                        ? ""
                        : " · listed in " + String.join(", ", Settings.strings(why.path("sections")))));
        terminal.section(
                "Score " + Terminal.score(why.path("score").asDouble()) + " (needs " + why.path("min_score") + ")",
                Tone.PLAIN,
                why.path("signals")
                        .propertyStream()
                        .map(signal -> List.of(
                                signal.getKey(),
                                Terminal.score(signal.getValue().asDouble()) + " × "
                                        + why.path("weights").path(signal.getKey())))
                        .toList());
        terminal.section("Evidence", Tone.GOOD, MentionsCommand.rows(why.path("evidence"), false));
        terminal.section(
                "Near misses",
                Tone.FAINT,
                rows(
                        why.path("near_misses"),
                        miss -> List.of(
                                miss.path("day").asText(),
                                "“" + miss.path("text").asText() + "” · "
                                        + miss.path("reason").asText())));
        terminal.section(
                "Not read, because no person wrote them",
                Tone.FAINT,
                why.path("machine_messages_not_read")
                        .propertyStream()
                        .map(source -> List.of(
                                source.getKey(),
                                Report.counted(source.getValue().asInt(), "message") + " in machine sessions"))
                        .toList());
        terminal.section(
                "History",
                Tone.FAINT,
                rows(
                        why.path("history"),
                        step -> List.of(Excerpts.first(step.path("at").asText("unknown"), 10), describe(step))));
        terminal.section(
                "Related",
                Tone.FAINT,
                rows(
                        why.path("memory"),
                        other -> List.of(
                                other.path("relation").asText(),
                                other.path("text").asText())));
        boolean proposed = why.hasNonNull("addition");
        // What became of its proposal says more than that it rests, or is in memory.
        List<List<String>> lacks = why.path("missing")
                .valueStream()
                .filter(gate -> !proposed || !gate.path("gate").asText().matches("resting|staged|in_memory"))
                .map(gate -> List.of(gate.path("reason").asText()))
                .toList();
        if (proposed) {
            terminal.heading(why.at("/addition/sentence").asText());
        } else if (lacks.isEmpty()) {
            terminal.heading("It passes every gate.");
        }
        terminal.section("Not promoted, because", Tone.WARY, lacks);
    }

    private static String describe(JsonNode step) {
        return switch (step.path("kind").asText()) {
            case "trust" -> "trust " + step.path("from") + " → " + step.path("to");
            case "confirmed" -> "confirmed in the store by " + step.path("by").asText();
            default -> "stored: " + step.path("content").asText();
        };
    }

    private static List<List<String>> rows(JsonNode items, Function<JsonNode, List<String>> row) {
        return items.valueStream().map(row).toList();
    }
}
