package dreamlog.pipeline.effects;

import dreamlog.events.Actor;
import dreamlog.events.Change;
import dreamlog.events.FactEvent.FactEnded;
import dreamlog.events.MemoryEvent.Progress;
import dreamlog.events.MemoryEvent.WriteSettled;
import dreamlog.events.PersonEvent.Answer;
import dreamlog.events.PersonEvent.FactAffirmed;
import dreamlog.events.PersonEvent.ObjectionLifted;
import dreamlog.events.ReaderEvent.FactsTold;
import dreamlog.events.Span;
import dreamlog.events.Voice;
import dreamlog.events.Voice.Told;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.pipeline.sources.facts.OwnFacts;
import dreamlog.projections.audience.Rights;
import dreamlog.projections.audience.Viewer;
import dreamlog.projections.beliefs.Beliefs;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.facts.Telling;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.naming.Naming;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.proposals.Proposals;
import dreamlog.projections.rendering.ChangeText;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Carries out "remember this", and takes it back. Each step is safe to repeat. Use it only inside {@link Journal#write}. */
record Remembrances(Context context, Journal journal) {
    /** The proposal that carries it into memory. */
    static Optional<Proposal> additionFor(Proposals proposals, Proposal request) {
        return proposals.withKey(keyOf(request));
    }

    private static String keyOf(Proposal request) {
        return "remembered " + request.number();
    }

    /** A no to the addition leaves the fact known. Its undo takes back the whole. */
    void attend(Proposal request) {
        Optional<Proposal> addition = additionFor(journal.ledger().proposals(), request);
        boolean approved = request.said() == Proposal.Status.APPROVED;
        if (!approved) {
            addition.filter(one -> one.said() == Proposal.Status.OPEN || one.said() == Proposal.Status.APPROVED)
                    .ifPresent(one -> {
                        boolean open = one.said() == Proposal.Status.OPEN;
                        journal.answer(one, open ? Answer.STALE : Answer.UNDO, open ? Actor.LAPSE : Actor.ROLLBACK);
                    });
        }
        boolean wanted = approved
                && addition.filter(one -> one.said() == Proposal.Status.UNDONE && !one.unasked())
                        .isEmpty();
        if (wanted == request.written() || request.progress() == Progress.CHANGED_SINCE) {
            return;
        }
        Optional<String> text = new ChangeText(journal.texts()).content(request);
        Optional<Fact> fact = request.terms().fact() != null
                ? request.facts()
                        .flatMap(id -> journal.ledger().facts().withId(id).stream())
                        .filter(one -> one.status() == Fact.Status.LIVE)
                        .findFirst()
                : text.flatMap(words -> wanted ? Optional.of(learn(request, words)) : live(journal.fingerprint(words)));
        if (wanted) {
            fact.ifPresent(one -> keep(request, one));
        } else {
            fact.ifPresent(one -> takeBack(request, one));
        }
        Progress progress = wanted
                ? (fact.isPresent() ? Progress.WRITTEN : Progress.CHANGED_SINCE)
                : approved ? Progress.TAKEN_BACK : Progress.NONE;
        journal.add(new WriteSettled(request.number(), context.now(), progress));
    }

    private Optional<Fact> live(String fingerprint) {
        return journal.ledger().facts().live().stream()
                .filter(fact ->
                        fact.fingerprint().equals(fingerprint) && !fact.store().equals(Fact.OWN_IN_SHADOW))
                .findFirst();
    }

    /** Whoever could see the same words before still can. */
    private Fact learn(Proposal request, String text) {
        Voice asker = request.terms().voices().get(0);
        String fingerprint = journal.fingerprint(text);
        Optional<Fact> known = live(fingerprint);
        journal.add(new FactsTold(Stream.concat(
                        known.stream().flatMap(fact -> journal.ledger().tellings().of(fact).stream()),
                        Stream.of(new Telling(asker, context.now())))
                .map(told -> new Told(fingerprint, told.voice(), told.at()))
                .toList()));
        String name = new Naming(journal.ledger(), journal.texts(), context.settings()).nameOf(asker);
        return known.orElseGet(
                () -> new OwnFacts(context, journal).add(text, text.startsWith(name), context.now(), false));
    }

    private void keep(Proposal request, Fact fact) {
        Change change = request.terms();
        Ledger ledger = journal.ledger();
        Rights rights = Rights.of(ledger, change.asker());
        if (rights.mayChange(fact) || (change.fact() == null && !beliefs().spokenAgainst(fact))) {
            journal.add(new FactAffirmed(fact.fingerprint(), context.now()));
        }
        // What a member says in private stays there, unless they named it and agreed to offer it.
        boolean forMemory = rights.owner() || !change.confidential() || change.fact() != null;
        if (!forMemory || inMemory(fact)) {
            return;
        }
        Proposal addition = additionFor(ledger.proposals(), request)
                .filter(earlier -> earlier.said() == Proposal.Status.APPROVED
                        || (earlier.said() != Proposal.Status.STALE
                                && earlier.facts().anyMatch(id -> id == fact.id())))
                .orElseGet(() -> propose(request, fact, rights));
        boolean showsNothingNew = Viewer.everybody(beliefs().held()).stream()
                .allMatch(viewer -> viewer.hearsAny(ledger.tellings().of(fact)));
        if (rights.owner() && showsNothingNew && (addition.said() == Proposal.Status.OPEN || addition.unasked())) {
            journal.answer(addition, Answer.YES, change.asker());
        }
    }

    private Beliefs beliefs() {
        return Beliefs.of(journal.ledger(), context.settings(), context.now());
    }

    private boolean inMemory(Fact fact) {
        return beliefs().of(fact).inMemory()
                || journal.ledger().memory().files().stream()
                        .filter(file -> file.target() != null)
                        .flatMap(file -> file.entries().stream())
                        .anyMatch(entry -> entry.fingerprint().equals(fact.fingerprint()));
    }

    /** It takes the place of the night's question about the same fact. */
    private Proposal propose(Proposal request, Fact fact, Rights rights) {
        Change change = request.terms();
        Voice asker = change.voices().get(0);
        journal.ledger().proposals().changes().stream()
                .filter(other -> other.said() == Proposal.Status.OPEN
                        && other.terms().kind() == Change.Kind.ADD
                        && other.facts().anyMatch(id -> id == fact.id())
                        && rights.owner())
                .forEach(other -> journal.answer(other, Answer.STALE, Actor.LAPSE));
        boolean profile = Fact.PERSONAL.equals(fact.counters().labels().category())
                && journal.ledger().tellings().voicesOf(fact).stream()
                        .allMatch(rights.visibility().people()::takenForOwner);
        return journal.propose((number, sealer) -> new Change(
                number,
                Change.Kind.ADD,
                Change.Cause.REMEMBERED,
                keyOf(request),
                fact.reference(),
                profile ? "user" : "memory",
                null,
                request.wording() == null ? change.content() : List.of(Span.whole(request.wording())),
                List.of(),
                0,
                asker.group() || rights.owner() ? List.of(asker) : List.of(asker, Voice.TERMINAL),
                change.confidential()
                        && Viewer.confidential(
                                rights.visibility().people(),
                                journal.ledger().tellings().voicesOf(fact)),
                false));
    }

    /** A fact that was known before stays, and so does one that others have told since. */
    private void takeBack(Proposal request, Fact fact) {
        boolean madeByIt = fact.own() && request.terms().content().get(0).text().seq() < fact.id();
        if (madeByIt && Rights.of(journal.ledger(), request.terms().asker()).mayChange(fact)) {
            journal.add(new ObjectionLifted(fact.fingerprint(), null, context.now()));
            journal.add(new FactEnded(fact.id(), context.now()));
        }
    }
}
