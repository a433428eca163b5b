package dreamlog.replay.eval;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.projections.confirmations.Bearing;
import dreamlog.projections.confirmations.Stance;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Runs the night's own rules on parsed rows. A bad row throws {@link IllegalArgumentException}. */
public final class RuleEvaluation {
    private static final List<String> READINGS = List.of("confirms", "contradicts", "unrelated");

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
            String label = row.optional("label");
            if (label != null && !READINGS.contains(label)) {
                throw row.invalid("label", "must be one of " + READINGS);
            }
            if (label != null) {
                for (String scored : List.of("confirms", "contradicts")) {
                    tally.add(scored, row.optional("lang"), label.equals(scored), reading.equals(scored));
                }
            }
        }
        return new Evaluation(lines, tally.figures());
    }
}
