package dreamlog.ops.install;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Settings;
import java.util.List;

/**
 * What {@code hermes_jobs.py} found in a Hermes. Nothing follows from the version, which is 0.0.0 in an unstamped checkout.
 *
 * @param traits where it differs from most releases; none if it has not been asked
 */
public record HermesRelease(String version, List<String> traits) {
    static final HermesRelease UNKNOWN = of(Json.object());

    static HermesRelease of(JsonNode reply) {
        return new HermesRelease(reply.path("version").asText(), Settings.strings(reply.path("traits")));
    }

    /** Whether a cron session has the memory and fact tools. */
    public boolean cronHasTools() {
        return !traits.contains("cron_without_memory");
    }

    /** Whether it skips a job that pins no model once the default has changed. */
    public boolean refusesAChangedModel() {
        return traits.contains("refuses_changed_model");
    }

    /** Whether a job can have its output delivered without Hermes's header and footer. */
    boolean deliversBare() {
        return traits.contains("wrap_response");
    }

    /** For the start of a sentence. */
    public String name() {
        return version.isEmpty() || version.equals("0.0.0") ? "A checkout without a version" : "Version " + version;
    }
}
