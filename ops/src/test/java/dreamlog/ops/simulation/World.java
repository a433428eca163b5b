package dreamlog.ops.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dreamlog.events.SessionEvent.MessageReceived;
import dreamlog.events.TextId;
import dreamlog.events.log.LogReader;
import dreamlog.events.log.Position;
import dreamlog.events.log.WritePoint;
import dreamlog.ops.sample.HermesHome;
import dreamlog.pipeline.home.Config;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.Home;
import dreamlog.pipeline.home.Reporter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** One simulated machine: a Hermes home of real files, with all that we know to be true of it. */
final class World implements AutoCloseable {
    static final String JOB = "0123456789ab";

    final Path scratch;
    final Home home;
    final HermesHome hermes;
    final WallClock clock = new WallClock();
    final Crashes crashes = new Crashes();
    final FickleProvider provider = new FickleProvider();
    final Chats chats;
    final Store store;
    final Outage chatsLocked;
    final Outage storeLocked;
    final SettingsFile settings;
    final Promises promises;
    private final List<String> story = new ArrayList<>();

    World(Path scratch, boolean currentHermes, boolean history) {
        this.scratch = scratch;
        home = new Home(scratch.resolve("home"));
        hermes = new HermesHome(home.root(), currentHermes, history);
        hermes.write("cron/jobs.json", "{\"jobs\": [{\"id\": \"" + JOB + "\", \"script\": \"dream-precheck.py\"}]}");
        chats = new Chats(hermes.sessions(), clock);
        store = new Store(hermes.store(), clock, history);
        chatsLocked = new Outage(hermes.sessions().db());
        storeLocked = new Outage(hermes.store().db());
        settings = new SettingsFile(hermes);
        promises = new Promises(chats, clock);
    }

    Config config() {
        return Config.read(home, Map.of(), Config.Flags.NONE, warning -> {});
    }

    /** For a check, which no crash may strike. */
    Context context() {
        return context(warning -> {}, point -> {});
    }

    /** Nobody waits for a lock, since its holder cannot let go meanwhile. */
    Context context(Reporter reporter, Consumer<WritePoint> watcher) {
        return new Context(home, config(), clock.withZone(ZoneOffset.UTC), reporter, Duration.ZERO, 1, watcher);
    }

    boolean hasLog() {
        return LogReader.existsIn(home.log());
    }

    /** The times of the messages whose words can still be unsealed. */
    Stream<Instant> messagesWithText() {
        Map<TextId, Instant> times = new HashMap<>();
        try (LogReader log = LogReader.open(home.log())) {
            log.read(Position.START, "MessageReceived"::equals, recorded -> {
                if (recorded.event() instanceof MessageReceived message && message.speech() != null) {
                    times.put(message.speech().words(), message.at());
                }
            });
            log.texts().expect(times.keySet());
            times.keySet().removeIf(words -> log.texts().find(words).isEmpty());
        }
        return times.values().stream();
    }

    /** Empty if there is no such file. */
    static String read(Path file) {
        try {
            return Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void note(String what) {
        story.add(clock.instant() + " " + what);
    }

    /** All that has happened, a line each. */
    List<String> story() {
        return story;
    }

    @Override
    public void close() {
        hermes.close();
    }
}
