package dreamlog.pipeline.effects;

import dreamlog.events.Actor;
import dreamlog.events.Change;
import dreamlog.events.FactEvent.FactEnded;
import dreamlog.events.MemoryEvent.Progress;
import dreamlog.events.MemoryEvent.WriteSettled;
import dreamlog.events.PersonEvent.Answer;
import dreamlog.events.PersonEvent.FactAffirmed;
import dreamlog.events.PersonEvent.FactCorrected;
import dreamlog.events.Span;
import dreamlog.events.Voice;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.pipeline.sources.facts.OwnFacts;
import dreamlog.projections.audience.Rights;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.forgetting.Fields;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.proposals.Proposals;
import dreamlog.projections.rendering.ChangeText;
import java.util.List;
import java.util.Optional;

/** Keeps the facts in step with people's fixes. Each step is safe to repeat. Use it only inside {@link Journal#write}. */
record Fixes(Context context, Journal journal) {
    /** The proposal that carries a fix into its entry. */
    static Optional<Proposal> rewriteFor(Proposals proposals, Proposal fix) {
        return proposals.withKey(keyOf(fix));
    }

    private static String keyOf(Proposal fix) {
        return "corrected " + fix.number();
    }

    void attend(Proposal fix) {
        Change change = fix.terms();
        ChangeText words = new ChangeText(journal.texts());
        Optional<String> text = words.content(rewriteFor(journal.ledger().proposals(), fix)
                .filter(rewrite -> rewrite.wording() != null)
                .orElse(fix));
        if (fix.progress() == Progress.CHANGED_SINCE) {
            return;
        }
        if (fix.said() == Proposal.Status.APPROVED && !fix.written() && text.isPresent()) {
            rewrite(fix, change);
        } else if (fix.said() != Proposal.Status.APPROVED) {
            rewriteFor(journal.ledger().proposals(), fix)
                    .filter(rewrite -> rewrite.said() == Proposal.Status.OPEN)
                    .ifPresent(rewrite -> journal.answer(rewrite, Answer.STALE, Actor.LAPSE));
        }
        boolean wanted = fix.said() == Proposal.Status.APPROVED
                && rewriteFor(journal.ledger().proposals(), fix)
                        .map(rewrite -> switch (rewrite.said()) {
                            case APPROVED -> true;
                            case DECLINED, UNDONE -> false;
                            // The fact of somebody else changes only with the owner's yes to its entry.
                            default -> fix.written() || mayChangeTheFact(change);
                        })
                        .orElse(true);
        if (wanted && fix.written()) {
            words.content(fix).ifPresent(first -> text.ifPresent(last -> followRewording(fix, first, last)));
        }
        if (wanted == fix.written()) {
            return;
        }
        if (text.isPresent() && wanted) {
            correct(change, text.get());
        } else if (text.isPresent()) {
            takeBack(fix, change, journal.fingerprint(text.get()));
        }
        journal.add(new WriteSettled(
                fix.number(),
                context.now(),
                !wanted ? Progress.NONE : text.isPresent() ? Progress.WRITTEN : Progress.CHANGED_SINCE));
    }

    /** Hermes refused the first wording, or had no room for it, and the person gave another. */
    private void followRewording(Proposal fix, String first, String last) {
        if (journal.ledger().objections().heldAt(journal.fingerprint(last)).isEmpty()) {
            end(fix, journal.fingerprint(first));
            correct(fix.terms(), last);
        }
    }

    private boolean mayChangeTheFact(Change fix) {
        return Optional.ofNullable(fix.fact())
                .flatMap(fact -> journal.ledger().facts().withId(fact.id()))
                .filter(Rights.of(journal.ledger(), fix.asker())::mayChange)
                .isPresent();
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
            boolean personal = change.target().equals("user")
                    || Optional.ofNullable(change.fact())
                            .flatMap(old -> journal.ledger().facts().withId(old.id()))
                            .filter(old ->
                                    Fact.PERSONAL.equals(old.counters().labels().category()))
                            .isPresent();
            new OwnFacts(context, journal).add(text, personal, context.now(), false);
        }
    }

    private void takeBack(Proposal fix, Change change, String instead) {
        if (change.fact() != null) {
            journal.add(new FactAffirmed(change.fact().fingerprint(), context.now()));
        }
        end(fix, instead);
    }

    private void end(Proposal fix, String instead) {
        journal.ledger().facts().live().stream()
                .filter(fact -> fact.own()
                        && fact.fingerprint().equals(instead)
                        && !fact.storedAt().isBefore(fix.createdAt()))
                .toList()
                .forEach(fact -> journal.add(new FactEnded(fact.id(), context.now())));
    }

    /** The owner's fix goes into memory at once. Another's is a question to the owner, who is therefore shown it. */
    private void rewrite(Proposal fix, Change change) {
        if (change.place() == null) {
            return;
        }
        Voice asker = change.voices().get(0);
        boolean ownSight = asker.group() || journal.ledger().accounts().people().isOwner(asker);
        Proposal rewrite = rewriteFor(journal.ledger().proposals(), fix)
                .orElseGet(() -> journal.propose((number, sealer) -> new Change(
                        number,
                        Change.Kind.REPLACE,
                        Change.Cause.CORRECTED,
                        keyOf(fix),
                        change.fact(),
                        change.target(),
                        change.place(),
                        inItsClaim(fix)
                                .map(claim -> List.of(Span.whole(sealer.seal(claim))))
                                .orElse(fix.wording() == null ? change.content() : List.of(Span.whole(fix.wording()))),
                        List.of(),
                        0,
                        ownSight ? List.of(asker) : List.of(asker, Voice.TERMINAL),
                        ownSight && change.confidential(),
                        false)));
        if (rewrite.said() == Proposal.Status.OPEN) {
            journal.answer(rewrite, Answer.YES, change.asker());
        }
    }

    /** Where the fact is one of several things that its claim lists, the claim with that one corrected. */
    private Optional<String> inItsClaim(Proposal fix) {
        ChangeText words = new ChangeText(journal.texts());
        return words.content(fix)
                .flatMap(now -> Optional.ofNullable(fix.terms().fact())
                        .flatMap(fact -> journal.texts().find(fact.text()))
                        .flatMap(old -> words.old(fix.terms())
                                .map(claim -> new Fields(
                                                journal.analyzer(
                                                        context.settings().words()),
                                                claim)
                                        .with(old, now)))
                        .filter(claim -> !claim.equals(now)));
    }
}
