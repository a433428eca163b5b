package dreamlog.ops.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.ops.sample.HermesHome;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.Reporter;
import dreamlog.pipeline.judge.ModelJudge;
import dreamlog.pipeline.night.NightRun;
import dreamlog.projections.rendering.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Plays {@code month.txt} day by day. A stand-in for the agent answers each report and writes what it promotes. */
final class DemoMonth {
    static final int DAYS = 30;

    private final HermesHome home;
    private final Function<Clock, Context> contextAt;
    private final Reporter reporter;
    private final List<String> memory = new ArrayList<>();
    private final Set<String> vetoed = new HashSet<>();

    DemoMonth(HermesHome home, Function<Clock, Context> contextAt, Reporter reporter) {
        this.home = home;
        this.contextAt = contextAt;
        this.reporter = reporter;
    }

    /** The last night is that of the given date. Plays only the last {@code nights} of them. */
    void play(LocalDate lastDate, int nights) {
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
                night(midnight.plus(Duration.ofHours(27)), day < DAYS);
            }
            reporter.progress("Playing a month", day, DAYS);
        }
    }

    private void act(String who, String what, Instant at) {
        String[] parts = what.split(" >> ", 2);
        switch (who) {
            case "fact" -> home.store().add(what, at);
            case "guess" -> home.store().add(what, "inferred", at);
            case "memory" -> remember(what);
            case "veto" -> vetoed.add(what);
            default -> {
                if (parts.length == 2) {
                    home.sessions().reply(who, parts[0], parts[1], at);
                } else {
                    home.sessions().say(who, what, at);
                }
            }
        }
    }

    private void remember(String entry) {
        memory.add(entry);
        home.memory(memory);
    }

    private void night(Instant at, boolean answered) {
        Optional<ObjectNode> payload = NightRun.run(
                contextAt.apply(Clock.fixed(at, ZoneOffset.UTC)),
                false,
                () -> ModelJudge.standIn(question -> vetoed.contains(question.words()) ? "unrelated" : "confirms"),
                (result, texts) -> Optional.ofNullable(result.payload()));
        payload.filter(found -> answered).ifPresent(found -> {
            found.path("promotions")
                    .forEach(item -> remember(item.path("content").asText()));
            found.path("confirm")
                    .forEach(item -> home.store().confirm(item.path("fact_id").asLong(), "cron_demo", at));
            home.sessions()
                    .cronRun(
                            Json.line(found),
                            "Done. " + found.at("/duplicate_pairs/0/proposal").asText(),
                            at.plusSeconds(2));
        });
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
