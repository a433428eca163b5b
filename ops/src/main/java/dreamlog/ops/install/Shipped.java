package dreamlog.ops.install;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dreamlog.events.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** The text files that travel inside the jar. */
public final class Shipped {
    static final String SKILL = "dreaming";
    static final List<String> SKILL_FILES = List.of(
            "scripts/forward.py",
            "scripts/dream.py",
            "scripts/dream-reject.py",
            "prompts/night.md",
            "prompts/extract.md",
            "SKILL.md");

    private Shipped() {}

    public static String gate() {
        return text("gate.py");
    }

    static String skillFile(String name) {
        return text("plugin/skills/" + SKILL + "/" + name);
    }

    public static String text(String name) {
        try (InputStream in = requireNonNull(Shipped.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new Failure("The program's own file " + name + " cannot be read. Unpack or build it again.", e);
        }
    }
}
