package dreamlog.ops.setup;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.ops.cli.Judges;
import dreamlog.ops.cli.NowOption;
import dreamlog.ops.cli.Shell;
import dreamlog.ops.health.Check;
import dreamlog.ops.health.Doctor;
import dreamlog.ops.reader.ReadingSample;
import dreamlog.ops.reader.SampleScore;
import dreamlog.pipeline.hermes.Bridge;
import dreamlog.pipeline.hermes.BridgeProcess;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.Home;
import dreamlog.pipeline.reader.Model;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "doctor",
        description = "Check the whole set-up, with a remedy for each problem. Changes nothing, and sends no chat.")
public final class DoctorCommand extends SetUpCommand {
    @Option(
            names = "--sample",
            description = "Also have the reader's model read a short made-up chat with known answers.")
    boolean sample;

    @Mixin
    PythonOption python = new PythonOption();

    @Mixin
    NowOption now = new NowOption();

    public DoctorCommand(Shell shell) {
        super(shell);
    }

    @Override
    boolean on(Home home, ObjectNode result) {
        return showAll(
                home,
                examine(
                        home,
                        now.clock(shell),
                        context -> Stream.concat(
                                        Doctor.examine(context, python.path, Judges.forNight(null, null)).stream(),
                                        sample
                                                ? Check.guarded("reader", () -> readSample(context, result)).stream()
                                                : Stream.<Check>empty())
                                .toList()),
                result);
    }

    private static List<Check> readSample(Context context, ObjectNode result) {
        try (Bridge bridge = new BridgeProcess(context)) {
            SampleScore score = ReadingSample.readBy(Model.of(context, bridge), context);
            result.set("sample", score.json());
            return List.of(Check.of(score.passed() ? Check.Level.OK : Check.Level.PROBLEM, "reader", score.verdict()));
        }
    }
}
