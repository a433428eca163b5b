package dreamlog.ops.hermes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;

import dreamlog.ops.Cli;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What current Hermes does differently, tested under any Hermes. */
@Tag("hermes")
class NewerShapesIT {
    @TempDir
    Path scratch;

    @Test
    void thePluginTakesEachShape() throws IOException {
        try (RealHermes hermes = new RealHermes(scratch)) {
            Cli.Run run = hermes.programs.succeed(
                    RealHermes.PYTHON,
                    "-B",
                    Path.of("src/test/resources/dreamlog/ops/hermes/newer_shapes.py")
                            .toAbsolutePath(),
                    Path.of("").toAbsolutePath());

            assertThat(run.err()).containsPattern("Ran [1-9]\\d* tests");
        }
    }

    @Test
    void hermesFindsThePluginValid() throws IOException {
        try (RealHermes hermes = new RealHermes(scratch)) {
            Path command = RealHermes.BIN.resolve("hermes");
            assumeThat(hermes.programs.succeed(command, "plugins", "--help").out())
                    .contains("validate");
            hermes.programs.succeed(hermes.programs.unpackInto(scratch.resolve("download")), "install");

            Cli.Run run = hermes.programs.run(command, "plugins", "validate", hermes.home.resolve("plugins/dreamlog"));

            assertThat(run.exit()).as(run.out() + run.err()).isZero();
        }
    }
}
