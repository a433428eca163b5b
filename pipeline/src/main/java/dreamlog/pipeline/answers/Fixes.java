package dreamlog.pipeline.answers;

import static java.util.Objects.requireNonNull;

import dreamlog.events.Change;
import dreamlog.events.FactEvent.FactEnded;
import dreamlog.events.MemoryEvent.Progress;
import dreamlog.events.MemoryEvent.WriteSettled;
import dreamlog.events.PersonEvent.Answer;
import dreamlog.events.PersonEvent.FactAffirmed;
import dreamlog.events.PersonEvent.FactCorrected;
import dreamlog.events.PersonEvent.ProposalAnswered;
import dreamlog.events.Span;
import dreamlog.events.Voice;
import dreamlog.pipeline.facts.OwnFacts;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.ledger.People;
import dreamlog.projections.ledger.Proposal;
import dreamlog.projections.ledger.Standing;
import dreamlog.projections.rendering.ChangeText;
import java.util.List;
import java.util.Optional;

/** Keeps the facts in step with people's fixes. Each step is safe to repeat. Use it only inside {@link Journal#write}. */
record Fixes(Context context, Journal journal) {
    /** The proposal that carries a fix into its entry. */
    static Optional<Proposal> rewriteFor(Standing standing, Proposal fix) {
        return standing.withKey(keyOf(fix));
    }

    private static String keyOf(Proposal fix) {
        return "corrected " + fix.number();
    }

    void attend(Proposal fix) {
        Standing standing = journal.ledger().standing();
        Change change = requireNonNull(fix.change());
        Proposal.Status said = rewriteFor(standing, fix).orElse(fix).said();
        boolean wanted = fix.said() == Proposal.Status.APPROVED
                && said != Proposal.Status.DECLINED
                && said != Proposal.Status.UNDONE;
        if (wanted == fix.written() || fix.progress() == Progress.CHANGED_SINCE) {
            return;
        }
        Optional<String> text = new ChangeText(journal.texts()).content(fix);
        if (text.isPresent() && wanted) {
            correct(change, text.get());
            rewrite(fix, change);
        } else if (text.isPresent()) {
            takeBack(fix, change, journal.fingerprint(text.get()));
        }
        journal.add(new WriteSettled(
                fix.number(),
                context.now(),
                !wanted ? Progress.NONE : text.isPresent() ? Progress.WRITTEN : Progress.CHANGED_SINCE));
    }

    private void correct(Change change, String text) {
        String instead = journal.fingerprint(text);
        journal.add(new FactCorrected(
                change.fact() == null ? instead : change.fact().fingerprint(),
                instead,
                change.voices(),
                context.now()));
        if (journal.ledger().facts().live().stream()
                .noneMatch(fact -> fact.fingerprint().equals(instead))) {
            new OwnFacts(context, journal).add(text, change.target().equals("user"), context.now(), false);
        }
    }

    private void takeBack(Proposal fix, Change change, String instead) {
        if (change.fact() != null) {
            journal.add(new FactAffirmed(change.fact().fingerprint(), context.now()));
        }
        journal.ledger().facts().live().stream()
                .filter(fact -> fact.own()
                        && fact.fingerprint().equals(instead)
                        && !fact.storedAt().isBefore(fix.createdAt()))
                .toList()
                .forEach(fact -> journal.add(new FactEnded(fact.id(), context.now())));
    }

    /** Memory is in every chat's prompt, so another's change to it waits for the owner, unless the fact is theirs alone. */
    private void rewrite(Proposal fix, Change change) {
        if (change.place() == null) {
            return;
        }
        Standing standing = journal.ledger().standing();
        People people = journal.ledger().accounts().people();
        Voice asker = change.voices().get(0);
        List<Voice> told = change.fact() == null
                ? List.of()
                : standing.voicesOf(change.fact().fingerprint());
        boolean theirs =
                !told.isEmpty() && told.stream().allMatch(voice -> !voice.group() && people.same(voice, asker));
        boolean atOnce = theirs || people.isOwner(asker) || !people.ownerKnown();
        Proposal rewrite = rewriteFor(standing, fix)
                .orElseGet(() -> journal.propose((number, sealer) -> new Change(
                        number,
                        Change.Kind.REPLACE,
                        Change.Cause.CORRECTED,
                        keyOf(fix),
                        change.fact(),
                        change.target(),
                        change.place(),
                        fix.wording() == null ? change.content() : List.of(Span.whole(fix.wording())),
                        List.of(),
                        0,
                        atOnce || asker.group() ? List.of(asker) : List.of(asker, Voice.TERMINAL),
                        atOnce && change.confidential(),
                        false)));
        if (atOnce && rewrite.said() == Proposal.Status.OPEN) {
            journal.add(new ProposalAnswered(rewrite.number(), Answer.YES, context.now(), null));
        }
    }
}
