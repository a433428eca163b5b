package dreamlog.ops.bench;

import dreamlog.events.BadUsage;
import dreamlog.events.log.PrivateFiles;
import dreamlog.ops.cli.HomeCommand;
import dreamlog.ops.cli.Shell;
import dreamlog.projections.beliefs.Score;
import dreamlog.projections.rendering.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "bench",
        description = "Measure whole processes on made-up homes in a temporary folder. Your own home is not touched.",
        footerHeading = "%nWorkloads:%n",
        footer = {
            "  family   60 facts, 1,500 short messages",
            "  heavy    190 facts, 1,600 messages with 17 MiB of pastes",
            "  store    50,000 facts that look alike",
            "  years    2,000 facts, a million messages over five years",
            "  recall   what a turn waits for with over 20,000 learned facts (needs python3)",
            "  tail     how soon a message is in the log, and the cost of idling (3 minutes)",
            "  year     a family's log after 365 nights: its size and its audit",
            "  aged     the same after five years of nights (several minutes)",
            "  learned  a year with the reader, which learns about 5,000 facts (several minutes)",
            "  export   reading a ChatGPT export of 1 GB under a heap of 256 MB",
            "  import   importing all of it under that heap, and the undo (several minutes)",
            "  million  a forget with a million messages in the log (several minutes)"
        })
public final class BenchCommand extends HomeCommand {
    @Parameters(paramLabel = "WORKLOAD", description = "Default: family heavy store years.")
    List<Workload> workloads = List.of(Workload.FAMILY, Workload.HEAVY, Workload.STORE, Workload.YEARS);

    @Option(names = "--scale", paramLabel = "N", description = "Multiply the numbers of facts and messages.")
    double scale = 1;

    enum Workload {
        FAMILY,
        HEAVY,
        STORE,
        YEARS,
        RECALL,
        TAIL,
        YEAR,
        AGED,
        LEARNED,
        EXPORT,
        IMPORT,
        MILLION
    }

    public BenchCommand(Shell shell) {
        super(shell);
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (!(scale >= 0.5 && scale <= 100)) {
            throw new BadUsage("--scale must be from 0.5 to 100.");
        }
        for (Workload workload : workloads) {
            String name = workload.name().toLowerCase(Locale.ROOT);
            Path folder = Files.createTempDirectory("dreamlog-bench-");
            try (BenchHome home = new BenchHome(folder)) {
                measure(workload, home, (what, value, unit) -> print(name, what, value, unit));
            } finally {
                PrivateFiles.deleteTree(folder);
            }
        }
        return 0;
    }

    private void measure(Workload workload, BenchHome home, Figures figures) throws IOException, InterruptedException {
        NightBench bench = new NightBench(home, figures);
        switch (workload) {
            case FAMILY -> bench.nights(Shape.FAMILY.times(scale));
            case HEAVY -> bench.nights(Shape.HEAVY.times(scale));
            case STORE -> bench.nights(Shape.STORE.times(scale));
            case YEARS -> bench.nights(Shape.YEARS.times(scale));
            case RECALL -> new RecallBench(home, figures).run((int) (20_500 * scale));
            case TAIL -> new TailBench(home, figures).run();
            case YEAR -> bench.history(365);
            case AGED -> bench.history(Shape.YEARS.days());
            case LEARNED -> bench.readersYear((int) (14 * scale));
            case EXPORT -> new ImportBench(home, figures).dryRuns((int) (20_000 * scale));
            case IMPORT -> new ImportBench(home, figures).whole((int) (20_000 * scale));
            case MILLION -> bench.fullLog(Shape.YEARS.times(scale));
        }
    }

    private void print(String workload, String what, double value, String unit) {
        if (json) {
            terminal.jsonLine(Json.object()
                    .put("workload", workload)
                    .put("what", what)
                    .put("value", Score.rounded(value))
                    .put("unit", unit));
        } else {
            terminal.line(String.format(Locale.ROOT, "%-8s %-42s %8.2f %s", workload, what, value, unit));
        }
        shell.out().flush();
    }
}
