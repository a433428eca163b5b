package dreamlog.ops.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dreamlog.ops.sample.HermesHome;
import dreamlog.ops.sample.SampleBridge;
import dreamlog.pipeline.app.Dreamlog;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.Home;
import dreamlog.pipeline.home.Reporter;
import dreamlog.pipeline.judge.Judge;
import dreamlog.pipeline.judge.ModelJudge;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Plays {@code month.txt} day by day. A stand-in for Hermes's memory tool writes what the nights propose. */
final class DemoMonth {
    static final int DAYS = 30;

    /** The owner's, who speaks first. */
    static final int FIRST_ACCOUNT = 5501;

    private final HermesHome home;
    private final Function<Clock, Context> contextAt;
    private final Reporter reporter;
    private final SampleBridge hermes;
    private final Map<LocalDate, String> notes = new TreeMap<>();
    private final Map<String, String> accounts = new HashMap<>();
    private final Set<String> vetoed = new HashSet<>();

    DemoMonth(HermesHome home, Function<Clock, Context> contextAt, Reporter reporter) {
        this.home = home;
        this.contextAt = contextAt;
        this.reporter = reporter;
        hermes = new SampleBridge(new Home(home.root()));
    }

    /** The last night is that of the given date. Plays only the last {@code nights} of them, and returns their notes. */
    Map<LocalDate, String> play(LocalDate lastDate, int nights) {
        List<String[]> script = script();
        for (int day = 0; day <= DAYS; day++) {
            Instant midnight = lastDate.minusDays(DAYS - day + 1)
                    .atStartOfDay(ZoneOffset.UTC)
                    .toInstant();
            int minute = 0;
            for (String[] line : script) {
                if (Integer.parseInt(line[0]) == day) {
                    act(line[1], line[2], midnight.plus(Duration.ofHours(9)).plusSeconds(60L * 95 * minute++));
                }
            }
            if (day > DAYS - nights) {
                night(midnight.plus(Duration.ofHours(27)));
            }
            reporter.progress("Playing a month", day, DAYS);
        }
        return notes;
    }

    private void act(String who, String what, Instant at) {
        String[] parts = what.split(" >> ", 2);
        switch (who) {
            case "fact" -> home.store().add(what, at);
            case "guess" -> home.store().add(what, "inferred", at);
            case "memory" ->
                home.memory(Stream.concat(hermes.entries("memory").stream(), Stream.of(what))
                        .toList());
            case "veto" -> vetoed.add(what);
            default -> {
                String session = home.sessions()
                        .member(
                                who,
                                accounts.computeIfAbsent(
                                        who, first -> Integer.toString(FIRST_ACCOUNT + accounts.size())));
                home.sessions()
                        .row(
                                session,
                                "user",
                                parts.length == 2 ? "[Replying to: \"" + parts[0] + "\"]\n\n" + parts[1] : what,
                                at);
            }
        }
    }

    private void night(Instant at) {
        Context context = contextAt.apply(Clock.fixed(at, ZoneOffset.UTC));
        Supplier<Judge> judge =
                () -> ModelJudge.standIn(question -> vetoed.contains(question.words()) ? "unrelated" : "confirms");
        String note = new Dreamlog(context, hermes).nightJob(judge, null).note();
        if (!note.isEmpty()) {
            notes.put(LocalDate.ofInstant(at, ZoneOffset.UTC), note);
        }
    }

    private static List<String[]> script() {
        try (InputStream in = requireNonNull(DemoMonth.class.getResourceAsStream("month.txt"))) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .map(line -> line.strip().split(" +", 3))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
