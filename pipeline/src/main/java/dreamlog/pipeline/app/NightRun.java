package dreamlog.pipeline.app;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Decisions;
import dreamlog.events.Failure;
import dreamlog.events.Finding;
import dreamlog.events.NightEvent.NightClosed;
import dreamlog.events.NightEvent.NightJudged;
import dreamlog.events.NightEvent.NightOpened;
import dreamlog.events.NightEvent.Sources;
import dreamlog.events.log.HomeLock;
import dreamlog.pipeline.catchup.CatchUp;
import dreamlog.pipeline.effects.Effects;
import dreamlog.pipeline.effects.derived.DerivedFiles;
import dreamlog.pipeline.hermes.Bridge;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.Delivery;
import dreamlog.pipeline.journal.Journal;
import dreamlog.pipeline.judge.Judge;
import dreamlog.pipeline.reader.ReaderRun;
import dreamlog.pipeline.reader.Tidier;
import dreamlog.pipeline.sources.facts.OwnFacts;
import dreamlog.projections.beliefs.Findings;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.ledger.Night;
import dreamlog.projections.ledger.NightInput;
import dreamlog.projections.ledger.Reported;
import dreamlog.projections.reading.rules.RuleReader;
import dreamlog.projections.report.deciding.Decider;
import dreamlog.projections.report.rendering.AgentPayload;
import dreamlog.projections.report.rendering.Report;
import dreamlog.projections.settings.Setting;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One night: catch up, let the reader read, pin the input, read, judge, decide, record, write the files. */
public final class NightRun {
    private final Context context;
    private final Journal journal;
    private final Supplier<Judge> judge;
    private final Bridge bridge;
    private @Nullable Sources caughtUp;
    private List<String> caughtUpWith = List.of();
    private final @Nullable Instant deadline;

    /**
     * A night with its report.
     *
     * @param payload what to hand the agent; null if it has no work or has already answered
     * @param input what it read; null, and nothing found, for a repeated night
     */
    public record Result(
            Night night,
            ObjectNode report,
            @Nullable ObjectNode payload,
            @Nullable NightInput input,
            Set<Finding> found) {
        /** Whether nothing was new, so that this is the night already recorded for the date. */
        public boolean repeated() {
            return input == null;
        }
    }

    /** Another process is running the night. */
    public static final class AlreadyRunning extends Failure {
        private static final long serialVersionUID = 1L;

        AlreadyRunning() {
            super(
                    "Another night is running on this home, so this one stopped. `dreamlog replay last` shows its result when it ends.");
        }
    }

    NightRun(Context context, Journal journal, Supplier<Judge> judge, Bridge bridge, @Nullable Instant deadline) {
        this.context = context;
        this.journal = journal;
        this.judge = judge;
        this.bridge = bridge;
        this.deadline = deadline;
    }

    /** Admits one night at a time. */
    static HomeLock lock(Context context) {
        return HomeLock.tryFor(context.home().log().resolve("night.lock")).orElseThrow(AlreadyRunning::new);
    }

    Result run(boolean mayRepeat) {
        Ledger ledger = journal.ledger();
        if (!context.settings().text(Setting.READER_MODE).equals("off")
                && context.settings().privacyProblem().isEmpty()
                && !journal.rehearsal()) {
            journal.write(this::catchUp);
            ReaderRun.forNight(context, journal, bridge, deadline);
            Tidier.forNight(context, journal, bridge, deadline);
        }
        Optional<NightInput> opened = journal.write(() -> open(mayRepeat));
        if (opened.isEmpty()) {
            return journal.write(() -> publish(null, Set.of()));
        }
        NightInput input = opened.get();
        context.reporter().progress("Reading", 0, 1);
        Set<Finding> found = RuleReader.read(input, journal.texts(), context.threads(), journal::analyzer);
        context.reporter().progress("Reading", 1, 1);
        Findings findings = new Findings(found);
        NightJudged judged = input.settings().text(Setting.JUDGE_MODE).equals("off")
                ? null
                : judge.get().judge(context, journal, input, findings);
        Decisions decisions = Decider.decide(input, findings, judged);
        int night = input.opened().night();
        Optional<Result> closed = journal.write(() -> {
            if (journal.log().highestProposal() != input.opened().highestProposal()) {
                return Optional.empty();
            }
            decisions.questions().forEach(question -> journal.log().reserveProposals(question.number()));
            decisions.planned().changes().forEach(change -> journal.log().reserveProposals(change.number()));
            if (judged != null) {
                journal.add(judged);
            }
            journal.add(ledger.nights().changesTo(night, found));
            journal.add(new NightClosed(night, decisions));

            return Optional.of(publish(input, found));
        });
        // A person's request has taken a D-number meanwhile, which tonight's proposals would give out again.
        return closed.orElseGet(() -> run(false));
    }

    /** After the reader, the home is read again only if it has changed meanwhile. */
    private Sources catchUp() {
        List<String> state = Stream.of(Watched.SESSIONS, Watched.MEMORY, Watched.FACTS)
                .map(source -> source.stateIn(context, journal.ledger()))
                .toList();
        Sources sources = caughtUp;
        if (sources == null
                || !state.equals(caughtUpWith)
                || sources.sessions().failed()
                || sources.facts().failed()
                || !journal.ledger().forgets().unfinished().isEmpty()) {
            sources = new CatchUp(context, journal).beforeReading();
            caughtUp = sources;
            caughtUpWith = state;
        }
        Effects.requests(context, journal);
        return sources;
    }

    /** Empty if tonight's night has run and nothing is new. */
    private Optional<NightInput> open(boolean mayRepeat) {
        Ledger ledger = journal.ledger();
        Sources sources = catchUp();
        new OwnFacts(context, journal).endOutdated();
        Instant now = context.now();
        if (ledger.nights()
                .last()
                .filter(last -> mayRepeat && stands(last, sources, now))
                .isPresent()) {
            return Optional.empty();
        }
        ledger.nights()
                .last()
                .filter(last -> last.opened().at().isAfter(now.plus(Reported.CLOCK_PLAY)))
                .ifPresent(last -> context.reporter()
                        .warn("The last night ran on " + last.date() + ", which is still to come. Check the clock."));
        // A crash may have kept the last night out of the diary, and tonight would hide that.
        new DerivedFiles(context, journal).publishDiary();
        journal.checkpointIfDue();
        NightOpened opened = new NightOpened(
                ledger.nights().nextNumber(),
                now,
                context.settings().zone().getId(),
                Decider.RULES,
                journal.log().highestProposal(),
                sources);
        journal.add(opened);
        return Optional.of(NightInput.of(ledger, opened));
    }

    private boolean stands(Night last, Sources sources, Instant now) {
        Sources before = last.opened().sources();
        Instant then = last.opened().at();
        return last.date().equals(LocalDate.ofInstant(now, context.settings().zone()))
                && !journal.ledger().nights().inputSinceLast()
                && last.opened().rules() == Decider.RULES
                && before.sessions() == sources.sessions()
                && before.facts() == sources.facts()
                && before.stores().equals(sources.stores())
                && journal.ledger().messages().all().stream()
                        .noneMatch(message -> message.at().isAfter(then.plusSeconds(1))
                                && !message.at().isAfter(now));
    }

    private Result publish(@Nullable NightInput input, Set<Finding> found) {
        // Another process may have been stopped in mid-forget while this one was reading.
        new CatchUp(context, journal).finishForgets();
        new DerivedFiles(context, journal).publish();
        Night night = journal.ledger().nights().last().orElseThrow();
        boolean owed = journal.ledger().reported().unacknowledged().stream()
                .anyMatch(report -> report.night() == night.number());
        return new Result(
                night,
                Report.asDecided(night, journal.texts()),
                owed && !context.settings().writesMemory() ? payload(night) : null,
                input,
                found);
    }

    private @Nullable ObjectNode payload(Night night) {
        Delivery delivery = new Delivery(context, Delivery.NIGHT);
        Ledger ledger = journal.ledger();
        Optional<ObjectNode> payload =
                AgentPayload.of(night, journal.texts(), ledger, delivery.visibility(ledger), context.settings());
        List<String> asked = payload.map(found -> found.path("duplicate_pairs").findValuesAsText("proposal"))
                .orElse(List.of());
        journal.noteShown(
                ledger.proposals().merges().stream()
                        .filter(merge -> asked.contains(merge.name()))
                        .toList(),
                delivery.chats());
        return payload.orElse(null);
    }
}
