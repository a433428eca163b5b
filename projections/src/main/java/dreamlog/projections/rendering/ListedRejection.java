package dreamlog.projections.rendering;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dreamlog.events.PersonEvent.FactRejected;
import dreamlog.events.Texts;
import dreamlog.projections.text.Excerpts;
import dreamlog.projections.text.Fingerprints;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * A fact that a person wants to hear no more of.
 *
 * @param key the fingerprint that reports show. Without the text it is our keyed one, in a form that no shell takes for a flag
 */
public record ListedRejection(String key, JsonNode factId, String at, long ageDays, String content, String reason) {
    private static final int PREVIEW = 80;

    public static ListedRejection of(FactRejected rejection, Texts texts, Instant now) {
        Optional<String> text = Optional.ofNullable(rejection.text()).flatMap(texts::find);
        return new ListedRejection(
                Fingerprints.plain(text.orElse(rejection.fingerprint())),
                rejection.ref() == null ? NullNode.instance : Json.factId(rejection.ref()),
                Json.stamp(rejection.at()),
                Duration.between(rejection.at(), now).toDays(),
                text.map(whole -> Excerpts.first(whole, PREVIEW)).orElse("[hidden]"),
                Optional.ofNullable(rejection.reason()).flatMap(texts::find).orElse(""));
    }
}
