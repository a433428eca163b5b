package dreamlog.pipeline.imports;

import static java.util.Objects.requireNonNull;

import dreamlog.events.ImportEvent.ImportFinished;
import dreamlog.events.ImportEvent.ImportStarted;
import dreamlog.events.SessionEvent.MessageWithdrawn;
import dreamlog.pipeline.hermes.Bridge;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.LinearPattern;
import dreamlog.pipeline.journal.Journal;
import dreamlog.pipeline.reader.ImportReading;
import dreamlog.pipeline.reader.ReaderRun;
import dreamlog.pipeline.sources.chats.MessageCopier;
import dreamlog.pipeline.sources.exports.Selection;
import dreamlog.pipeline.sources.exports.Skip;
import dreamlog.pipeline.sources.exports.Survey;
import dreamlog.pipeline.sources.exports.Survey.Memory;
import dreamlog.projections.settings.Setting;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Brings in a person's history with another assistant. It adds only what the log lacks, so it goes on where an earlier one stopped. */
public record Import(Survey survey, Selection selection) {
    /**
     * What it would do.
     *
     * @param messages how many are left to read
     * @param known how many an earlier import has dealt with
     * @param editedAway how many of those the export shows to have been replaced since
     */
    public record Plan(
            int messages, int known, int editedAway, long tokens, List<Memory> memories, Map<Skip, Integer> skipped) {
        public boolean hasChats() {
            return tokens > 0 || editedAway > 0;
        }
    }

    /** What the person has said yes to. */
    public record Accepted(boolean chats, long tokens, List<Memory> memories) {}

    /** What was done, and how many messages a forget has kept out. */
    public record Result(ReaderRun.Result read, int unread, int memories, int forgotten) {}

    /**
     * Reads the files once. Throws {@link Failure} if one is broken, or none is an export.
     *
     * @param account empty for the only one
     */
    public static Import of(Context context, List<Path> files, Instant from, String account, boolean customGpts) {
        Selection selection = new Selection(
                from,
                context.now(),
                account,
                customGpts,
                LinearPattern.anyOf(context.settings().list(Setting.EXCLUDE_PATTERNS)));
        return new Import(new Survey(files, selection, context.reporter()), selection);
    }

    /** Use it only inside {@link Journal#write}. */
    public Plan plan(Context context, Journal journal) {
        ImportHistory history = new ImportHistory(journal);
        Overlap overlap = overlap(history, journal);
        Map<Skip, Integer> skipped = new TreeMap<>(survey.skipped());
        List<Memory> memories = new OfferedMemories(context, journal)
                .among(survey.memories(), selection, why -> skipped.merge(why, 1, Integer::sum));
        List<ImportReading.Line> lines = overlap.toRead();
        long tokens = survey.messages().isEmpty()
                ? 0
                : history.reading(context, journal).estimate(lines);
        return new Plan(lines.size(), overlap.known(), overlap.editedAway().size(), tokens, memories, skipped);
    }

    Overlap overlap(ImportHistory history, Journal journal) {
        return Overlap.of(survey, history, new Marks(journal.log().digests()));
    }

    /** Call it with the reader's lock, and without the turn to write. All is copied before any is read, so that a forget finds it all. */
    public Result run(Context context, Journal journal, Accepted accepted, Bridge bridge) {
        Begun begun = journal.write(() -> begin(context, journal, accepted));
        if (!accepted.chats()) {
            return new Result(new ReaderRun.Result(0, 0, 0, List.of(), Optional.empty()), 0, begun.memories(), 0);
        }
        begun.chats().copyInto(journal, new MessageCopier(context, journal));
        Map.Entry<ImportReading, List<ImportReading.Line>> work = journal.write(() -> {
            ImportHistory history = new ImportHistory(journal);
            return Map.entry(
                    history.reading(context, journal), overlap(history, journal).unread());
        });
        ReaderRun.Result read = work.getKey().run(work.getValue(), accepted.tokens(), bridge);
        return journal.write(() -> {
            if (read.stop().isEmpty()) {
                journal.add(new ImportFinished(context.now()));
            }
            journal.checkpointIfDue();
            int unread = read.stop().isEmpty()
                    ? 0
                    : overlap(new ImportHistory(journal), journal).unread().size();
            return new Result(read, unread, begun.memories(), begun.chats().forgotten());
        });
    }

    private record Begun(ExportedChats chats, int memories) {}

    /** The memories go first, so that the chats are held against them. */
    private Begun begin(Context context, Journal journal, Accepted accepted) {
        ImportHistory history = new ImportHistory(journal);
        Overlap overlap = overlap(history, journal);
        OfferedMemories offered = new OfferedMemories(context, journal);
        List<Memory> memories = offered.among(accepted.memories(), selection, why -> {});
        List<Survey.Sighting> fresh = accepted.chats() ? overlap.fresh() : List.of();
        // One that was stopped goes on under its name, so that one undo takes all of it back.
        boolean goesOn = overlap.unread().stream()
                .anyMatch(
                        line -> history.endOf(requireNonNull(history.standing().lower(line.id()))) == Long.MAX_VALUE);
        if (!goesOn && !(fresh.isEmpty() && memories.isEmpty())) {
            journal.add(new ImportStarted(context.now(), survey.sources()));
        }
        memories.forEach(offered::take);
        if (accepted.chats()) {
            overlap.editedAway().forEach(message -> journal.add(new MessageWithdrawn(message)));
        }
        return new Begun(new ExportedChats(survey, fresh, context.reporter()), memories.size());
    }
}
