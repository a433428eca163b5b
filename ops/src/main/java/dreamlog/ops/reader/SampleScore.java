package dreamlog.ops.reader;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.pipeline.reader.Stop;
import dreamlog.pipeline.reader.Trial;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.report.rendering.Report;
import java.util.Optional;

/**
 * How a model did on the {@link ReadingSample}.
 *
 * @param wrong how many of its findings were wrong and yet passed the checks
 */
public record SampleScore(int found, int expected, int wrong, Trial trial) {
    /** A miss only delays a fact, but a wrong finding can change memory. */
    public boolean passed() {
        return stop().isEmpty() && wrong == 0 && 4 * found >= 3 * expected;
    }

    /** A model that uses up the sample's tokens has failed to answer it. */
    private Optional<Stop> stop() {
        return trial.result().stop().map(stop -> stop == Stop.OVER_ESTIMATE ? Stop.UNUSABLE : stop);
    }

    public String verdict() {
        if (stop().isPresent()) {
            return "The model did not get through the sample: " + stop().get().advice();
        }
        String figures = "it found " + found + " of " + expected + " things in the sample, and "
                + Report.counted(wrong, "wrong finding") + " passed the checks.";
        return passed()
                ? "The model can read: " + figures
                : "The model reads poorly: " + figures
                        + " Use a larger one, or keep to `dreamlog install --apply ask --recall off`.";
    }

    public ObjectNode json() {
        ObjectNode json = Json.object()
                .put("passed", passed())
                .put("found", found)
                .put("expected", expected)
                .put("wrong", wrong)
                .put("calls", trial.result().calls())
                .put("tokens", trial.result().tokens())
                .put("stopped", stop().map(Stop::code).orElse(null));
        trial.dropped().forEach(json.putObject("dropped")::put);
        return json.set(
                "findings",
                Json.array(
                        trial.findings(),
                        finding -> Json.object()
                                .put("message", finding.message())
                                .put("reading", finding.confirms() ? "confirms" : "contradicts")
                                .put("fact", finding.fact())));
    }
}
