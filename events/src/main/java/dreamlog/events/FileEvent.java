package dreamlog.events;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the home's plain files showed. */
public sealed interface FileEvent extends Event {
    @Override
    default Step bearsOn() {
        return Step.READING;
    }

    /** The memory files and the writes that await approval, whole. An unchanged entry keeps its text id. */
    record MemoryChanged(Instant at, List<MemoryFile> files, List<PendingWrite> pending) implements FileEvent {}

    /**
     * One memory file.
     *
     * @param target {@code memory} or {@code user} for the two files that the agent's tool can edit
     * @param chars code points, as Hermes counts them against the limit
     */
    record MemoryFile(String path, @Nullable String target, boolean exists, int chars, List<Entry> entries) {}

    /** A memory entry or a like piece of a file. It has no text while that is one that was forgotten. */
    record Entry(@Nullable TextId text, String fingerprint, String digest, int chars) {}

    /** One queued operation; those of a batch share a record number. */
    record PendingWrite(
            int record,
            @Nullable Instant createdAt,
            String target,
            @Nullable Entry content,
            @Nullable Entry oldText) {}

    /**
     * The effective settings by dotted key. Never holds a provider's key.
     *
     * @param personal lists that may hold a person's words, each element sealed as JSON
     */
    record SettingsChanged(Instant at, Map<String, JsonNode> values, Map<String, List<Entry>> personal)
            implements FileEvent {}

    /**
     * Which accounts the settings make one person: a label for each, and {@code owner} for the owner's.
     *
     * @param founder the account of the home's only person when we first found anybody in it, who is the owner unless the
     *     settings name one; empty if there was no telling, and null until then
     */
    record PeopleJoined(
            Instant at,
            Map<String, String> persons,
            @Nullable String founder) implements FileEvent {}
}
