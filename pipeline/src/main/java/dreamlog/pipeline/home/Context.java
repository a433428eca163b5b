package dreamlog.pipeline.home;

import static java.nio.charset.StandardCharsets.UTF_8;

import dreamlog.events.Failure;
import dreamlog.events.log.PrivateFiles;
import dreamlog.events.log.WritePoint;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * All that a command takes from the outside world, so that a simulation can supply its own.
 *
 * @param patience how long to wait for a database that Hermes has locked
 * @param watcher is told of each step of a write
 */
public record Context(
        Home home,
        Config config,
        Clock clock,
        Reporter reporter,
        Duration patience,
        int threads,
        Consumer<WritePoint> watcher) {
    public static final Duration USUAL_PATIENCE = Duration.ofSeconds(5);

    public Settings settings() {
        return config.settings();
    }

    /** In whole seconds, as reports print it. */
    public Instant now() {
        return clock.instant().truncatedTo(ChronoUnit.SECONDS);
    }

    public Path path(Setting setting) {
        return home.resolve(settings().text(setting));
    }

    public Context with(Config other) {
        return new Context(home, other, clock, reporter, patience, threads, watcher);
    }

    public Context with(Reporter other) {
        return new Context(home, config, clock, other, patience, threads, watcher);
    }

    /** Replaces one of our files, unless it already is just so. */
    public void replaceFile(Path file, String content) {
        byte[] bytes = content.getBytes(UTF_8);
        try {
            if (file.toFile().length() != bytes.length
                    || !Files.exists(file)
                    || !Arrays.equals(Files.readAllBytes(file), bytes)) {
                PrivateFiles.replace(file, bytes);
                watcher.accept(WritePoint.FILE_REPLACED);
            }
        } catch (IOException e) {
            throw Failure.ofFile("write", file, e);
        }
    }
}
