package dreamlog.ops.install;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Failure;
import dreamlog.projections.rendering.Json;

/**
 * One thing that an install or uninstall does, or has to say. A dry run lists the same steps and performs none.
 *
 * @param details further keys of its JSON form
 */
public record Step(String action, Outcome outcome, String message, ObjectNode details, Runnable work) {
    public enum Outcome {
        FINE,
        WARNING,
        PROBLEM
    }

    static Step doing(String action, String message, Runnable work) {
        return new Step(action, Outcome.FINE, message, Json.object(), work);
    }

    static Step saying(String action, Outcome outcome, String message) {
        return new Step(action, outcome, message, Json.object(), () -> {});
    }

    static Step problem(String message) {
        return saying("diagnostic", Outcome.PROBLEM, message);
    }

    /** Does the work. No later step depends on the plugin's switch, so a refusal there is reported and the rest goes on. */
    Step perform() {
        try {
            work.run();
            return this;
        } catch (Failure e) {
            if (!action.equals(PluginPlan.ENABLE)) {
                throw e;
            }
            return saying(action, Outcome.PROBLEM, "The plugin is not enabled. " + e.getMessage());
        }
    }

    /** What would be done, were it possible. */
    Step notDone() {
        return new Step(action, Outcome.WARNING, "Still to do: " + message, details, () -> {});
    }

    Step about(Role role) {
        details.put("role", role.key());
        return this;
    }

    Step about(Job job) {
        details.put("job_id", job.id());
        return about(job.role());
    }

    public ObjectNode json() {
        return Json.object().put("action", action).put("message", message).setAll(details);
    }
}
