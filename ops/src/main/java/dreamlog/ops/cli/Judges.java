package dreamlog.ops.cli;

import dreamlog.pipeline.judge.Judge;
import dreamlog.pipeline.judge.ModelJudge;
import java.nio.file.Path;
import java.time.Instant;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes the judge, and only when a night asks for one: with the judge off, only its interface is loaded. */
public final class Judges {
    private Judges() {}

    public static Supplier<Judge> forNight(@Nullable Instant deadline, @Nullable Path replayFile) {
        return () -> new ModelJudge(deadline, replayFile);
    }
}
