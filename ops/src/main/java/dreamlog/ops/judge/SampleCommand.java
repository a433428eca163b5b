package dreamlog.ops.judge;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dreamlog.events.BadUsage;
import dreamlog.ops.cli.HomeCommand;
import dreamlog.ops.cli.Shell;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.TextFiles;
import dreamlog.projections.settings.Settings;
import dreamlog.replay.judge.Sample;
import dreamlog.replay.past.Past;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** A command that works on the blind sample. */
abstract class SampleCommand extends HomeCommand {
    private static final int MAX_FILE_BYTES = 64 * TextFiles.MIB;

    SampleCommand(Shell shell) {
        super(shell);
    }

    <T> T withSample(Context context, Function<Sample, T> work) {
        namedHome = context.home().root();
        try (Past past = past()) {
            return work.apply(new Sample(past.log(), context.now()));
        }
    }

    /** One value for each line that is not blank; a missing node for a line that is not JSON. */
    static List<JsonNode> lines(Path file) {
        String text = TextFiles.read(file, MAX_FILE_BYTES)
                .orElseThrow(() ->
                        new BadUsage("There is no file " + file + ". `dreamlog judge export FILE` writes a sample."));
        return text.lines()
                .filter(line -> !line.isBlank())
                .map(line -> Settings.json(line).orElse(MissingNode.getInstance()))
                .toList();
    }
}
