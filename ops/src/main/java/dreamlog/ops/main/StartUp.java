package dreamlog.ops.main;

import dreamlog.events.EventJson;
import dreamlog.events.FactEvent;
import dreamlog.events.NightEvent;
import dreamlog.events.SessionEvent;
import dreamlog.events.log.PrivateFiles;
import dreamlog.ops.cli.Shell;
import dreamlog.pipeline.models.Wire;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.WordSettings;
import dreamlog.projections.screen.Screen;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.Stream;
import org.sqlite.util.LibraryLoaderUtil;

/** Work that shortens every later start. The start script names a folder for it beside the program. */
final class StartUp {
    private StartUp() {}

    static void prepare(List<String> arguments) {
        if (Stream.of("night", "why", "forget").anyMatch(arguments::contains)) {
            ForkJoinPool.commonPool().execute(StartUp::loadAhead);
        }
        useUnpackedSqlite();
    }

    /** What every night needs is loaded on the other core, while this one reads the arguments and the settings. */
    private static void loadAhead() {
        List.of(
                        SessionEvent.MessageReceived.class,
                        FactEvent.FactVersionRecorded.class,
                        NightEvent.FindingsRecorded.class,
                        NightEvent.NightClosed.class)
                .forEach(type -> {
                    EventJson.mapper().readerFor(type);
                    EventJson.mapper().writerFor(type);
                });
        Screen.hazardOf("a");
        new Analyzer(WordSettings.DEFAULT).tokens("a");
    }

    /** Left alone, the driver unpacks SQLite on every start, and fails where the temporary folder allows no programs. */
    private static void useUnpackedSqlite() {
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

    /** Runs the usual commands on a short demo in this folder, so that the start script learns which classes they load. */
    static int train(String folder) {
        Shell shell = Shell.system();
        Wire.loadClasses();
        int exit = Main.run(shell, "demo", folder);
        for (String command : List.of(
                "night --dry-run",
                "night --json --now 2100-01-01",
                "gate night --now 2100-01-02",
                "gate extract",
                "gate sweep",
                "gate sweep",
                "replay last",
                "why 1",
                "chat why #1",
                "chat why tea",
                "tail --once",
                "forget 4 --yes")) {
            exit |= Main.run(
                    shell,
                    Stream.concat(Stream.of(command.split(" ", -1)), Stream.of("--home", folder))
                            .toArray(String[]::new));
        }
        return exit;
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
