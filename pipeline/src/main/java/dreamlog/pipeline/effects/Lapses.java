package dreamlog.pipeline.effects;

import dreamlog.events.Actor;
import dreamlog.events.Change;
import dreamlog.events.Decisions.FactRef;
import dreamlog.events.PersonEvent.Answer;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.facts.Facts;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.likeness.Rewording;
import dreamlog.projections.likeness.Wording;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.rendering.ChangeText;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Closes the proposals that have lost their ground since the night that made them, so that no yes can write what a person has
 * set aside. Use it only inside {@link Journal#write}.
 */
record Lapses(Context context, Journal journal) {
    void close() {
        List<Proposal> changes = journal.ledger().proposals().changes();
        changes.stream()
                .filter(proposal -> !proposal.requestOnly() && !proposal.written())
                .filter(proposal -> proposal.said() == Proposal.Status.OPEN
                        ? erased(proposal) || setAside(proposal) || correctedInstead(proposal, changes)
                        : proposal.owed() && setAside(proposal))
                .forEach(proposal -> journal.answer(proposal, Answer.STALE, Actor.LAPSE));
    }

    /** A forget takes the proposals about its facts with it. One about an entry alone would stay open, without words. */
    private boolean erased(Proposal proposal) {
        return !new ChangeText(journal.texts()).readable(proposal.terms());
    }

    /** Whether the text that was offered has been corrected or rejected since, or no fact has it any more. */
    private boolean setAside(Proposal proposal) {
        Change change = proposal.terms();
        if (change.cause() == Change.Cause.CORRECTED
                || change.cause() == Change.Cause.FORGOTTEN
                || proposal.wording() != null) {
            return false;
        }
        return outdated(change)
                || new ChangeText(journal.texts())
                        .content(change)
                        .filter(text -> corrected(text, proposal.createdAt()) || rejected(text, proposal.createdAt()))
                        .isPresent();
    }

    private boolean outdated(Change change) {
        FactRef offered = change.fact();
        if (change.kind() != Change.Kind.ADD || offered == null) {
            return false;
        }
        Facts facts = journal.ledger().facts();
        Predicate<Fact> hasTheText =
                fact -> fact.status() == Fact.Status.LIVE && fact.fingerprint().equals(offered.fingerprint());
        // Nearly always the fact itself still has it, which spares each open proposal a pass over all facts.
        return facts.withId(offered.id()).filter(hasTheText).isEmpty()
                && facts.all().stream().noneMatch(hasTheText);
    }

    private boolean corrected(String text, Instant since) {
        return journal.ledger()
                .objections()
                .correction(journal.fingerprint(text))
                .filter(correction -> !correction.at().isBefore(since))
                .isPresent();
    }

    /** A rejection holds for other words that say the same, which only the next night would find. */
    private boolean rejected(String text, Instant since) {
        return journal.ledger().objections().rejections().values().stream()
                .filter(rejection -> !rejection.at().isBefore(since))
                .anyMatch(rejection -> rejection.fingerprint().equals(journal.fingerprint(text))
                        || Optional.ofNullable(rejection.text())
                                .flatMap(journal.texts()::find)
                                .filter(other -> sayTheSame(other, text))
                                .isPresent());
    }

    private boolean sayTheSame(String one, String other) {
        Analyzer analyzer = new Analyzer(context.settings().words());
        return Rewording.of(Wording.of(analyzer, one), Wording.of(analyzer, other));
    }

    private static boolean correctedInstead(Proposal question, List<Proposal> changes) {
        return question.terms().cause() != Change.Cause.CORRECTED
                && changes.stream()
                        .anyMatch(other -> other.corrects(question.terms())
                                && !other.saidAt().isBefore(question.createdAt()));
    }
}
