package dreamlog.pipeline.hermes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.pipeline.home.Context;
import dreamlog.projections.rendering.Json;
import java.time.Duration;
import java.util.List;

/** Words a call that we print for the agent as its own memory tool takes it. Current Hermes has {@code patch} and no {@code replace}. */
public final class MemoryTool {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private MemoryTool() {}

    /** For a call that names each entry by its whole text. */
    public static ObjectNode offered(Context context, ObjectNode call) {
        List<JsonNode> replacing =
                call.findParents("action").stream().filter(MemoryTool::replaces).toList();
        if (!replacing.isEmpty() && patches(context)) {
            replacing.forEach(step -> ((ObjectNode) step).put("action", "patch"));
        }
        return call;
    }

    /** For one that names its entry by a piece. A patch would have to quote what goes, so the entry goes and the rest comes back. */
    public static ObjectNode offeredWithoutQuoting(Context context, ObjectNode call) {
        if (replaces(call) && patches(context)) {
            call.remove("action");
            call.putArray("operations")
                    .add(Json.object().put("action", "remove").set("old_text", call.remove("old_text")))
                    .add(Json.object().put("action", "add").set("content", call.remove("content")));
        }
        return call;
    }

    private static boolean replaces(JsonNode step) {
        return step.path("action").asText().equals("replace");
    }

    private static boolean patches(Context context) {
        try (Bridge bridge = new BridgeProcess(context)) {
            return bridge.call(Json.object().put("op", "memory"), PATIENCE)
                    .path("rewrites_by")
                    .asText()
                    .equals("patch");
        } catch (Bridge.Unavailable e) {
            return false;
        }
    }
}
