package dreamlog.pipeline.answers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.BadUsage;
import dreamlog.events.Failure;
import dreamlog.events.PersonEvent.FactRejected;
import dreamlog.events.PersonEvent.RejectionLifted;
import dreamlog.events.Recorded;
import dreamlog.events.TextId;
import dreamlog.events.Texts;
import dreamlog.pipeline.home.TextFiles;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.ledger.Fact;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.screen.Hazard;
import dreamlog.projections.screen.Screen;
import dreamlog.projections.text.Excerpts;
import dreamlog.projections.text.Fingerprints;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Facts that a person wants to hear no more of. Change it only inside {@link Journal#write}, after a catch-up. */
public record RejectList(Instant now, Journal journal) {
    private static final int PREVIEW = 80;

    public ObjectNode rejectFact(String ref, String reason) {
        Fact fact = journal.ledger()
                .facts()
                .withRef(ref)
                .filter(found -> found.status() != Fact.Status.FORGOTTEN)
                .orElseThrow(() -> new BadUsage(
                        "There is no such fact. Give its id from the report, or its text with --content."));
        return reject(
                journal.texts().find(fact.text()).orElseThrow(() -> new Failure("That fact's text is gone.")),
                fact.ref(),
                reason);
    }

    public ObjectNode rejectText(String text, String reason) {
        if (text.isBlank()) {
            throw new BadUsage("--content needs the text of the fact to reject.");
        }
        return reject(TextFiles.wellFormed(text.strip()), null, reason);
    }

    /** Rejects a report's promotions. Those already on the list keep their record. */
    public List<ObjectNode> rejectPromotions(JsonNode report, String reason) {
        return report.path("promotions")
                .valueStream()
                .filter(item -> item.path("content").isTextual()
                        && !item.path("withheld").asBoolean())
                .filter(item -> !journal.ledger()
                        .standing()
                        .rejections()
                        .containsKey(journal.fingerprint(item.path("content").asText())))
                .map(item -> reject(
                        item.path("content").asText(), item.path("fact_id").asText(), reason))
                .toList();
    }

    private ObjectNode reject(String text, @Nullable String ref, String reason) {
        boolean secret = Screen.hazardOf(text).filter(Hazard.SECRET::equals).isPresent();
        Recorded recorded = journal.add(sealer -> new FactRejected(
                journal.fingerprint(text),
                ref,
                secret ? null : journal.sealUnlessBarred(sealer, text),
                reason.isBlank() || Screen.hazardOf(reason).isPresent()
                        ? null
                        : sealer.seal(TextFiles.wellFormed(reason.strip())),
                now));
        return json((FactRejected) recorded.event());
    }

    /** Lifts a rejection by its key or its fact's id. */
    public List<ObjectNode> undo(String typed) {
        Optional<String> ofFact = journal.ledger().facts().withRef(typed).map(Fact::fingerprint);
        List<FactRejected> matching = journal.ledger().standing().rejections().values().stream()
                .filter(rejection -> typed.equals(rejection.ref())
                        || typed.equals(keyOf(rejection, journal.texts()))
                        || rejection
                                .fingerprint()
                                .equals(journal.log().digests().of(typed))
                        || ofFact.filter(rejection.fingerprint()::equals).isPresent())
                .toList();
        if (matching.isEmpty()) {
            throw new Failure("No rejection has that key or id. `dreamlog reject --list` shows them.");
        }
        matching.forEach(rejection -> journal.add(new RejectionLifted(rejection.fingerprint(), now)));
        return matching.stream().map(this::json).toList();
    }

    /** Oldest first. */
    public List<ObjectNode> list() {
        return journal.ledger().standing().rejections().values().stream()
                .sorted(Comparator.comparing(FactRejected::at))
                .map(this::json)
                .toList();
    }

    private ObjectNode json(FactRejected rejection) {
        return Json.object()
                .put("key", keyOf(rejection, journal.texts()))
                .<ObjectNode>set("fact_id", rejection.ref() == null ? NullNode.instance : Json.factId(rejection.ref()))
                .put("at", Json.stamp(rejection.at()))
                .put("age_days", Duration.between(rejection.at(), now).toDays())
                .put(
                        "content",
                        text(rejection.text())
                                .map(text -> Excerpts.first(text, PREVIEW))
                                .orElse("[hidden]"))
                .put("reason", text(rejection.reason()).orElse(""));
    }

    /** The fingerprint that reports show. Without the text it is our keyed one, in a form that no shell takes for a flag. */
    public static String keyOf(FactRejected rejection, Texts texts) {
        return Optional.ofNullable(rejection.text())
                .flatMap(texts::find)
                .map(Fingerprints::plain)
                .orElseGet(() -> Fingerprints.plain(rejection.fingerprint()));
    }

    private Optional<String> text(@Nullable TextId id) {
        return Optional.ofNullable(id).flatMap(journal.texts()::find);
    }
}
