package dreamlog.pipeline.reader;

import dreamlog.events.Importance;
import dreamlog.events.ReaderEvent;
import dreamlog.events.ReaderEvent.BatchRead;
import dreamlog.events.ReaderEvent.BatchSent;
import dreamlog.events.ReaderEvent.FactsReread;
import dreamlog.events.ReaderEvent.FactsWeighed;
import dreamlog.events.ReaderEvent.MessagesWithheld;
import dreamlog.events.ReaderEvent.ReaderStopped;
import dreamlog.events.ReaderEvent.RevisionRead;
import dreamlog.events.Sealer;
import dreamlog.events.TextId;
import dreamlog.events.log.HomeLock;
import dreamlog.pipeline.hermes.Bridge;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.pipeline.sources.facts.OwnFacts;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.ledger.ReaderRecord;
import dreamlog.projections.messages.Message;
import dreamlog.projections.reading.model.Arrivals;
import dreamlog.projections.reading.model.Batch;
import dreamlog.projections.reading.model.BatchRecorder;
import dreamlog.projections.reading.model.ChatLine;
import dreamlog.projections.reading.model.ModelRequest;
import dreamlog.projections.reading.model.SenderNames;
import dreamlog.projections.reading.model.Subject;
import dreamlog.projections.reading.model.SubjectIndex;
import dreamlog.projections.reading.model.Transcript;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One run of the reader, for a night or a backfill. Call it after a catch-up, without the turn to write: it takes that
 * briefly before and after each call. Whatever stops it, the unread messages wait for the next run.
 */
public final class ReaderRun {
    private static final Duration USUAL_CALL = Duration.ofSeconds(60);

    /** The rest of the night needs its share of the time. */
    private static final int PERCENT_OF_THE_TIME = 60;

    private static final int TOKENS_TO_WEIGH = 1500;

    /** In one run, so that a large store does not take a night's whole budget for weeks. */
    private static final int WEIGHINGS = 8;

    /** What a run did. It has stopped for no cause if nothing is left. */
    public record Result(int messages, int calls, long tokens, List<Long> learned, Optional<Stop> stop) {}

    private final Context context;
    private final Journal journal;
    private final Transcript transcript;

    private final SenderNames senders;
    private final SubjectIndex subjects;
    private final List<Batch> backlog;
    private final List<Long> learned = new ArrayList<>();
    private final BatchReader.Desk desk = new Desk();
    private int read;

    /** Use it only inside {@link Journal#write}. */
    ReaderRun(Context context, Journal journal, Transcript transcript, List<Message> unread) {
        this.context = context;
        this.journal = journal;
        this.transcript = transcript;
        Analyzer analyzer = journal.analyzer(context.settings().words());
        senders = new SenderNames(journal.ledger(), journal.texts(), context.settings(), analyzer);
        subjects = new SubjectIndex(journal.ledger(), journal.texts(), context.settings(), analyzer, senders);
        journal.texts()
                .expect(unread.stream()
                        .flatMap(message -> message.speech().orElseThrow().texts().stream())
                        .toList());
        List<ChatLine> lines = new ArrayList<>();
        List<Long> withheld = new ArrayList<>();
        unread.forEach(message ->
                ChatLine.of(message, journal.texts()).ifPresentOrElse(lines::add, () -> withheld.add(message.id())));
        if (!withheld.isEmpty()) {
            journal.add(new MessagesWithheld(withheld));
        }
        backlog = Batch.of(lines, List.of());
    }

    /** Admits one run at a time. */
    static Optional<HomeLock> lock(Context context) {
        return HomeLock.tryFor(context.home().log().resolve("reader.lock"));
    }

    /** Reads what the window holds unread, unless a backfill is at it. A night without news makes no call. */
    public static void forNight(Context context, Journal journal, Bridge bridge, @Nullable Instant nightEnds) {
        Settings settings = context.settings();
        ReaderRecord record = journal.ledger().reader();
        Instant now = context.now();
        try (HomeLock lock = lock(context).orElse(null)) {
            Optional<ReaderRun> run = lock == null
                    ? Optional.empty()
                    : journal.write(() -> {
                        Transcript transcript =
                                new Transcript(journal.ledger(), settings, now.minus(settings.window()), now);
                        List<Message> unread = transcript
                                .messages()
                                .filter(message -> record.read(message.id()).isEmpty())
                                .toList();
                        boolean work = !unread.isEmpty()
                                || Arrivals.any(journal.ledger())
                                || (weighs(settings)
                                        && journal.ledger().facts().live().stream()
                                                .anyMatch(fact -> record.importance(fact.text())
                                                        .isEmpty()))
                                || record.stopped().isPresent();
                        return work
                                ? Optional.of(new ReaderRun(context, journal, transcript, unread))
                                : Optional.<ReaderRun>empty();
                    });
            int tokens = settings.whole(Setting.READER_MAX_TOKENS)
                    - record.tokensOn(LocalDate.ofInstant(now, settings.zone()));
            Instant deadline = nightEnds == null
                    ? null
                    : now.plus(Duration.between(now, nightEnds)
                            .multipliedBy(PERCENT_OF_THE_TIME)
                            .dividedBy(100));
            run.flatMap(found -> found.run(Model.of(context, bridge), new Calls.Limits(0, tokens, deadline))
                            .stop())
                    .ifPresent(stop -> context.reporter().warn("The reader left messages unread: " + stop.advice()));
        }
    }

    int unread() {
        return backlog.stream().mapToInt(batch -> batch.lines().size()).sum();
    }

    /** It allows for the facts that later requests will hold, and that are not learned yet. */
    long estimate() {
        long tokens = 0;
        long seen = 0;
        RequestSize size = RequestSize.of(RequestSize.inForce(journal.ledger().reader(), context.now()));
        for (Batch batch : backlog.stream().flatMap(size::cut).toList()) {
            int grown = context.settings().on(Setting.READER_LEARN)
                    ? (int) Math.min(seen / 12, Math.min(size.facts(), SubjectIndex.roomBeside(batch.lines())))
                    : 0;
            tokens += desk.requestFor(batch, size.facts(), fact -> true, false)
                    .map(request -> request.estimate() + Math.max(0, grown - request.tokensOfFacts()))
                    .orElse(0);
            tokens += unclaimedBeside(batch)
                    .flatMap(apart -> desk.requestFor(apart, size.facts(), fact -> true, false))
                    .map(ModelRequest::estimate)
                    .orElse(0);
            seen += batch.tokens();
        }
        return tokens;
    }

    /** A request without messages, and with as many facts as fit beside a short batch. */
    ModelRequest sample(boolean learning) {
        return new Desk()
                .request(List.of(), subjects.beside(List.of(), Integer.MAX_VALUE, fact -> learning), learning, true);
    }

    void alsoRead(List<Batch> batches) {
        backlog.addAll(batches);
    }

    Result run(Model model, Calls.Limits limits) {
        Calls calls = new Calls(context, journal, model, limits);
        BatchReader reader = new BatchReader(context, journal, calls, desk);
        Stop stop = null;
        try {
            readBacklog(calls, reader);
            Arrivals arrivals =
                    journal.write(() -> new Arrivals(journal.ledger(), journal.texts(), subjects, transcript));
            for (Optional<Arrivals.Round> round = arrivals.next(); round.isPresent(); round = arrivals.next()) {
                round.get().batches().forEach(reader::read);
                if (reader.fruitless()) {
                    break;
                }
                journal.append(new FactsReread(round.get().upTo()));
            }
            if (weighs(context.settings()) && !reader.fruitless() && limits.backfill() != BatchSent.IMPORT) {
                weigh(calls);
            }
        } catch (Calls.Stopped e) {
            stop = e.stop;
        } finally {
            context.reporter().progress("Reading chats", 1, 1);
        }
        stop = reader.finish(stop).orElse(null);
        Optional<String> cause = Optional.ofNullable(stop).map(Stop::code);
        if (limits.backfill() > 0
                || (limits.backfill() == 0
                        && !cause.equals(journal.ledger().reader().stopped()))) {
            journal.append(new ReaderStopped(context.now(), cause.orElse(null)));
        }
        return new Result(read, calls.made(), calls.spent(), learned, Optional.ofNullable(stop));
    }

    /** A weight and cues serve only what is told or written. */
    private static boolean weighs(Settings settings) {
        return settings.text(Setting.READER_MODE).equals("on")
                && (settings.on(Setting.RECALL_ENABLED) || settings.writesMemory());
    }

    /** It has what is left of the budget. Nothing waits on it, so after an outage it is only tried again on a later night. */
    private void weigh(Calls calls) {
        int tokens = Math.min(
                TOKENS_TO_WEIGH,
                RequestSize.of(RequestSize.inForce(journal.ledger().reader(), context.now()))
                        .facts());
        try {
            journal.write(() -> subjects.unweighed(tokens, WEIGHINGS)).forEach(facts -> weigh(calls, facts));
        } catch (Calls.Stopped e) {
            // The facts count as of the usual weight meanwhile, and are found by their own words.
        }
    }

    /** What a provider refuses, or a model cannot weigh, keeps the usual weight and is not sent for this again. */
    private void weigh(Calls calls, List<Subject> facts) {
        ModelRequest request = new ModelRequest(
                List.of(),
                facts,
                ModelRequest.Task.WEIGH,
                null,
                senders,
                journal.texts(),
                context.settings().zone());
        Calls.Result result = calls.ask(request);
        if (result instanceof Calls.Answered answered) {
            journal.write(() -> record(request, answered, true));
        } else if (((Calls.Failed) result).cause() != Stop.UNUSABLE && facts.size() > 1) {
            weigh(calls, facts.subList(0, facts.size() / 2));
            weigh(calls, facts.subList(facts.size() / 2, facts.size()));
        } else {
            journal.append(new FactsWeighed(
                    facts.stream().map(fact -> Importance.usual(fact.id())).toList()));
        }
    }

    /** In order if all will fit, since a change is best understood after what it changes. Else the newest days go first. */
    private void readBacklog(Calls calls, BatchReader reader) {
        List<Batch> batches = new ArrayList<>(backlog);
        if (batches.size() > 1
                && (USUAL_CALL.multipliedBy(batches.size()).compareTo(calls.timeLeft()) > 0
                        || batches.stream()
                                        .flatMap(batch -> batch.lines().stream())
                                        .mapToLong(ChatLine::tokens)
                                        .sum()
                                > calls.tokensLeft()
                        || estimate() > calls.tokensLeft())) {
            Collections.reverse(batches);
        }
        for (Batch batch : batches) {
            context.reporter().progress("Reading chats", read, unread());
            journal.write(() -> unclaimedBeside(batch)).ifPresent(reader::read);
            reader.read(batch);
        }
    }

    /** It goes first, since the messages count as read once the batch itself is answered. */
    private Optional<Batch> unclaimedBeside(Batch batch) {
        RequestSize size = RequestSize.of(RequestSize.inForce(journal.ledger().reader(), context.now()));
        return Optional.of(subjects.beside(batch.lines(), size.facts(), subjects.unclaimedBeside(batch.lines())))
                .filter(facts -> !facts.isEmpty())
                .map(facts -> new Batch(batch.lines(), facts));
    }

    private final class Desk implements BatchReader.Desk {
        @Override
        public Optional<ModelRequest> requestFor(
                Batch batch, int tokensOfFacts, Predicate<Subject> wanted, boolean bare) {
            List<ChatLine> lines = batch.lines().stream()
                    .filter(line -> journal.texts().find(line.speech().words()).isPresent())
                    .toList();
            boolean first = batch.against().isEmpty();
            List<Subject> facts = first
                    ? subjects.beside(
                            lines,
                            tokensOfFacts,
                            subjects.seenFrom(batch.lines().get(0).message().voice()))
                    : subjects.beside(lines, tokensOfFacts, Set.copyOf(batch.against())::contains);
            return lines.isEmpty()
                    ? Optional.empty()
                    : Optional.of(request(lines, facts.stream().filter(wanted).toList(), first, bare));
        }

        @Override
        public ModelRequest probeOf(List<Subject> facts) {
            return request(List.of(), facts, false, true);
        }

        private ModelRequest request(List<ChatLine> lines, List<Subject> facts, boolean first, boolean bare) {
            return new ModelRequest(
                    lines,
                    facts,
                    first && context.settings().on(Setting.READER_LEARN)
                            ? ModelRequest.Task.LEARN
                            : ModelRequest.Task.CHECK,
                    bare ? null : transcript,
                    senders,
                    journal.texts(),
                    context.settings().zone());
        }

        @Override
        public void take(Batch batch, ModelRequest request, Calls.Answered answered) {
            learned.addAll(journal.write(
                            () -> record(request, answered, !batch.against().isEmpty()))
                    .learned());
            read += batch.against().isEmpty() ? request.messageIds().size() : 0;
        }

        @Override
        public void leaveOut(Message message) {
            transcript.leaveOut(message);
        }
    }

    private BatchRead record(ModelRequest request, Calls.Answered answered, boolean again) {
        BatchRead answer = new BatchRecorder(new Additions(), journal.bars(), request, transcript, subjects, senders)
                .record(answered.answer(), answered.request(), answered.tokens(), again);
        journal.add(answer);
        return answer;
    }

    private final class Additions implements BatchRecorder.Log {
        @Override
        public void add(Function<Sealer, ReaderEvent> event) {
            journal.add(event);
        }

        @Override
        public Fact learn(String text, boolean personal, Instant said, boolean inShadow) {
            return new OwnFacts(context, journal).add(text, personal, said, inShadow);
        }

        @Override
        public TextId revise(long message, String now) {
            return ((RevisionRead) journal.add(sealer -> new RevisionRead(message, sealer.seal(now)))
                            .event())
                    .now();
        }
    }
}
