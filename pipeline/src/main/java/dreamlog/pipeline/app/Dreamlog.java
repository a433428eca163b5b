package dreamlog.pipeline.app;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Change;
import dreamlog.events.JudgeEvent.PairLabelled;
import dreamlog.events.NightEvent.Sources;
import dreamlog.events.Texts;
import dreamlog.events.log.HomeLock;
import dreamlog.pipeline.catchup.CatchUp;
import dreamlog.pipeline.chat.Dream;
import dreamlog.pipeline.chat.WishesToForget;
import dreamlog.pipeline.effects.Effects;
import dreamlog.pipeline.effects.OwnQuestions;
import dreamlog.pipeline.effects.derived.DerivedFiles;
import dreamlog.pipeline.effects.memory.Messenger;
import dreamlog.pipeline.extraction.HandOver;
import dreamlog.pipeline.hermes.Bridge;
import dreamlog.pipeline.hermes.BridgeProcess;
import dreamlog.pipeline.home.Config;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.imports.Import;
import dreamlog.pipeline.imports.ImportUndo;
import dreamlog.pipeline.journal.Command;
import dreamlog.pipeline.journal.Journal;
import dreamlog.pipeline.judge.Judge;
import dreamlog.pipeline.judge.Label;
import dreamlog.pipeline.reader.Backfill;
import dreamlog.pipeline.reader.Model;
import dreamlog.pipeline.reader.ReaderRun;
import dreamlog.pipeline.reader.Stop;
import dreamlog.pipeline.reader.Tidier;
import dreamlog.pipeline.reader.Trial;
import dreamlog.projections.naming.Naming;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.rendering.ListedProposal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The one door to a home. Every front end gives it commands and queries, and gets records back.
 *
 * <pre>
 * a command   take the turn to write, catch up, decide and append; carry out the effects; make the result
 * a query     fold the log, catch up in memory alone, answer
 * </pre>
 *
 * <p>The turn to write is held briefly, and never while a model or Hermes is asked. So whatever runs under it may append, and
 * nothing there may call out.
 */
public final class Dreamlog {
    private final Context context;
    private final @Nullable Bridge given;

    /** It starts the bridge to Hermes when a call needs it, and ends it with that call. */
    public Dreamlog(Context context) {
        this(context, null);
    }

    /** With a bridge that stays the caller's. */
    public Dreamlog(Context context, @Nullable Bridge bridge) {
        this.context = context;
        given = bridge;
    }

    public <R> R run(Command<R> command) {
        return within(false, (journal, bridge) -> carryOut(command, journal, bridge));
    }

    /** The same in memory: nothing is written or sent. */
    public <R> R preview(Command<R> command) {
        return within(true, (journal, bridge) -> carryOut(command, journal, bridge));
    }

    private <R> R carryOut(Command<R> command, Journal journal, Bridge bridge) {
        Supplier<R> result = journal.write(() -> {
            new CatchUp(context, journal).beforeAction();
            return command.act(context, journal);
        });
        Effects.run(context, journal, bridge);
        return journal.write(result);
    }

    /** On the home as it is now. */
    public <R> R ask(Function<Present, R> query) {
        return preview((now, journal) -> () -> query.apply(new Present(context, journal)));
    }

    /** The same, but what the catch-up finds is recorded. */
    public <R> R refresh(Function<Present, R> query) {
        return run((now, journal) -> () -> query.apply(new Present(context, journal)));
    }

    /** On the log as it stands, which is quick. */
    public <R> R askTheLog(Function<Present, R> query) {
        return within(true, (journal, bridge) -> query.apply(new Present(context, journal)));
    }

    /** Reads every source as a night would, in memory. The first query sees the log before that. */
    public <R> R inspect(Consumer<Present> before, BiFunction<Present, Sources, R> query) {
        return within(
                true,
                (journal, bridge) -> journal.write(() -> {
                    before.accept(new Present(context, journal));
                    return query.apply(new Present(context, journal), new CatchUp(context, journal).everything());
                }));
    }

    /** The reply to one {@code /dream} line. One that only looks skips the stores, and writes only which questions it showed. */
    public String chat(Dream dream) {
        if (dream.tidies() && askTheLog(present -> dream.mayTidy(present.ledger(), context.settings()))) {
            boolean failed =
                    tidy(false, context.now().plus(Dream.PATIENCE)).stop().isPresent();
            return run(dream.afterTidying(failed));
        }
        if (!dream.onlyLooks()) {
            return run(dream);
        }
        Optional<Dream.Seen> seen = within(
                true,
                (journal, bridge) -> !journal.ledger().forgets().unfinished().isEmpty()
                        ? Optional.empty()
                        : Optional.of(journal.write(() -> {
                            new CatchUp(context, journal).beforeLooking();
                            return dream.look(context, journal);
                        })));
        seen.filter(found -> !found.questions().isEmpty())
                .ifPresent(found -> append(journal -> journal.noteShown(found.questions(), found.chats())));
        return seen.map(Dream.Seen::reply).orElseGet(() -> run(dream));
    }

    /** The result is passed on while the texts can still be unsealed. */
    public <R> R night(boolean dryRun, Supplier<Judge> judge, BiFunction<NightRun.Result, Texts, R> then) {
        return night(dryRun, judge, null, (result, journal) -> then.apply(result, journal.texts()));
    }

    /**
     * The night's job.
     *
     * @param deadline when the run will be stopped; null if it has all the time it needs
     */
    public Delivered nightJob(Supplier<Judge> judge, @Nullable Instant deadline) {
        return night(
                false,
                judge,
                deadline,
                (result, journal) -> new Delivered(
                        context.settings().writesMemory() ? new Messenger(context, journal).nightly() : "",
                        result.payload()));
    }

    /** What a job prints: a note for people, which may be empty, or work for the agent. */
    public record Delivered(String note, @Nullable ObjectNode payload) {}

    private <R> R night(
            boolean dryRun,
            Supplier<Judge> judge,
            @Nullable Instant deadline,
            BiFunction<NightRun.Result, Journal, R> then) {
        try (HomeLock lock = dryRun ? null : NightRun.lock(context)) {
            return within(dryRun, (journal, bridge) -> {
                NightRun.Result result = new NightRun(context, journal, judge, bridge, deadline).run(true);
                Effects.run(context, journal, bridge, () -> {
                    new WishesToForget(context, journal).ask();
                    new OwnQuestions(context, journal).ask();
                });
                return then.apply(result, journal);
            });
        }
    }

    /** A dry run that always reads afresh, so that its result has its input and findings. */
    public <R> R previewNight(Supplier<Judge> judge, BiFunction<NightRun.Result, Texts, R> then) {
        return within(
                true,
                (journal, bridge) ->
                        then.apply(new NightRun(context, journal, judge, bridge, null).run(false), journal.texts()));
    }

    /** Only output that a job delivers is worth a note. */
    public Sweep.Result sweep(boolean delivered) {
        return Sweep.idle(context)
                ? new Sweep.Result(List.of(), "")
                : within(false, (journal, bridge) -> Sweep.run(context, journal, bridge, delivered));
    }

    /** The next messages for the agent to extract facts from; empty if it is to sleep on. */
    public Optional<ObjectNode> extractionJob() {
        return !HandOver.wanted(context)
                ? Optional.empty()
                : within(
                        false,
                        (journal, bridge) -> journal.write(
                                () -> HandOver.next(context, journal, new CatchUp(context, journal).everything())));
    }

    /** Sends and writes nothing. */
    public Backfill.Estimate estimate(Backfill backfill) {
        return new Dreamlog(backfill.reaching(context), given)
                .within(
                        true,
                        (journal, bridge) -> journal.write(() -> {
                            catchUpFor(backfill, journal);
                            return backfill.estimate(context, journal);
                        }));
    }

    /** It stops at half as much again as the estimate. */
    public ReaderRun.Result backfill(Backfill backfill, Backfill.Estimate accepted) {
        Backfill.checkAllowed(context.settings());
        return new Dreamlog(backfill.reaching(context), given).within(false, (journal, bridge) -> {
            try (HomeLock lock = Backfill.lock(context)) {
                journal.write(() -> catchUpFor(backfill, journal));
                ReaderRun.Result result = backfill.run(context, journal, accepted, bridge);
                Effects.run(context, journal, bridge);
                return result;
            }
        });
    }

    private Sources catchUpFor(Backfill backfill, Journal journal) {
        Sources sources = new CatchUp(context, journal).everything();
        if (backfill.reaching(context)
                        .settings()
                        .reach()
                        .compareTo(context.settings().reach())
                > 0) {
            new CatchUp(backfill.reaching(context), journal).sessions(true);
        }
        return sources;
    }

    /**
     * What came of tidying.
     *
     * @param rewrites those that were carried out just now, and all that wait for an answer
     * @param unopened of a dry run, those that it would have proposed
     */
    public record Tidied(
            List<ListedProposal.OfChange> rewrites, List<Tidier.Rewrite> unopened, int dropped, Optional<Stop> stop) {}

    /** A dry run asks the model too. It records that request, as every one is, and nothing else comes of it. */
    public Tidied tidy(boolean dryRun, @Nullable Instant deadline) {
        return within(false, (journal, bridge) -> {
            int highest = journal.write(() -> {
                new CatchUp(context, journal).beforeAction();
                return journal.ledger().proposals().highestProposal();
            });
            Tidier.Result result = Tidier.now(context, journal, bridge, dryRun, deadline);
            if (!dryRun) {
                Effects.run(context, journal, bridge);
            }
            return journal.write(() -> {
                List<Proposal> waiting = Tidier.waiting(journal.ledger(), context.now());
                Naming naming = new Naming(journal.ledger(), journal.texts(), context.settings());
                return new Tidied(
                        journal.ledger().proposals().changes().stream()
                                .filter(one -> waiting.contains(one)
                                        || (one.number() > highest
                                                && one.terms().kind() == Change.Kind.REWRITE))
                                .map(one -> (ListedProposal.OfChange) ListedProposal.of(
                                        one, one.state(id -> Optional.empty(), context.now()), journal.texts(), naming))
                                .toList(),
                        result.unopened(),
                        result.dropped(),
                        result.stop());
            });
        });
    }

    public Backfill.Undone undoBackfill() {
        try (HomeLock lock = Backfill.lock(context)) {
            return run(Backfill::takeBack);
        }
    }

    /** Sends and writes nothing. */
    public Import.Plan plan(Import files) {
        return preview((now, journal) -> () -> files.plan(context, journal));
    }

    /** It stops at half as much again as the estimate. */
    public Import.Result bringIn(Import files, Import.Accepted accepted) {
        if (accepted.chats()) {
            Backfill.checkAllowed(context.settings());
        }
        return aroundTheReader((journal, bridge) -> files.run(context, journal, accepted, bridge));
    }

    /** Without files, the latest import. */
    public List<ImportUndo.Undone> undoImport(@Nullable Import files) {
        return aroundTheReader((journal, bridge) -> ImportUndo.run(context, journal, files, bridge));
    }

    /** For long work that takes the turn to write as it needs it. */
    private <R> R aroundTheReader(BiFunction<Journal, Bridge, R> work) {
        return within(false, (journal, bridge) -> {
            try (HomeLock lock = Backfill.lock(context)) {
                journal.write(() -> new CatchUp(context, journal).beforeAction());
                R result = work.apply(journal, bridge);
                Effects.run(context, journal, bridge);
                return result;
            }
        });
    }

    /** Only for a made-up home, since the requests go into no log. */
    public Trial trial(Model model) {
        return within(true, (journal, bridge) -> {
            journal.write(() -> new CatchUp(context, journal).everything());
            return Trial.of(context, journal, model);
        });
    }

    /** Each for the judge's request with that sequence number. */
    public void label(Map<Long, Label> byRequest) {
        append(journal -> byRequest.forEach(
                (request, label) -> journal.add(new PairLabelled(request, label.letter(), context.now()))));
    }

    /** Writes every derived file afresh, and returns how many of our sections the diary then has. */
    public int rebuild() {
        return within(false, (journal, bridge) -> journal.write(() -> new DerivedFiles(context, journal).rebuild()));
    }

    /** Finishes a forget that was interrupted, so that its text is never shown again. */
    public void finishForgets() {
        append(journal -> new CatchUp(context, journal).finishForgets());
    }

    public Repair.Outcome repair() {
        return Repair.run(context);
    }

    /** It keeps the log open until it is closed. */
    public Tail tail(Supplier<Config> configuration, Consumer<Tail.Seen> output) {
        return new Tail(context, configuration, output);
    }

    private void append(Consumer<Journal> work) {
        within(
                false,
                (journal, bridge) -> journal.write(() -> {
                    work.accept(journal);
                    return true;
                }));
    }

    private <R> R within(boolean inMemory, BiFunction<Journal, Bridge, R> work) {
        try (Journal journal = inMemory ? Journal.rehearse(context) : Journal.open(context);
                Bridge own = given == null ? new BridgeProcess(context) : null) {
            return work.apply(journal, requireNonNullElse(given, own));
        }
    }
}
