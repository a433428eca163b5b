package dreamlog.pipeline.judge;

import dreamlog.events.NightEvent.NightJudged;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.pipeline.judge.providers.Provider;
import dreamlog.pipeline.judge.providers.Providers;
import dreamlog.pipeline.judge.providers.Question;
import dreamlog.pipeline.judge.providers.StandIn;
import dreamlog.projections.beliefs.Findings;
import dreamlog.projections.ledger.NightInput;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The judge that asks the configured providers. A dry run reads only the cache, and a replay only its file. */
public final class ModelJudge implements Judge {
    private final @Nullable Instant deadline;
    private final @Nullable ReplayFile replay;
    private final Function<Context, List<Provider>> providers;
    private final JudgeTimes times;

    /**
     * @param deadline when the whole night must be over
     * @param replayFile recorded answers to use, so that nothing is sent
     */
    public ModelJudge(@Nullable Instant deadline, @Nullable Path replayFile) {
        this(deadline, replayFile, Providers.REAL::of, JudgeTimes.USUAL);
    }

    /** With other providers than the settings name: a {@link StandIn}, or {@link Providers} at a test's addresses. */
    public ModelJudge(
            @Nullable Instant deadline,
            @Nullable Path replayFile,
            Function<Context, List<Provider>> providers,
            JudgeTimes times) {
        this.deadline = deadline;
        this.providers = providers;
        this.times = times;
        replay = replayFile == null ? null : new ReplayFile(replayFile);
    }

    /** A judge for demonstrations, whose labels come from a function. The lists of what may be sent still apply. */
    public static ModelJudge standIn(Function<Question, String> labeller) {
        return new ModelJudge(null, null, context -> List.of(new StandIn(labeller)), JudgeTimes.USUAL);
    }

    @Override
    public NightJudged judge(Context context, Journal journal, NightInput input, Findings findings) {
        JudgeRun run = new JudgeRun(context, journal, input, findings, times.allowed(deadline));
        try {
            run.judge(providers.apply(context), replay, times);
        } catch (RuntimeException e) {
            run.fail(e);
        }
        return run.judgement();
    }
}
