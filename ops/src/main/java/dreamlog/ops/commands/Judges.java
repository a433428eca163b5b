package dreamlog.ops.commands;

import dreamlog.events.NightEvent.NightJudged;
import dreamlog.pipeline.night.Judge;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes the judge, and only when a night asks for one: with the judge off, none of its classes is loaded. */
final class Judges {
    private Judges() {}

    static Supplier<Judge> forNight(@Nullable Instant deadline, @Nullable Path replayFile) {
        // HOOK: return () -> new ModelJudge(deadline, replayFile);
        return () -> (context, journal, input, findings) ->
                new NightJudged(input.opened().night(), List.of(), "providers_off", 0, Map.of());
    }
}
