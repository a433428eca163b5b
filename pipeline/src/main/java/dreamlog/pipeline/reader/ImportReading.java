package dreamlog.pipeline.reader;

import dreamlog.events.ImportEvent.ImportChecked;
import dreamlog.events.ReaderEvent.BatchSent;
import dreamlog.events.SessionEvent.MessageReceived;
import dreamlog.events.TextId;
import dreamlog.events.Voice;
import dreamlog.pipeline.hermes.Bridge;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.Reporter;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.ledger.Testimony;
import dreamlog.projections.messages.Message;
import dreamlog.projections.people.People;
import dreamlog.projections.reading.model.Batch;
import dreamlog.projections.reading.model.ChatLine;
import dreamlog.projections.reading.model.Hindsight;
import dreamlog.projections.reading.model.ModelRequest;
import dreamlog.projections.reading.model.Subject;
import dreamlog.projections.reading.model.SubjectIndex;
import dreamlog.projections.reading.model.Transcript;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Has the reader read imported messages, which the ledger does not hold. Years of them fit in no heap, so it takes one
 * stretch at a time from the log.
 *
 * <p>The newest stretch goes first, so that a stop leaves the agent knowing the present. Within a stretch the order is
 * that of time, since a change is best understood after what it changes. After each, {@link Hindsight} holds its facts against
 * what was said later.
 */
public final class ImportReading {
    private static final String WORK = "Reading chats";
    private static final Duration STRETCH = Duration.ofDays(60);
    private static final int MOST_IN_A_STRETCH = 4000;

    /** A quiet stretch takes in more days, since each request has a price of its own. */
    private static final int LEAST_TOKENS_IN_A_STRETCH = 9000;

    private static final int UNSEALED_AT_ONCE = 4000;

    /** What reading again adds to a request, in tokens for each hundred of its messages. */
    private static final int HINDSIGHT_PERCENT = 15;

    private static final int TOKENS_A_FACT_CHECKED = 200;

    /** As a backfill's estimate takes it. */
    private static final int TOKENS_READ_FOR_ONE_LEARNED = 12;

    /**
     * An imported message.
     *
     * @param id 0 while it is not in the log
     * @param tokens of its words
     * @param asked the tokens of its question; 0 without one
     */
    public record Line(long id, long millis, int tokens, int asked) {
        int sent() {
            return ChatLine.FRAME_TOKENS + tokens + (asked == 0 ? 0 : ChatLine.FRAME_TOKENS + asked);
        }
    }

    private final Context context;
    private final Journal journal;
    private final Deque<Line> notIndexed;
    private final Hindsight hindsight;
    private final List<Long> learned = new ArrayList<>();
    private long checkedUpTo;
    private long tokens;
    private int messages;
    private int calls;

    /**
     * Use it only inside {@link Journal#write}.
     *
     * @param read the imported messages that earlier runs have read
     */
    public ImportReading(Context context, Journal journal, List<Line> read, long checkedUpTo) {
        this.context = context;
        this.journal = journal;
        this.checkedUpTo = checkedUpTo;
        hindsight = new Hindsight(new Analyzer(context.settings().words()));
        notIndexed = new ArrayDeque<>(read);
        // The terminal's messages are read again by every run of the reader.
        People people = journal.ledger().accounts().people();
        transcriptWith(List.of())
                .messages()
                .filter(message -> !message.voice().group()
                        && !message.voice().equals(Voice.TERMINAL)
                        && people.isOwner(message.voice()))
                .filter(message -> journal.ledger()
                        .reader()
                        .read(message.id())
                        .filter(found -> !found.undone())
                        .isPresent())
                .forEach(message ->
                        notIndexed.add(new Line(message.id(), message.at().toEpochMilli(), 0, 0)));
    }

    private Transcript transcriptWith(Collection<Message> imported) {
        Transcript transcript = new Transcript(
                journal.ledger(),
                context.settings(),
                context.now().minus(context.settings().window()),
                context.now());
        imported.forEach(transcript::add);
        return transcript;
    }

    /** The newest first, each in order of time. */
    static List<List<Line>> stretchesOf(List<Line> lines) {
        List<Line> all =
                lines.stream().sorted(Comparator.comparingLong(Line::millis)).toList();
        List<List<Line>> stretches = new ArrayList<>();
        for (int end = all.size(), start = end; end > 0; end = start) {
            long from = all.get(end - 1).millis() - STRETCH.toMillis();
            for (int held = 0;
                    start > 0
                            && end - start < MOST_IN_A_STRETCH
                            && (all.get(start - 1).millis() >= from || held < LEAST_TOKENS_IN_A_STRETCH);
                    start--) {
                held += all.get(start - 1).sent();
            }
            stretches.add(all.subList(start, end));
        }
        return stretches;
    }

    /** From the lengths alone, since nothing is copied before the person's yes. Use it only inside {@link Journal#write}. */
    public long estimate(List<Line> unread) {
        ReaderRun empty = new ReaderRun(context, journal, transcriptWith(List.of()), List.of());
        ModelRequest learning = empty.sample(true);
        ModelRequest checking = empty.sample(false);
        RequestSize size = RequestSize.of(RequestSize.inForce(journal.ledger().reader(), context.now()));
        boolean later = !notIndexed.isEmpty();
        int unchecked = later ? unchecked().size() : 0;
        long total = unchecked == 0 ? 0 : checking.estimateWith(unchecked * TOKENS_A_FACT_CHECKED);
        long facts = learning.tokensOfFacts();
        for (List<Line> stretch : stretchesOf(unread)) {
            int sent = stretch.stream().mapToInt(Line::sent).sum();
            int bulk = stretch.stream()
                    .mapToInt(line -> ChatLine.tokensOf(line.tokens(), line.asked() == 0 ? 0 : 1))
                    .sum();
            int requests = 1 + (bulk - 1) / Math.min(Batch.TOKENS, size.messages());
            for (int i = 0; i < requests; i++) {
                total += learning.estimateWith(sent / requests
                        + (int) Math.min(facts, Math.min(size.facts(), SubjectIndex.roomBeside(bulk / requests))));
                facts += learning.learns() ? bulk / requests / TOKENS_READ_FOR_ONE_LEARNED : 0;
            }
            total += later ? checking.estimateWith(sent * HINDSIGHT_PERCENT / 100) : 0;
            later = true;
        }
        return total;
    }

    /** Call it without the turn to write. It stops at half as much again as the estimate. */
    public ReaderRun.Result run(List<Line> unread, long estimate, Bridge bridge) {
        Model model = Model.of(context, bridge);
        long budget = estimate * 3 / 2;
        try {
            Optional<Stop> stop = check(model, budget);
            for (Iterator<List<Line>> left = stretchesOf(unread).iterator(); stop.isEmpty() && left.hasNext(); ) {
                List<Line> stretch = left.next();
                stop = take(journal.write(() -> runOver(stretch, unread.size())), model, budget)
                        .or(() -> check(model, budget));
                notIndexed.addAll(stretch);
            }
            return new ReaderRun.Result(messages, calls, tokens, learned, stop);
        } finally {
            context.reporter().progress(WORK, 1, 1);
        }
    }

    private ReaderRun runOver(List<Line> stretch, int all) {
        journal.log().dropTexts();
        List<Message> loaded = load(stretch.stream().map(Line::id).collect(Collectors.toSet())).values().stream()
                .toList();
        return new ReaderRun(showing(messages, stretch.size(), all), journal, transcriptWith(loaded), loaded);
    }

    /** One bar runs over all stretches. */
    private Context showing(int before, int share, int all) {
        return context.with(new Reporter() {
            @Override
            public void warn(String message) {
                context.reporter().warn(message);
            }

            @Override
            public void progress(String work, long done, long total) {
                if (share > 0) {
                    context.reporter().progress(WORK, before + done * share / Math.max(1, total), all + 1L);
                }
            }
        });
    }

    /** Those whose words still exist. */
    private Map<Long, Message> load(Set<Long> ids) {
        Map<Long, Message> found = new TreeMap<>();
        journal.log().rereadWhere((seq, type) -> type.equals("MessageReceived") && ids.contains(seq), recorded -> {
            MessageReceived received = (MessageReceived) recorded.event();
            found.put(
                    recorded.seq(),
                    new Message(recorded.seq(), received, received.generation(), received.row(), false, null));
        });
        journal.log()
                .keyless(found.keySet().stream().map(id -> TextId.of(id, 0)).toList())
                .forEach(gone -> found.remove(gone.seq()));
        return found;
    }

    private Optional<Stop> take(ReaderRun run, Model model, long budget) {
        ReaderRun.Result result = run.run(model, new Calls.Limits(BatchSent.IMPORT, budget - tokens, null));
        messages += result.messages();
        calls += result.calls();
        tokens += result.tokens();
        learned.addAll(result.learned());
        return result.stop();
    }

    private List<Fact> unchecked() {
        Testimony testimony = journal.ledger().testimony();
        return journal.ledger().facts().live().stream()
                .filter(fact -> fact.own() && fact.id() > checkedUpTo)
                .filter(fact -> testimony.about(fact.text()).stream()
                        .limit(1)
                        .anyMatch(one -> testimony.sayingOf(one).chat().imported()))
                .toList();
    }

    private Optional<Stop> check(Model model, long budget) {
        List<Fact> facts = journal.write(this::unchecked);
        if (facts.isEmpty()) {
            return Optional.empty();
        }
        while (!notIndexed.isEmpty()) {
            indexSome();
        }
        Optional<Stop> stop = journal.write(() -> runAgainst(facts)).flatMap(run -> take(run, model, budget));
        if (stop.isEmpty()) {
            checkedUpTo = journal.write(
                    () -> journal.add(sealer -> new ImportChecked(sealer.seq())).seq());
        }
        return stop;
    }

    private void indexSome() {
        List<Line> some = Stream.generate(notIndexed::removeFirst)
                .limit(Math.min(UNSEALED_AT_ONCE, notIndexed.size()))
                .toList();
        journal.texts()
                .expect(some.stream().map(line -> TextId.of(line.id(), 0)).toList());
        some.forEach(line -> journal.texts()
                .find(TextId.of(line.id(), 0))
                .ifPresent(words -> hindsight.add(line.id(), line.millis(), words)));
        journal.log().dropTexts();
    }

    private Optional<ReaderRun> runAgainst(List<Fact> facts) {
        Map<Subject, List<Long>> chosen = hindsight.against(facts, journal.ledger(), journal.texts());
        if (chosen.isEmpty()) {
            return Optional.empty();
        }
        ReaderRun run = new ReaderRun(showing(0, 0, 0), journal, transcriptWith(List.of()), List.of());
        run.alsoRead(Hindsight.batches(
                chosen,
                load(chosen.values().stream().flatMap(List::stream).collect(Collectors.toSet())),
                journal.texts()));
        return Optional.of(run);
    }
}
