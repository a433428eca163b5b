package dreamlog.pipeline.takeover;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.Times;
import dreamlog.pipeline.sources.chats.Acknowledgements;
import dreamlog.pipeline.sources.chats.StateDb;
import dreamlog.projections.settings.Settings;
import java.nio.file.Files;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What hermes-dreaming last printed for the agent. It counts as shown only if the agent answered. */
final class LastHandOver {
    private final JsonNode pending;
    private final boolean answered;
    private final @Nullable String answer;

    /** A locked {@code state.db} is a failure, which leaves the import to the next run. */
    LastHandOver(Context context, JsonNode pending) {
        this.pending = pending;
        Optional<Instant> at = Times.parse(pending.path("generated_at").asText(""));
        if (at.isEmpty() || !Files.exists(context.home().stateDb())) {
            answered = true;
            answer = null;
            return;
        }
        try (StateDb db = new StateDb(context.home().stateDb(), context.patience())) {
            answer = db.answerTo(at.get()).orElse(null);
            answered = answer != null;
        }
    }

    boolean answered() {
        return answered;
    }

    boolean showed(String bucket, String key) {
        return answered || !lists(bucket, key);
    }

    boolean askedAboutEntry(String key) {
        return answered || !Settings.strings(pending.path("asked")).contains(key);
    }

    boolean askedToMerge(String pairKey, int number) {
        return !lists("duplicate_pairs", pairKey)
                || (answer == null ? answered : Acknowledgements.names(answer, number));
    }

    private boolean lists(String bucket, String key) {
        return Settings.strings(pending.path("seen").path(bucket)).contains(key);
    }
}
