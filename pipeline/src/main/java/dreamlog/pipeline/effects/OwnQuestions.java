package dreamlog.pipeline.effects;

import dreamlog.events.Actor;
import dreamlog.events.Change;
import dreamlog.events.Importance;
import dreamlog.events.PersonEvent.Answer;
import dreamlog.events.Span;
import dreamlog.events.Voice;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.audience.Viewer;
import dreamlog.projections.audience.Visibility;
import dreamlog.projections.beliefs.Assessment;
import dreamlog.projections.beliefs.Beliefs;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.proposals.Proposals;
import dreamlog.projections.views.DuePlans;
import dreamlog.projections.views.Knowledge;
import dreamlog.projections.views.Known;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What we ask of those who told a fact, each once. Safe to repeat; use it only inside {@link Journal#write}. */
public record OwnQuestions(Context context, Journal journal) {
    /** Of each kind. The rest wait their turn. */
    private static final int OPEN_AT_ONCE = 4;

    public void ask() {
        Ledger ledger = journal.ledger();
        if (ledger.facts().all().isEmpty()) {
            return;
        }
        Beliefs beliefs = Beliefs.of(ledger, context.settings(), context.now());
        ask(Change.Cause.DEPARTED, departed(beliefs));
        List<Fact> due = new DuePlans(
                        ledger,
                        beliefs,
                        journal.texts(),
                        journal.analyzer(context.settings().words()))
                .all();
        ask(
                Change.Cause.PLANNED,
                due.stream().filter(plan -> !askedAsAFix(plan, beliefs)).toList());
    }

    /** Where the model said what a plan ends and what holds then, a yes can make that very change. */
    private boolean askedAsAFix(Fact plan, Beliefs beliefs) {
        Importance.Upshot upshot = beliefs.importance(plan).plan();
        if (upshot == null || journal.texts().find(upshot.then()).isEmpty()) {
            return false;
        }
        List<Voice> voices = tellersOf(plan);
        Optional<Known> ended = new Knowledge(
                        journal.ledger(), beliefs, journal.texts(), Visibility.of(journal.ledger(), voices.get(0)))
                .all().stream()
                        .filter(known -> known.fact() != null
                                && known.fact().fact().text().equals(upshot.ends()))
                        .findFirst();
        ended.ifPresent(known -> journal.propose((number, sealer) -> new Change(
                number,
                Change.Kind.FIX,
                Change.Cause.CORRECTED,
                keyOf(Change.Cause.CORRECTED, plan),
                known.reference(),
                known.entry() == null ? "memory" : known.entry().claim().target(),
                known.entry() == null ? null : known.entry().place(),
                List.of(Span.whole(upshot.then())),
                List.of(),
                0,
                voices,
                Viewer.confidential(journal.ledger().accounts().people(), voices),
                false)));
        return ended.isPresent();
    }

    /** Vital facts that are no longer told because their entry went, though nobody denied them or agreed to that here. */
    private List<Fact> departed(Beliefs beliefs) {
        Ledger ledger = journal.ledger();
        return beliefs.facts()
                .filter(fact -> ledger.departures().of(fact).isPresent()
                        && beliefs.importance(fact).weight() == Importance.VITAL)
                .map(beliefs::of)
                .filter(one -> one.sound()
                        && !one.inMemory()
                        && ledger.departures()
                                .silences(
                                        one.fact(),
                                        one.support().lastCounted(),
                                        ledger.objections().heldAt(one.fact().fingerprint())))
                .map(Assessment::fact)
                .filter(fact -> ledger.proposals().changes().stream()
                        .noneMatch(proposal -> proposal.facts().anyMatch(id -> id == fact.id()) && unwanted(proposal)))
                .toList();
    }

    private static boolean unwanted(Proposal proposal) {
        Change change = proposal.terms();
        return switch (change.kind()) {
            case ADD -> proposal.write() != null && proposal.write().reverse();
            case FORGET -> proposal.said() == Proposal.Status.OPEN;
            default -> change.kind() == Change.Kind.REMOVE && proposal.written();
        };
    }

    /** An open question about any other fact has lost its ground. */
    private void ask(Change.Cause cause, List<Fact> facts) {
        Proposals proposals = journal.ledger().proposals();
        Set<String> keys = facts.stream().map(fact -> keyOf(cause, fact)).collect(Collectors.toSet());
        Map<Boolean, List<Proposal>> open = proposals.changes().stream()
                .filter(question -> question.terms().cause() == cause && question.said() == Proposal.Status.OPEN)
                .collect(Collectors.partitioningBy(
                        question -> keys.contains(question.terms().key())));
        open.getOrDefault(false, List.of()).forEach(question -> journal.answer(question, Answer.STALE, Actor.LAPSE));
        long fresh = open.getOrDefault(true, List.of()).stream()
                .filter(question ->
                        question.createdAt().plus(Duration.ofDays(7)).isAfter(context.now()))
                .count();
        facts.stream()
                .filter(fact -> proposals.withKey(keyOf(cause, fact)).isEmpty())
                .limit(Math.max(0, OPEN_AT_ONCE - fresh))
                .forEach(fact -> journal.propose((number, sealer) -> question(number, cause, fact)));
    }

    private static String keyOf(Change.Cause cause, Fact fact) {
        return Proposal.RAISED + cause + " " + fact.fingerprint();
    }

    private List<Voice> tellersOf(Fact fact) {
        List<Voice> tellers = journal.ledger().tellings().voicesOf(fact).stream()
                .filter(voice -> !voice.equals(Voice.EVERYWHERE))
                .toList();
        return tellers.isEmpty() ? List.of(Voice.TERMINAL) : tellers;
    }

    private Change question(int number, Change.Cause cause, Fact fact) {
        List<Voice> voices = tellersOf(fact);
        return new Change(
                number,
                Change.Kind.HOLDS,
                cause,
                keyOf(cause, fact),
                fact.reference(),
                "memory",
                null,
                List.of(),
                List.of(),
                0,
                voices,
                Viewer.confidential(journal.ledger().accounts().people(), voices),
                false);
    }
}
