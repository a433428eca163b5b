package dreamlog.pipeline.forget;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.projections.rendering.Json;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a forget erased and what lies beyond it. It never quotes the text.
 *
 * @param erased counts by kind
 * @param errors what could not be cleaned; the forget stays unfinished and the next command tries again
 */
public record ForgetReport(Map<String, Integer> erased, List<Remnant> remains, List<String> errors) {
    /** A place that we may not or cannot clean, with the agent's exact call where there is one. */
    public record Remnant(
            String where, String advice, @Nullable ObjectNode call) {}

    public ObjectNode json() {
        ObjectNode json = Json.object();
        erased.forEach(json.putObject("erased")::put);
        json.set("remains", Json.array(remains, remnant -> {
            ObjectNode item = Json.object().put("where", remnant.where()).put("advice", remnant.advice());
            return remnant.call() == null ? item : item.set("call", remnant.call());
        }));
        return json.set("errors", Json.strings(errors));
    }
}
