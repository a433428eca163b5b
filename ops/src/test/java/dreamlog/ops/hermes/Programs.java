package dreamlog.ops.hermes;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.ops.Cli;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Runs real programs in an environment of the test's own, so that they find no key, proxy or home of the developer's. */
final class Programs {
    final Map<String, String> environment = new HashMap<>();

    private final Path scratch;

    Programs(Path scratch) {
        this.scratch = scratch;
        environment.put("HOME", scratch.toString());
        environment.put("PATH", System.getenv("PATH"));
        environment.put("JAVA_HOME", System.getProperty("java.home"));
    }

    Cli.Run run(Object... command) {
        try {
            Path out = Files.createTempFile(scratch, "out", ".txt");
            Path err = Files.createTempFile(scratch, "err", ".txt");
            ProcessBuilder builder = new ProcessBuilder(
                            Arrays.stream(command).map(String::valueOf).toList())
                    .directory(scratch.toFile())
                    .redirectOutput(out.toFile())
                    .redirectError(err.toFile());
            builder.environment().clear();
            builder.environment().putAll(environment);
            Process process = builder.start();
            process.getOutputStream().close();
            return new Cli.Run(process.onExit().join().exitValue(), Files.readString(out), Files.readString(err));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Cli.Run succeed(Object... command) {
        Cli.Run run = run(command);
        assertThat(run.exit()).as(run.out() + run.err()).isZero();
        return run;
    }

    /** Returns the archive's {@code bin/dreamlog}. */
    Path unpackInto(Path folder) throws IOException {
        succeed(
                "tar",
                "-xzf",
                System.getProperty("dreamlog.archive"),
                "--strip-components=1",
                "-C",
                Files.createDirectories(folder));
        return folder.resolve("bin/dreamlog");
    }
}
