package dreamlog.pipeline.journal;

import dreamlog.events.Actor;
import dreamlog.events.Change;
import dreamlog.events.Event;
import dreamlog.events.Failure;
import dreamlog.events.LogEvent.ForgetFinished;
import dreamlog.events.LogEvent.Purged;
import dreamlog.events.MemoryEvent.NoteSent;
import dreamlog.events.MemoryEvent.ProposalOpened;
import dreamlog.events.NightEvent.NightClosed;
import dreamlog.events.PersonEvent.Answer;
import dreamlog.events.Recorded;
import dreamlog.events.Sealer;
import dreamlog.events.TextId;
import dreamlog.events.Texts;
import dreamlog.events.log.LogWriter;
import dreamlog.events.log.Rehearsal;
import dreamlog.events.log.WritableLog;
import dreamlog.pipeline.home.Context;
import dreamlog.projections.answers.AnswerDecider;
import dreamlog.projections.answers.Reply;
import dreamlog.projections.answers.Ruling;
import dreamlog.projections.forgetting.ForgottenTexts;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.WordSettings;
import dreamlog.projections.ledger.Forgets;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.proposals.Notes;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.text.Fingerprints;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An open log and the ledger that it folds to. Every event that is added goes to both. */
public final class Journal implements AutoCloseable {
    /** Letting go of old messages is a pass over all of them, so it waits until there is this much to let go. */
    private static final Duration FLOOR_STEP = Duration.ofDays(7);

    /** A checkpoint pays once this many events have come since the last. */
    private static final int CHECKPOINT_SLACK = 3000;

    private static final int EVENTS_PER_NIGHT = 20;

    /** Folding a night passes over all findings. */
    private static final int FINDINGS_PER_EVENT = 40;

    /** Long texts make a fold dear by their hashes: this many bytes cost as much as an event. */
    private static final int BYTES_PER_EVENT = 3000;

    private final Context context;
    private final WritableLog log;
    private final boolean rehearsal;
    private final Ledger ledger;
    private Consumer<Recorded> listener = recorded -> {};
    private @Nullable ForgottenTexts bars;
    private @Nullable Analyzer analyzer;
    private long weight;
    private long bytesCheckpointed;
    private boolean writing;

    private Journal(Context context, WritableLog log, boolean rehearsal) {
        this.context = context;
        this.log = log;
        this.rehearsal = rehearsal;
        try {
            ledger = Checkpoint.read(context.home().log())
                    .filter(saved -> !saved.ledger().messages().floor().isAfter(floorFor(saved.ledger()))
                            && log.resumeAt(saved.position()))
                    .map(Checkpoint::ledger)
                    .orElseGet(Ledger::new);
            log.readNew(this::fold);
        } catch (RuntimeException e) {
            log.close();
            throw e;
        }
    }

    public static Journal open(Context context) {
        return new Journal(context, LogWriter.open(context.home().log(), context.now(), context.watcher()), false);
    }

    /** For a dry run: all that is added stays in memory. */
    public static Journal rehearse(Context context) {
        return new Journal(context, new Rehearsal(context.home().log()), true);
    }

    /** Keeps what this run can read, and what the last night read. */
    private Instant floorFor(Ledger folded) {
        Instant lastNight =
                folded.nights().last().map(night -> night.opened().at()).orElse(context.now());
        return Collections.min(List.of(lastNight, context.now()))
                .minus(context.settings().reach())
                .minus(Duration.ofDays(1));
    }

    private void fold(Recorded recorded) {
        ledger.apply(recorded);
        weight++;
        if (recorded.event() instanceof NightClosed) {
            weight += EVENTS_PER_NIGHT + ledger.nights().found().size() / FINDINGS_PER_EVENT;
            letGoOfOldMessages();
        }
        listener.accept(recorded);
    }

    public void letGoOfOldMessages() {
        Instant floor = floorFor(ledger).minus(FLOOR_STEP);
        if (floor.isAfter(ledger.messages().floor().plus(FLOOR_STEP))) {
            ledger.messages().raiseFloor(floor);
        }
    }

    /** Takes the turn to write, folds what others wrote, does the work and forces it to disk. Calls may nest. */
    public <T> T write(Supplier<T> work) {
        if (writing) {
            return work.get();
        }
        try (WritableLog.Turn turn = log.takeTurn()) {
            writing = true;
            AtomicBoolean purged = new AtomicBoolean();
            log.readNew(recorded -> {
                purged.compareAndSet(
                        false, recorded.event() instanceof Purged || recorded.event() instanceof ForgetFinished);
                fold(recorded);
            });
            if (purged.get()) {
                log.dropTexts();
                analyzer = null;
            }
            T result = work.get();
            log.flush();
            return result;
        } finally {
            writing = false;
        }
    }

    public void append(Event event) {
        write(() -> add(event));
    }

    public Recorded add(Event event) {
        return add(sealer -> event);
    }

    /** Only inside {@link #write}. */
    public Recorded add(Function<Sealer, ? extends Event> build) {
        if (!writing) {
            throw new IllegalStateException("An event was added without the turn to write");
        }
        Recorded recorded = log.add(build);
        fold(recorded);
        return recorded;
    }

    /** Opens a proposal under the next D-number. Only inside {@link #write}. */
    public Proposal propose(BiFunction<Integer, Sealer, Change> change) {
        int number = Math.max(log.highestProposal(), ledger.proposals().highestProposal()) + 1;
        log.reserveProposals(number);
        add(sealer -> new ProposalOpened(change.apply(number, sealer), context.now()));
        return ledger.proposals().withNumber(number).orElseThrow();
    }

    /** Records an answer, if the decider takes it. No other code appends one. Only inside {@link #write}. */
    public Ruling answer(Reply reply, Actor actor, Instant at, @Nullable String wording) {
        Ruling ruling = AnswerDecider.decide(reply, ledger, actor, at);
        if (ruling instanceof Ruling.Taken taken) {
            add(sealer -> wording == null ? taken.event() : taken.event().reworded(sealer.seal(wording)));
        }
        return ruling;
    }

    public Ruling answer(Proposal proposal, Answer answer, Actor actor) {
        return answer(new Reply(proposal.number(), answer), actor, context.now(), null);
    }

    /** Notes that these chats have seen these questions, so that plain words there can answer them. Only inside {@link #write}. */
    public void noteShown(List<Proposal> questions, List<String> chats) {
        List<String> topics = questions.stream()
                .filter(question ->
                        !ledger.notes().shownIn(question).containsAll(chats.isEmpty() ? List.of("") : chats))
                .map(Notes::shown)
                .toList();
        if (!topics.isEmpty()) {
            add(new NoteSent(context.now(), topics, false, chats));
        }
    }

    /** Is told of each event from now on, whoever wrote it. */
    public void listen(Consumer<Recorded> each) {
        listener = each;
    }

    /** Only inside {@link #write}. */
    public void checkpointIfDue() {
        long cost = weight + (log.bytesChecked() - bytesCheckpointed) / BYTES_PER_EVENT;
        if (!rehearsal && cost >= Math.max(CHECKPOINT_SLACK, size() / 4)) {
            checkpoint();
        }
    }

    /** Only inside {@link #write}. A checkpoint that cannot be written costs time and nothing else. */
    public void checkpoint() {
        log.flush();
        try {
            Checkpoint.write(context.home().log(), log.position(), ledger);
            weight = 0;
            bytesCheckpointed = log.bytesChecked();
        } catch (IOException e) {
            context.reporter()
                    .warn(String.valueOf(Failure.ofFile(
                                    "write", Checkpoint.fileIn(context.home().log()), e)
                            .getMessage()));
        }
    }

    /** After a forget has deleted the checkpoint, so that the next run need not fold the whole log. */
    public void checkpointAfresh() {
        weight = log.position().seq();
        checkpointIfDue();
    }

    private long size() {
        return (long) ledger.messages().all().size() + ledger.facts().all().size();
    }

    /** The keyed form of a text's fingerprint: equal for texts that differ only in case and spacing. */
    public String fingerprint(String text) {
        return log.digests().of(Fingerprints.plain(text));
    }

    /** Whether the text was forgotten and nobody has said it afresh. */
    public boolean bars(String fingerprint) {
        return ledger.forgets().bar(fingerprint).filter(bar -> !bar.saidAgain()).isPresent();
    }

    /** As {@link ForgottenTexts#on}. A home that has forgotten nothing analyses nothing. */
    public Optional<Forgets.Bar> barOn(String text, boolean edited) {
        return ledger.forgets().barsAnything() ? bars().on(text, edited) : Optional.empty();
    }

    /** One for the whole run, so that the reader, the rules and recall analyse a fact once between them. */
    public Analyzer analyzer(WordSettings words) {
        if (analyzer == null || !analyzer.settings().equals(words)) {
            analyzer = new Analyzer(words);
        }
        return analyzer;
    }

    public ForgottenTexts bars() {
        if (bars == null) {
            bars = new ForgottenTexts(ledger, texts(), log.digests()::of);
        }
        return bars;
    }

    /** Null for a text that was forgotten. */
    public @Nullable TextId sealUnlessBarred(Sealer sealer, String text) {
        return barOn(text, false).isPresent() ? null : sealer.seal(text);
    }

    public Ledger ledger() {
        return ledger;
    }

    public Texts texts() {
        return log.texts();
    }

    public WritableLog log() {
        return log;
    }

    /** Whether this is a dry run, which must write and send nothing. */
    public boolean rehearsal() {
        return rehearsal;
    }

    @Override
    public void close() {
        log.close();
    }
}
