package dreamlog.pipeline.home;

import dreamlog.events.BadUsage;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** The folder of one Hermes profile. */
public record Home(Path root) {
    public Home {
        root = root.toAbsolutePath().normalize();
    }

    public static Home existing(Path root) {
        if (!Files.isDirectory(root)) {
            throw new BadUsage("There is no Hermes home at " + root.toAbsolutePath()
                    + ". Name yours with --home or HERMES_HOME, or try `dreamlog demo`.");
        }
        return new Home(root);
    }

    /** A path from a setting: relative to the home, with {@code ~} and {@code $HERMES_HOME} expanded. */
    public Path resolve(String path) {
        String expanded = path.replace("${HERMES_HOME}", root.toString()).replace("$HERMES_HOME", root.toString());
        if (expanded.equals("~") || expanded.startsWith("~/")) {
            expanded = System.getProperty("user.home") + expanded.substring(1);
        }
        try {
            return root.resolve(expanded).normalize();
        } catch (InvalidPathException e) {
            throw new BadUsage("A path in the settings cannot be used on this system (" + e.getReason()
                    + "). Correct it, or use a UTF-8 locale.");
        }
    }

    public Path log() {
        return root.resolve("dreamlog");
    }

    public Path stateDb() {
        return root.resolve("state.db");
    }

    public Path recall() {
        return root.resolve("cache/dream-recall.json");
    }

    public Path report() {
        return root.resolve("cache/dream.json");
    }
}
