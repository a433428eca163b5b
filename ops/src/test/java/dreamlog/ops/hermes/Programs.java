package dreamlog.ops.hermes;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.ops.Cli;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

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
            Process process = builder(command)
                    .redirectOutput(out.toFile())
                    .redirectError(err.toFile())
                    .start();
            process.getOutputStream().close();
            return new Cli.Run(process.onExit().join().exitValue(), Files.readString(out), Files.readString(err));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    ProcessBuilder builder(Object... command) {
        ProcessBuilder builder =
                new ProcessBuilder(Arrays.stream(command).map(String::valueOf).toList()).directory(scratch.toFile());
        builder.environment().clear();
        builder.environment().putAll(environment);
        return builder;
    }

    Cli.Run succeed(Object... command) {
        Cli.Run run = run(command);
        assertThat(run.exit()).as(run.out() + run.err()).isZero();
        return run;
    }

    /** Leaves every other command of the PATH in reach. */
    void hideJava() throws IOException {
        Path commands = Files.createDirectory(scratch.resolve("commands"));
        for (String folder : String.valueOf(environment.get("PATH")).split(":", -1)) {
            for (File command : Objects.requireNonNullElse(new File(folder).listFiles(), new File[0])) {
                Path link = commands.resolve(command.getName());
                if (!command.getName().startsWith("java") && !Files.isSymbolicLink(link)) {
                    Files.createSymbolicLink(link, command.toPath());
                }
            }
        }
        environment.put("PATH", commands.toString());
        environment.remove("JAVA_HOME");
        assertThat(run("/bin/sh", "-c", "command -v java").exit()).isNotZero();
    }

    /** Maven needs the developer's own settings to find its repository. */
    Programs forBuilding() {
        Programs building = new Programs(scratch);
        building.environment.putAll(System.getenv());
        return building;
    }

    /** The plain archive, or the one that carries a runtime. */
    Path archive(boolean withRuntime) {
        String suffix = withRuntime ? "-linux-" + succeed("uname", "-m").out().strip() : "";
        return Path.of(System.getProperty("dreamlog.archive").replace(".tar.gz", suffix + ".tar.gz"));
    }

    /** Returns the plain archive's {@code bin/dreamlog}. */
    Path unpackInto(Path folder) throws IOException {
        return unpack(archive(false), folder);
    }

    Path unpack(Path archive, Path folder) throws IOException {
        succeed("tar", "-xzf", archive, "--strip-components=1", "-C", Files.createDirectories(folder));
        return folder.resolve("bin/dreamlog");
    }
}
