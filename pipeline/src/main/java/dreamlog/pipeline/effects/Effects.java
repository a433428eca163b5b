package dreamlog.pipeline.effects;

import dreamlog.events.Change;
import dreamlog.events.MemoryEvent.Progress;
import dreamlog.events.MemoryEvent.WriteSettled;
import dreamlog.events.PersonEvent.Answer;
import dreamlog.events.Voice;
import dreamlog.pipeline.effects.derived.DerivedFiles;
import dreamlog.pipeline.effects.memory.MemoryWriter;
import dreamlog.pipeline.forget.Forget;
import dreamlog.pipeline.forget.ForgetReport;
import dreamlog.pipeline.hermes.Bridge;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.audience.Rights;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.proposals.Proposals;
import dreamlog.projections.rendering.ChangeText;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Carries out whatever has been approved or undone. Safe to repeat; call it without the turn to write. */
public final class Effects {
    private Effects() {}

    public static void run(Context context, Journal journal, Bridge bridge) {
        run(context, journal, bridge, () -> {});
    }

    /** The same, with {@code questions} opened under the turn to write once memory is in step, and before recall is prepared. */
    public static void run(Context context, Journal journal, Bridge bridge, Runnable questions) {
        if (journal.rehearsal()) {
            return;
        }
        requests(context, journal);
        MemoryWriter.run(context, journal, bridge);
        journal.write(() -> {
            new Moves(context, journal).attend();
            questions.run();
            new DerivedFiles(context, journal).writeRecall();
            return true;
        });
    }

    /** Only the fixes and forgets, which need no bridge. It may be called with the turn to write. */
    public static void requests(Context context, Journal journal) {
        journal.write(() -> {
            journal.ledger().proposals().changes().stream()
                    .filter(Proposal::requestOnly)
                    .forEach(request -> attend(context, journal, request));
            new Lapses(context, journal).close();
            return true;
        });
    }

    /** The proposal that stands for a request once that has been carried out: for the fix of an entry, its rewriting. */
    public static Proposal outcomeOf(Proposals proposals, Proposal request) {
        return inMemoryFor(proposals, request)
                .or(() -> proposals.withNumber(request.number()))
                .orElse(request);
    }

    /** The proposal that an answer is meant for: to undo the fix of an entry is to undo its rewriting. */
    public static Proposal answering(Proposals proposals, Proposal named, Answer answer) {
        return inMemoryFor(proposals, named)
                .filter(rewrite ->
                        answer == Answer.UNDO && (rewrite.written() || rewrite.said() == Proposal.Status.APPROVED))
                .orElse(named);
    }

    private static Optional<Proposal> inMemoryFor(Proposals proposals, Proposal request) {
        return Fixes.rewriteFor(proposals, request)
                .or(() -> Remembrances.additionFor(proposals, request)
                        .filter(addition -> addition.written() || addition.said() != Proposal.Status.STALE));
    }

    private static void attend(Context context, Journal journal, Proposal request) {
        Change change = request.terms();
        if (change.kind() == Change.Kind.FIX) {
            new Fixes(context, journal).attend(request);
        } else if (change.kind() == Change.Kind.REMEMBER) {
            new Remembrances(context, journal).attend(request);
        } else if (change.kind() != Change.Kind.FORGET) {
            new SettingRight(context, journal).attend(request);
        } else if (request.owed()) {
            forget(context, journal, request, change)
                    .ifPresent(report -> report.errors().forEach(context.reporter()::warn));
            journal.add(new WriteSettled(request.number(), context.now(), Progress.WRITTEN));
        }
    }

    /** Empty if nothing of it is left. */
    private static Optional<ForgetReport> forget(Context context, Journal journal, Proposal request, Change change) {
        Voice asker = change.voices().get(0);
        Forget forget = new Forget(context, journal, asker);
        ChangeText words = new ChangeText(journal.texts());
        if (!change.content().isEmpty()) {
            return words.content(change).map(forget::phrase);
        }
        List<Fact> facts = request.facts()
                .flatMap(id -> journal.ledger().facts().withId(id).stream())
                .filter(fact -> fact.status() != Fact.Status.FORGOTTEN)
                .toList();
        Rights rights = Rights.of(journal.ledger(), change.asker());
        // Somebody else may have told it since the question was asked.
        if (!change.evidence().isEmpty() || (!rights.owner() && !facts.stream().allMatch(rights::mayChange))) {
            return facts.stream().findFirst().map(forget::ownEvidence);
        }
        List<String> claims = rights.owner()
                ? Stream.ofNullable(change.place())
                        .flatMap(place -> forget.statementAt(place.claim()).stream())
                        .toList()
                : List.of();
        return facts.isEmpty() && claims.isEmpty()
                ? Optional.empty()
                : Optional.of(forget.stated(facts.stream().map(Fact::id).toList(), claims));
    }
}
