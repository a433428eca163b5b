package dreamlog.ops.health;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Failure;
import dreamlog.projections.rendering.Json;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One line of a health report. Whatever is not fine comes with its remedy. */
public record Check(
        Level level, String area, String message, @Nullable String remedy) {
    public enum Level {
        OK("✓"),
        WARNING("!"),
        PROBLEM("✗");

        private final String sign;

        Level(String sign) {
            this.sign = sign;
        }

        public String sign() {
            return sign;
        }
    }

    static Check ok(String area, String message) {
        return new Check(Level.OK, area, message, null);
    }

    static Check warning(String area, String message, String remedy) {
        return new Check(Level.WARNING, area, message, remedy);
    }

    static Check problem(String area, String message, String remedy) {
        return new Check(Level.PROBLEM, area, message, remedy);
    }

    /** For a message that already names its next step, as ours do. */
    public static Check of(Level level, String area, String message) {
        int next = message.lastIndexOf(". ");
        return next < 0 || level == Level.OK
                ? new Check(level, area, message, null)
                : new Check(level, area, message.substring(0, next + 1), message.substring(next + 2));
    }

    /** One broken area must not hide the others. */
    public static List<Check> guarded(String area, Supplier<List<Check>> checks) {
        try {
            return checks.get();
        } catch (Failure e) {
            return List.of(of(Level.PROBLEM, area, String.valueOf(e.getMessage())));
        }
    }

    Check asWarning() {
        return level == Level.PROBLEM ? new Check(Level.WARNING, area, message, remedy) : this;
    }

    public static long count(List<Check> checks, Level level) {
        return checks.stream().filter(check -> check.level == level).count();
    }

    public String line() {
        return level.sign + " " + area + ": " + message + (remedy == null ? "" : " " + remedy);
    }

    public ObjectNode json() {
        return Json.object()
                .put("level", level.name().toLowerCase(Locale.ROOT))
                .put("area", area)
                .put("message", message)
                .put("remedy", remedy);
    }
}
