package dreamlog.ops.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.ops.Cli;
import dreamlog.pipeline.app.Dreamlog;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.judge.ModelJudge;
import dreamlog.projections.rendering.Json;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Neither the number of threads nor the budget for caches may change a byte. */
class ThreadsTest {
    @TempDir
    Path folder;

    private String report(Context base, int threads) {
        Context context = new Context(
                base.home(), base.config(), base.clock(), base.reporter(), base.patience(), threads, base.watcher());
        return new Dreamlog(context)
                .night(
                        true,
                        () -> new ModelJudge(null, null),
                        (result, texts) -> Json.line(result.report()) + result.found());
    }

    @Test
    void oneThreadAndTwoAndLittleMemoryGiveTheSameBytes() {
        try (BenchHome home = new BenchHome(folder)) {
            home.grow(new Shape(1500, 1500, 60, 3, 0.3));
            Cli cli = new Cli(folder);
            String usual = report(cli.context(home.now(), point -> {}), 1);

            assertThat(usual).contains("Mention[", "Alike[", "Recurring[");
            assertThat(report(cli.context(home.now(), point -> {}), 2).equals(usual))
                    .isTrue();
            home.files.configure("\"corroboration\": {\"memory_mb\": 1}");
            assertThat(report(cli.context(home.now(), point -> {}), 2).equals(usual))
                    .isTrue();
        }
    }

    @Test
    void anAuditThatReusesEachNightsReadingFindsWhatTheNightsFound() {
        try (BenchHome home = new BenchHome(folder)) {
            home.grow(Shape.FAMILY.times(0.2));
            IntStream.range(0, 12).forEach(day -> home.grow(Shape.DAY).playNight());

            assertThat(new Cli(folder).json("audit").findValuesAsText("status"))
                    .hasSize(12)
                    .containsOnly("verified");
        }
    }
}
