package dreamlog.ops.judge;

import static java.util.Objects.requireNonNull;

import dreamlog.ops.cli.Shell;
import dreamlog.ops.cli.Terminal;
import dreamlog.pipeline.home.Context;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.report.rendering.Report;
import dreamlog.replay.judge.Sample;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "export",
        description = "Write one judged pair for each fact that has no label yet, without the verdicts.")
final class ExportCommand extends SampleCommand {
    @Parameters(paramLabel = "FILE", description = "Where to write the JSON lines.")
    @Nullable
    Path file;

    ExportCommand(Shell shell) {
        super(shell);
    }

    @Override
    public Integer call() {
        return run(context(), requireNonNull(file), json);
    }

    int run(Context context, Path out, boolean asJson) {
        List<Sample.Item> items = withSample(context, Sample::open);
        context.replaceFile(
                out.toAbsolutePath(),
                items.stream().map(item -> Json.line(item.json()) + "\n").collect(Collectors.joining()));
        if (asJson) {
            terminal.json(Json.object().put("sample", items.size()).put("out", out.toString()));
        } else if (items.isEmpty()) {
            terminal.line(
                    "Every judged fact has a label, so " + out + " is empty. `dreamlog judge score` gives the result.");
        } else {
            terminal.line("Wrote " + Report.counted(items.size(), "pair") + " to " + out
                    + ". Next: `dreamlog judge label " + out + "`.");
            terminal.line(
                    Terminal.Tone.FAINT,
                    "The file holds plain text that `dreamlog forget` cannot reach. Delete it when you are done.");
        }
        return 0;
    }
}
