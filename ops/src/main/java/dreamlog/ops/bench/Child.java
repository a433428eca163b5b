package dreamlog.ops.bench;

import dreamlog.events.BadUsage;
import dreamlog.events.Failure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Dreamlog as a process of its own, started as cron would start it. Its memory can be read only on Linux. */
final class Child implements AutoCloseable {
    private static final long LOOK_EVERY_MS = 10;

    final Process process;

    private final long started = System.nanoTime();

    /** The wall time and the peak resident memory of a process; 0 MB where that is unknown. */
    record Cost(double seconds, long megabytes) {}

    private Child(ProcessBuilder builder) throws IOException {
        process = builder.start();
    }

    static Child start(Path home, ProcessBuilder.Redirect output, String... arguments) throws IOException {
        return new Child(builder(home, output, arguments));
    }

    private static ProcessBuilder builder(Path home, ProcessBuilder.Redirect output, String... arguments) {
        String script = System.getProperty("dreamlog.script");
        if (script == null) {
            throw new BadUsage("The benchmark starts Dreamlog through its script. Run it as `dreamlog bench`.");
        }
        List<String> command = new ArrayList<>(List.of("sh", script));
        command.addAll(List.of(arguments));
        command.addAll(List.of("--home", home.toString()));
        return new ProcessBuilder(command).redirectOutput(output).redirectError(ProcessBuilder.Redirect.DISCARD);
    }

    static Cost run(Path home, String... arguments) throws IOException, InterruptedException {
        return run("", home, arguments);
    }

    static Cost run(String javaOptions, Path home, String... arguments) throws IOException, InterruptedException {
        ProcessBuilder builder = builder(home, ProcessBuilder.Redirect.DISCARD, arguments);
        builder.environment().merge("DREAMLOG_JAVA_OPTS", javaOptions, (given, own) -> given + " " + own);
        try (Child child = new Child(builder)) {
            long peak = 0;
            while (!child.process.waitFor(LOOK_EVERY_MS, TimeUnit.MILLISECONDS)) {
                peak = Math.max(peak, child.megabytes("VmHWM"));
            }
            if (child.process.exitValue() != 0) {
                throw new Failure("`dreamlog " + arguments[0]
                        + "` failed on the benchmark's home. Check the free space and memory.");
            }
            return new Cost((System.nanoTime() - child.started) / 1e9, peak);
        }
    }

    long megabytes(String field) {
        try (Stream<String> lines = Files.lines(Path.of("/proc", Long.toString(process.pid()), "status"))) {
            return lines.filter(line -> line.startsWith(field + ":"))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024)
                    .sum();
        } catch (IOException | UncheckedIOException e) {
            return 0;
        }
    }

    Duration processorTime() {
        return process.info().totalCpuDuration().orElse(Duration.ZERO);
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
