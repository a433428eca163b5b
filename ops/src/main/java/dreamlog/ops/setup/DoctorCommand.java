package dreamlog.ops.setup;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.ops.cli.Judges;
import dreamlog.ops.cli.NowOption;
import dreamlog.ops.cli.Shell;
import dreamlog.ops.health.Doctor;
import dreamlog.pipeline.home.Home;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "doctor",
        description = "Check the whole set-up, with a remedy for each problem. Changes and sends nothing.")
public final class DoctorCommand extends SetUpCommand {
    @Mixin
    PythonOption python = new PythonOption();

    @Mixin
    NowOption now = new NowOption();

    public DoctorCommand(Shell shell) {
        super(shell);
    }

    @Override
    boolean on(Home home, ObjectNode result) {
        return show(
                examine(
                        home,
                        now.clock(shell),
                        context -> Doctor.examine(context, python.path, Judges.forNight(null, null))),
                any -> true,
                result);
    }
}
