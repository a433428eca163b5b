package dreamlog.ops.setup;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --hermes-python}: for a Hermes that is not in one of the usual places. */
final class PythonOption {
    @Option(
            names = "--hermes-python",
            paramLabel = "FILE",
            order = 840,
            description = "The Python that runs Hermes. Default: the one behind `hermes`.")
    @Nullable
    Path path;
}
