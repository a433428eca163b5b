package dreamlog.projections.plan;

import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;

/** How much more a memory file can take. The agent needs room too, so on our own we leave a fifth of it free. */
public record Room(int chars, int limit) {
    /** The line that Hermes puts between two entries. */
    public static final int SEPARATOR = 3;

    /** A file without a known limit has Hermes alone to stop it. */
    public static Room in(String path, int chars, Settings settings) {
        return new Room(chars, settings.get(Setting.MEMORY_LIMITS).path(path).asInt(Integer.MAX_VALUE));
    }

    public boolean takes(int growth) {
        return growth <= 0 || (long) chars + growth <= limit;
    }

    public boolean spares(int growth) {
        return growth <= 0 || 5L * (chars + growth) <= 4L * limit;
    }
}
