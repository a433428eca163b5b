package dreamlog.ops.hermes;

import dreamlog.ops.cases.MemoryFilesTest;
import dreamlog.pipeline.hermes.Bridge;
import dreamlog.pipeline.hermes.BridgeProcess;
import dreamlog.pipeline.home.Home;
import dreamlog.projections.rendering.Json;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;

/** The same cases, with each write made by Hermes's own memory tool. */
@Tag("hermes")
@Timeout(300)
class MemoryFilesIT extends MemoryFilesTest {
    @BeforeEach
    void useHermes() {
        home.write(
                BridgeProcess.commandFile(new Home(root)).toString(),
                Json.line(Json.strings(List.of(
                        RealHermes.PYTHON.toString(),
                        Path.of("src/test/resources/dreamlog/ops/hermes/drive.py")
                                .toAbsolutePath()
                                .toString(),
                        "bridge",
                        Path.of("plugin").toAbsolutePath().toString()))));
    }

    @Override
    protected Bridge bridge() {
        return new BridgeProcess(cli.context(cli.now, point -> {}));
    }
}
