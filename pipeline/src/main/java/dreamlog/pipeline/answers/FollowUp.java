package dreamlog.pipeline.answers;

import static java.util.Objects.requireNonNull;

import dreamlog.events.Change;
import dreamlog.events.MemoryEvent.Progress;
import dreamlog.events.MemoryEvent.WriteSettled;
import dreamlog.events.PersonEvent.Answer;
import dreamlog.events.PersonEvent.ProposalAnswered;
import dreamlog.pipeline.bridge.Bridge;
import dreamlog.pipeline.derived.DerivedFiles;
import dreamlog.pipeline.forget.Forget;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.pipeline.memory.MemoryWriter;
import dreamlog.projections.ledger.Fact;
import dreamlog.projections.ledger.Proposal;
import dreamlog.projections.ledger.Standing;
import dreamlog.projections.rendering.ChangeText;
import java.util.List;

/** Carries out whatever has been approved or undone. Safe to repeat; call it without the turn to write. */
public final class FollowUp {
    private FollowUp() {}

    public static void run(Context context, Journal journal, Bridge bridge) {
        if (journal.rehearsal()) {
            return;
        }
        requests(context, journal);
        MemoryWriter.run(context, journal, bridge);
        journal.write(() -> {
            new DerivedFiles(context, journal).writeRecall();
            return true;
        });
    }

    /** Only the fixes and forgets, which need no bridge. It may be called with the turn to write. */
    public static void requests(Context context, Journal journal) {
        journal.write(() -> {
            journal.ledger().standing().changes().stream()
                    .filter(Proposal::requestOnly)
                    .forEach(request -> attend(context, journal, request));
            closeErased(context, journal);
            return true;
        });
    }

    /** A forget takes the proposals about its facts with it. One about an entry alone would stay open, without words. */
    private static void closeErased(Context context, Journal journal) {
        ChangeText words = new ChangeText(journal.texts());
        journal.ledger().standing().changes().stream()
                .filter(proposal -> proposal.said() == Proposal.Status.OPEN
                        && !proposal.requestOnly()
                        && !words.readable(requireNonNull(proposal.change())))
                .forEach(proposal ->
                        journal.add(new ProposalAnswered(proposal.number(), Answer.STALE, context.now(), null)));
    }

    /** The proposal that stands for a request once that has been carried out: for the fix of an entry, its rewriting. */
    public static Proposal outcomeOf(Standing standing, Proposal request) {
        return Fixes.rewriteFor(standing, request)
                .or(() -> standing.proposal(request.number()))
                .orElse(request);
    }

    /** The proposal that an answer is meant for: to undo the fix of an entry is to undo its rewriting. */
    public static Proposal answering(Standing standing, Proposal named, Answer answer) {
        return Fixes.rewriteFor(standing, named)
                .filter(rewrite -> answer == Answer.UNDO && rewrite.written())
                .orElse(named);
    }

    private static void attend(Context context, Journal journal, Proposal request) {
        Change change = requireNonNull(request.change());
        if (change.kind() == Change.Kind.FIX) {
            new Fixes(context, journal).attend(request);
        } else if (request.owed()) {
            List<Long> facts = request.facts()
                    .filter(id -> journal.ledger()
                            .facts()
                            .withId(id)
                            .filter(fact -> fact.status() != Fact.Status.FORGOTTEN)
                            .isPresent())
                    .toList();
            List<String> claims =
                    new ChangeText(journal.texts()).old(change).stream().toList();
            if (!facts.isEmpty() || !claims.isEmpty()) {
                new Forget(context, journal).stated(facts, claims).errors().forEach(context.reporter()::warn);
            }
            journal.add(new WriteSettled(request.number(), context.now(), Progress.WRITTEN));
        }
    }
}
