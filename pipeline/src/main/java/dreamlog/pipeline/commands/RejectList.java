package dreamlog.pipeline.commands;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.BadUsage;
import dreamlog.events.Failure;
import dreamlog.events.PersonEvent.FactRejected;
import dreamlog.events.PersonEvent.RejectionLifted;
import dreamlog.events.Recorded;
import dreamlog.pipeline.home.TextFiles;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.rendering.ListedRejection;
import dreamlog.projections.screen.Hazard;
import dreamlog.projections.screen.Screen;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Facts that a person wants to hear no more of. Change it only inside {@link Journal#write}, after a catch-up. */
record RejectList(Instant now, Journal journal) {

    ListedRejection rejectFact(String ref, String reason) {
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

    ListedRejection rejectText(String text, String reason) {
        if (text.isBlank()) {
            throw new BadUsage("--content needs the text of the fact to reject.");
        }
        return reject(TextFiles.wellFormed(text.strip()), null, reason);
    }

    /** Rejects a report's promotions. Those already on the list keep their record. */
    List<ListedRejection> rejectPromotions(JsonNode report, String reason) {
        return report.path("promotions")
                .valueStream()
                .filter(item -> item.path("content").isTextual()
                        && !item.path("withheld").asBoolean())
                .filter(item -> !journal.ledger()
                        .objections()
                        .rejections()
                        .containsKey(journal.fingerprint(item.path("content").asText())))
                .map(item -> reject(
                        item.path("content").asText(), item.path("fact_id").asText(), reason))
                .toList();
    }

    private ListedRejection reject(String text, @Nullable String ref, String reason) {
        boolean secret = Screen.hazardOf(text).filter(Hazard.SECRET::equals).isPresent();
        Recorded recorded = journal.add(sealer -> new FactRejected(
                journal.fingerprint(text),
                ref,
                secret ? null : journal.sealUnlessBarred(sealer, text),
                reason.isBlank() || Screen.hazardOf(reason).isPresent()
                        ? null
                        : sealer.seal(TextFiles.wellFormed(reason.strip())),
                now));
        return listed((FactRejected) recorded.event());
    }

    /** Lifts a rejection by its key or its fact's id. */
    List<ListedRejection> undo(String typed) {
        Optional<String> ofFact = journal.ledger().facts().withRef(typed).map(Fact::fingerprint);
        List<FactRejected> matching = journal.ledger().objections().rejections().values().stream()
                .filter(rejection -> typed.equals(rejection.ref())
                        || typed.equals(listed(rejection).key())
                        || rejection
                                .fingerprint()
                                .equals(journal.log().digests().of(typed))
                        || ofFact.filter(rejection.fingerprint()::equals).isPresent())
                .toList();
        if (matching.isEmpty()) {
            throw new Failure("No rejection has that key or id. `dreamlog reject --list` shows them.");
        }
        matching.forEach(rejection -> journal.add(new RejectionLifted(rejection.fingerprint(), now)));
        return matching.stream().map(this::listed).toList();
    }

    private ListedRejection listed(FactRejected rejection) {
        return ListedRejection.of(rejection, journal.texts(), now);
    }
}
