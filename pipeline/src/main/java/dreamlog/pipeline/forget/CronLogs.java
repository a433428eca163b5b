package dreamlog.pipeline.forget;

import static java.util.Objects.requireNonNull;

import dreamlog.events.Failure;
import dreamlog.pipeline.home.CronJobs;
import dreamlog.pipeline.home.Delivery;
import dreamlog.pipeline.home.Home;
import dreamlog.pipeline.home.TextFiles;
import dreamlog.projections.report.rendering.AgentPayload;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Hermes saves each run of our jobs with its whole prompt or note. */
final class CronLogs {
    private static final Set<String> GATES = Set.of(Delivery.NIGHT, Delivery.EXTRACT, Delivery.SWEEP);
    private static final int MAX_BYTES = 64 << 20;

    private CronLogs() {}

    static Set<String> ourJobs(Home home) {
        return CronJobs.read(home).stream()
                .filter(job -> GATES.contains(CronJobs.scriptOf(job)))
                .map(job -> job.path("id").asText())
                .collect(Collectors.toSet());
    }

    /** Of every job. */
    static List<Path> all(Home home) {
        Path output = home.root().resolve("cron/output");
        if (!Files.isDirectory(output)) {
            return List.of();
        }
        try (Stream<Path> tree = Files.walk(output, 2)) {
            return tree.filter(Files::isRegularFile).toList();
        } catch (IOException e) {
            throw Failure.ofFile("list", output, e);
        } catch (UncheckedIOException e) {
            throw Failure.ofFile("list", output, requireNonNull(e.getCause()));
        }
    }

    /** Also of a job that was since removed. */
    static boolean isOurs(Path log, Set<String> jobs) {
        return jobs.contains(String.valueOf(requireNonNull(log.getParent()).getFileName()))
                || read(log).contains(AgentPayload.NOTE);
    }

    static String read(Path log) {
        return TextFiles.readRoughly(log, MAX_BYTES).orElse("");
    }
}
