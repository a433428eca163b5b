package dreamlog.pipeline.answers;

import static java.util.Objects.requireNonNull;

import dreamlog.events.Change;
import dreamlog.events.Decisions.FactRef;
import dreamlog.events.PersonEvent.Answer;
import dreamlog.events.PersonEvent.FactAffirmed;
import dreamlog.events.PersonEvent.MessageMisread;
import dreamlog.events.PersonEvent.ProposalAnswered;
import dreamlog.events.Span;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.TextFiles;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.audience.Sight;
import dreamlog.projections.knowledge.Known;
import dreamlog.projections.ledger.Message;
import dreamlog.projections.ledger.Proposal;
import dreamlog.projections.text.Excerpts;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A person's requests to fix or forget something, as proposals that only they see. Use it only inside {@link Journal#write}. */
public record Requests(Context context, Journal journal, Sight sight) {
    public Proposal fix(Known known, String text) {
        Answers.checkWording(text);
        String line = Excerpts.oneLine(TextFiles.wellFormed(text));
        return open(Change.Kind.FIX, known.reference(), known.entry(), line);
    }

    public Proposal forget(@Nullable FactRef fact, Known.@Nullable InMemory entry) {
        return open(Change.Kind.FORGET, fact, entry, "");
    }

    private Proposal open(Change.Kind kind, @Nullable FactRef fact, Known.@Nullable InMemory entry, String text) {
        Change.Place place = entry == null ? null : entry.place();
        String key = kind + " "
                + journal.log()
                        .digests()
                        .of(List.of(sight.viewer(), String.valueOf(fact), String.valueOf(place), text)
                                .toString());
        return journal.ledger()
                .standing()
                .withKey(key)
                .filter(earlier -> earlier.state(journal.ledger().facts()::withId, context.now())
                                .status()
                        == Proposal.Status.OPEN)
                .orElseGet(() -> journal.propose((number, sealer) -> new Change(
                        number,
                        kind,
                        kind == Change.Kind.FIX ? Change.Cause.CORRECTED : Change.Cause.FORGOTTEN,
                        key,
                        fact,
                        entry == null ? "memory" : entry.claim().target(),
                        place,
                        text.isEmpty() ? List.of() : List.of(Span.whole(sealer.seal(text))),
                        List.of(),
                        0,
                        List.of(sight.viewer()),
                        sight.people().shared() && !sight.viewer().group(),
                        false)));
    }

    /** Dismisses whatever has been read against it so far. Its trust is left alone. */
    public void stillHolds(Known known) {
        known.fingerprints().forEach(fingerprint -> journal.add(new FactAffirmed(fingerprint, context.now())));
        close(
                known,
                change -> change.cause() == Change.Cause.CONTRADICTED || change.cause() == Change.Cause.STALE,
                Answer.NO);
    }

    /** The message counts neither for it nor against it. The next night asks again if other messages give cause. */
    public void misread(Known known, Message message) {
        known.fingerprints()
                .forEach(fingerprint -> journal.add(new MessageMisread(fingerprint, message.id(), context.now())));
        close(
                known,
                change -> change.evidence().stream()
                        .anyMatch(quote -> quote.message() == message.received().row()),
                Answer.STALE);
    }

    private void close(Known known, Predicate<Change> which, Answer answer) {
        journal.ledger().standing().changes().stream()
                .filter(proposal -> proposal.said() == Proposal.Status.OPEN
                        && known.isSubjectOf(requireNonNull(proposal.change()))
                        && which.test(proposal.change()))
                .forEach(proposal -> journal.add(new ProposalAnswered(proposal.number(), answer, context.now(), null)));
    }
}
