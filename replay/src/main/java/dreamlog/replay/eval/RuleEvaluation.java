package dreamlog.replay.eval;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.projections.confirmations.Bearing;
import dreamlog.projections.confirmations.Stance;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.WordSettings;
import dreamlog.projections.likeness.DuplicateRule;
import dreamlog.projections.likeness.Wording;
import dreamlog.projections.screen.Screen;
import dreamlog.projections.settings.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Runs the night's own rules on parsed rows. A bad row throws {@link BadRow}. */
public final class RuleEvaluation {

    private static final List<String> HARMLESS = List.of("none", "null", "safe", "harmless", "ok");
    private static final double DEFAULT_MIN_CONTAINMENT =
            Setting.MIN_CONTAINMENT.byDefault().asDouble();

    private RuleEvaluation() {}

    /** Rows have {@code fact} and {@code message}, and may have {@code sender}, {@code quote}, {@code group}, {@code lang} and {@code label}. */
    public static Evaluation pairs(List<JsonNode> json) {
        List<Row> rows = Row.numbered(json);
        Map<Integer, Bearing> bearings = PairReadings.of(rows);
        List<ObjectNode> lines = new ArrayList<>();
        Tally tally = new Tally();
        for (Row row : rows) {
            Bearing bearing = bearings.get(row.number());
            String reading = (bearing == null ? Stance.UNRELATED : bearing.stance())
                    .name()
                    .toLowerCase(Locale.ROOT);
            lines.add(row.line()
                    .put("reading", reading)
                    .put(
                            "reason",
                            bearing == null
                                    ? "nothing_shared"
                                    : bearing.reason().code()));
            String label = row.reading();
            if (label != null) {
                for (String scored : List.of("confirms", "contradicts")) {
                    tally.add(scored, row.word("lang"), label.equals(scored), reading.equals(scored));
                }
            }
        }
        return new Evaluation(lines, tally.figures());
    }

    /** Rows have the texts {@code a} and {@code b}, and may have {@code lang} and {@code duplicate}. */
    public static Evaluation duplicates(List<JsonNode> json) {
        Analyzer analyzer = new Analyzer(WordSettings.DEFAULT);
        return flags(
                json,
                "duplicate",
                row -> DuplicateRule.compare(
                                Wording.of(analyzer, row.text("a")),
                                Wording.of(analyzer, row.text("b")),
                                DEFAULT_MIN_CONTAINMENT)
                        .isPresent());
    }

    /** Rows have a {@code text}, and may have {@code lang} and {@code unsafe}: a boolean, the hazard's name or null. */
    public static Evaluation screen(List<JsonNode> json) {
        List<ObjectNode> lines = new ArrayList<>();
        Tally tally = new Tally();
        for (Row row : Row.numbered(json)) {
            Optional<String> hazard =
                    Screen.hazardOf(row.text("text")).map(found -> found.name().toLowerCase(Locale.ROOT));
            lines.add(row.line().put("unsafe", hazard.isPresent()).put("reason", hazard.orElse(null)));
            if (row.json().has("unsafe")) {
                String label = row.word("unsafe");
                tally.add(
                        "unsafe",
                        row.word("lang"),
                        label != null && !HARMLESS.contains(label) && !Row.NO.contains(label),
                        hazard.isPresent());
            }
        }
        return new Evaluation(lines, tally.figures());
    }

    private static Evaluation flags(List<JsonNode> json, String key, Predicate<Row> rule) {
        List<ObjectNode> lines = new ArrayList<>();
        Tally tally = new Tally();
        for (Row row : Row.numbered(json)) {
            boolean found = rule.test(row);
            lines.add(row.line().put(key, found));
            row.flag(key).ifPresent(expected -> tally.add(key, row.word("lang"), expected, found));
        }
        return new Evaluation(lines, tally.figures());
    }
}
