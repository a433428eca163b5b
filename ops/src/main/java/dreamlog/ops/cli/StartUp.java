package dreamlog.ops.cli;

import dreamlog.events.log.PrivateFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.sqlite.util.LibraryLoaderUtil;

/** Work that shortens every later start. The start script names a folder for it beside the program. */
final class StartUp {
    private StartUp() {}

    /** Left alone, the driver unpacks SQLite on every start, and fails where the temporary folder allows no programs. */
    static void prepare() {
        String folder = System.getProperty("dreamlog.cache", "");
        if (folder.isEmpty()) {
            return;
        }
        Path library = Path.of(folder, System.mapLibraryName("sqlitejdbc"));
        if (Boolean.getBoolean("dreamlog.training")) {
            unpack(library);
        }
        if (Files.exists(library)) {
            System.setProperty("org.sqlite.lib.path", folder);
            System.setProperty("org.sqlite.lib.name", String.valueOf(library.getFileName()));
        }
    }

    private static void unpack(Path library) {
        String resource = LibraryLoaderUtil.getNativeLibResourcePath() + "/" + LibraryLoaderUtil.getNativeLibName();
        try (InputStream packed = LibraryLoaderUtil.class.getResourceAsStream(resource)) {
            if (packed != null) {
                PrivateFiles.replace(library, packed.readAllBytes());
            }
        } catch (IOException e) {
            // The driver then unpacks its own copy, as it would without us.
        }
    }
}
