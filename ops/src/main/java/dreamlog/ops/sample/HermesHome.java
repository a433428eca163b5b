package dreamlog.ops.sample;

import static java.nio.charset.StandardCharsets.UTF_8;

import dreamlog.events.Failure;
import dreamlog.events.log.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A made-up home with one trusted group. Opening one that exists adds to it. */
public final class HermesHome implements AutoCloseable {
    private final Path root;
    private final SampleSessions sessions;
    private final SampleStore store;

    public HermesHome(Path root) {
        this(root, true, true);
    }

    /**
     * Builds a home of either generation.
     *
     * @param currentHermes false for the {@code state.db} of Hermes 0.19
     * @param history false for the store that Hermes bundles
     */
    public HermesHome(Path root, boolean currentHermes, boolean history) {
        this.root = root;
        if (!Files.exists(root.resolve("config.yaml"))) {
            write("config.yaml", "timezone: Europe/Lisbon\nmemory:\n  provider: holographic\n");
            configure("");
        }
        sessions = new SampleSessions(new SampleDb(root.resolve("state.db")), currentHermes);
        store = new SampleStore(new SampleDb(root.resolve("memory_store.db")), history);
    }

    public Path root() {
        return root;
    }

    public SampleSessions sessions() {
        return sessions;
    }

    public SampleStore store() {
        return store;
    }

    /** Writes {@code dreaming.json} with the trusted group and these further members of its object. */
    public void configure(String members) {
        write(
                "dreaming.json",
                "{\"trusted_chat_ids\": [\"" + SampleSessions.GROUP + "\"]" + (members.isEmpty() ? "" : ", " + members)
                        + "}\n");
    }

    public void memory(List<String> entries) {
        write("memories/MEMORY.md", String.join("\n§\n", entries));
    }

    public void write(String path, String content) {
        try {
            PrivateFiles.replace(root.resolve(path), content.getBytes(UTF_8));
        } catch (IOException e) {
            throw Failure.ofFile("write", root.resolve(path), e);
        }
    }

    @Override
    public void close() {
        sessions.db().close();
        store.db().close();
    }
}
