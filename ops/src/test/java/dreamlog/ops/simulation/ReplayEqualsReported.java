package dreamlog.ops.simulation;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.EventJson;
import dreamlog.events.log.Position;
import dreamlog.pipeline.app.NightRun;
import dreamlog.projections.ledger.Night;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.rendering.Quoter;
import dreamlog.projections.report.rendering.Report;
import dreamlog.replay.audit.Audit;
import dreamlog.replay.past.Past;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Every night replays to the report that it gave, byte for byte unless text was erased since, and passes the audit. */
final class ReplayEqualsReported implements Invariant {
    private final World world;
    private final NavigableMap<Integer, JsonNode> reported = new TreeMap<>();
    private int lastBeforeRepair;

    ReplayEqualsReported(World world) {
        this.world = world;
    }

    @Override
    public void afterNight(NightRun.Result night, boolean disturbed) {
        int number = night.night().number();
        assertThat(night.repeated() || !reported.containsKey(number))
                .as("night %d is a new number", number)
                .isTrue();
        reported.putIfAbsent(number, night.report());
    }

    @Override
    public void afterRepair(int lastNight) {
        try (Past past = new Past(world.home)) {
            reported.keySet()
                    .retainAll(past.nights().stream().map(Night::number).toList());
        }
        lastBeforeRepair = lastNight;
    }

    @Override
    public void inDepth() {
        try (Past past = new Past(world.home)) {
            int lastBeforeLoss = Math.max(lastBeforeRepair, lastBeforePurge(past));
            Map<Integer, JsonNode> replayed = past.nights().stream()
                    .collect(Collectors.toMap(Night::number, night -> Report.asDecided(night, past.texts())));
            assertThat(replayed.keySet()).as("the nights in the log").containsAll(reported.keySet());
            reported.forEach((number, report) -> {
                JsonNode replay = requireNonNull(replayed.get(number));
                if (number > lastBeforeLoss) {
                    assertThat(Json.pretty(replay))
                            .as("the replay of night %d", number)
                            .isEqualTo(Json.pretty(report));
                } else {
                    assertSameButWithheld("the replay of night " + number, report, replay);
                }
            });
        }
        Audit.Outcome audit = Audit.of(world.home, null, 1, warning -> {});
        assertThat(audit.damage()).as("the damage that an audit finds").isNull();
        assertThat(audit.mismatches()).as("the nights that fail an audit").isEmpty();
    }

    /** A forget that a crash held up destroys its keys later than it names them, so its end counts too. */
    private static int lastBeforePurge(Past past) {
        List<String> types = new ArrayList<>();
        past.log()
                .read(
                        Position.START,
                        Set.of("Purged", "ForgetFinished", "NightClosed")::contains,
                        recorded -> types.add(EventJson.typeOf(recorded.event())));
        int purge = Math.max(types.lastIndexOf("Purged"), types.lastIndexOf("ForgetFinished"));
        return Collections.frequency(types.subList(0, purge + 1), "NightClosed");
    }

    private static void assertSameButWithheld(String place, JsonNode report, JsonNode replay) {
        if (report.isObject()) {
            boolean entryWithheld = replay.path("entry").asText().equals(Quoter.WITHHELD);
            // An entry that is gone cannot be edited, so the keys that say how are gone with it.
            report.propertyStream()
                    .filter(member -> !entryWithheld || replay.has(member.getKey()))
                    .forEach(member -> assertSameButWithheld(
                            place + "/" + member.getKey(), member.getValue(), replay.path(member.getKey())));
        } else if (report.isArray()) {
            assertThat(replay.size()).as("the length of %s", place).isEqualTo(report.size());
            IntStream.range(0, report.size())
                    .forEach(i -> assertSameButWithheld(place + "/" + i, report.get(i), replay.get(i)));
        } else if (!report.isTextual() || !replay.asText().contains(Quoter.WITHHELD)) {
            assertThat(replay.toString()).as(place).isEqualTo(report.toString());
        }
    }
}
