package dreamlog.ops.simulation;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.extension.AnnotatedElementContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.io.TempDirFactory;

/** Puts a temporary folder in memory where there is room. A seed forces hundreds of writes, and on a disk mostly waits. */
final class InMemoryIfPossible implements TempDirFactory {
    private static final Path MEMORY = Path.of("/dev/shm");
    private static final long ROOM_BYTES = 256L << 20;

    @Override
    public Path createTempDirectory(AnnotatedElementContext element, ExtensionContext extension) throws IOException {
        return Files.isWritable(MEMORY) && MEMORY.toFile().getUsableSpace() > ROOM_BYTES
                ? Files.createTempDirectory(MEMORY, "dreamlog")
                : Files.createTempDirectory("dreamlog");
    }
}
