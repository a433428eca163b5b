package dreamlog.pipeline.reader;

import com.fasterxml.jackson.databind.node.IntNode;
import dreamlog.events.Actor;
import dreamlog.events.Change;
import dreamlog.events.FactEvent.FactEnded;
import dreamlog.events.Failure;
import dreamlog.events.PersonEvent.Answer;
import dreamlog.events.ReaderEvent.BackfillUndone;
import dreamlog.events.Span;
import dreamlog.events.TextId;
import dreamlog.events.log.HomeLock;
import dreamlog.pipeline.hermes.Bridge;
import dreamlog.pipeline.home.Config;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.answers.Reply;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.ledger.ReaderRecord;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.reading.model.Transcript;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Has the reader read the history at once. It goes on where an earlier one stopped.
 *
 * @param days how far back
 * @param again whether what was read before is read too
 */
public record Backfill(int days, boolean again) {
    /** What reading would cost. */
    public record Estimate(int messages, long tokens) {}

    /** What an undo took back. */
    public record Undone(int backfill, int facts, List<Integer> proposals) {}

    /** As far back as a night counts evidence. */
    public static Backfill ofTheWindow(Context context) {
        return new Backfill((int) context.settings().window().toDays(), false);
    }

    public Estimate estimate(Context context, Journal journal) {
        ReaderRun run = prepare(context, journal);
        return new Estimate(run.unread(), run.estimate());
    }

    public static void checkAllowed(Settings settings) {
        if (settings.text(Setting.READER_MODE).equals("off")) {
            throw new Failure("The reader is off, so nothing was sent. `dreamlog install --reader on` turns it on.");
        }
        if (settings.privacyProblem().isPresent()) {
            throw new Failure("Nothing was sent. " + settings.privacyProblem().orElseThrow());
        }
    }

    /** Call it without the turn to write. It stops at half as much again as the estimate. */
    public ReaderRun.Result run(Context context, Journal journal, Estimate accepted, Bridge bridge) {
        return journal.write(() -> prepare(context, journal))
                .run(
                        Model.of(context, bridge),
                        new Calls.Limits(journal.ledger().reader().nextBackfill(), accepted.tokens() * 3 / 2, null));
    }

    public static HomeLock lock(Context context) {
        return ReaderRun.lock(context)
                .orElseThrow(
                        () -> new Failure("The reader is already running on this home. Try again when it has ended."));
    }

    /** Messages are copied as far back as the extraction's setting says, so that one is stretched for this run. */
    public Context reaching(Context context) {
        Config config = context.config();
        int reach = Math.max(days, context.settings().whole(Setting.EXTRACT_BACKFILL_DAYS));
        return context.with(config.with(
                config.settings().with(Map.of(Setting.EXTRACT_BACKFILL_DAYS.key(), IntNode.valueOf(reach)))));
    }

    private ReaderRun prepare(Context context, Journal journal) {
        ReaderRecord record = journal.ledger().reader();
        Transcript transcript = new Transcript(
                journal.ledger(), context.settings(), context.now().minus(Duration.ofDays(days)), context.now());
        return new ReaderRun(
                context,
                journal,
                transcript,
                transcript
                        .messages()
                        .filter(message -> record.read(message.id())
                                .map(read -> read.undone() || (again && read.lastBackfill() != record.nextBackfill()))
                                .orElse(true))
                        .toList());
    }

    private static boolean correctedUnasked(Proposal proposal, Ledger ledger, int backfill) {
        Change change = proposal.terms();
        List<Span> words = change.evidence().stream()
                .flatMap(quote -> quote.pieces().stream())
                .toList();
        return proposal.unasked()
                && change.cause() == Change.Cause.CONTRADICTED
                && !words.isEmpty()
                && words.stream()
                        .allMatch(piece -> ledger.reader()
                                .read(piece.text().seq())
                                .filter(read -> read.backfill() == backfill)
                                .isPresent());
    }

    /** Takes back the latest backfill: its readings, the facts that only it saw, and what was written for those. */
    public static Supplier<Undone> takeBack(Context context, Journal journal) {
        Ledger ledger = journal.ledger();
        Map.Entry<Integer, List<Long>> last = ledger.reader().backfills().lastEntry();
        if (last == null) {
            throw new Failure("There is no backfill to undo. `dreamlog forget` erases a single fact.");
        }
        Set<TextId> saidSince = ledger.testimony()
                .all()
                .filter(one -> one.byReader()
                        && one.backfill() != last.getKey()
                        && one.mention().confirms())
                .map(one -> one.mention().subject())
                .collect(Collectors.toSet());
        List<Fact> facts = last.getValue().stream()
                .flatMap(id -> ledger.facts().withId(id).stream())
                .filter(fact -> fact.status() != Fact.Status.FORGOTTEN && !saidSince.contains(fact.text()))
                .toList();
        Set<TextId> texts = facts.stream().map(Fact::text).collect(Collectors.toSet());
        List<Integer> proposals = ledger.proposals().changes().stream()
                .filter(proposal -> proposal.terms().content().stream().anyMatch(piece -> texts.contains(piece.text()))
                        || correctedUnasked(proposal, ledger, last.getKey()))
                .filter(proposal ->
                        proposal.said() == Proposal.Status.OPEN || proposal.said() == Proposal.Status.APPROVED)
                .map(Proposal::number)
                .toList();
        List<Fact> live =
                facts.stream().filter(fact -> fact.status() == Fact.Status.LIVE).toList();
        proposals.forEach(
                number -> journal.answer(new Reply(number, Answer.UNDO), Actor.ROLLBACK, context.now(), null));
        live.forEach(fact -> journal.add(new FactEnded(fact.id(), context.now())));
        journal.add(new BackfillUndone(last.getKey(), context.now()));
        return () -> new Undone(last.getKey(), live.size(), proposals);
    }
}
