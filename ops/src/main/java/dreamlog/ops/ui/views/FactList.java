package dreamlog.ops.ui.views;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.BadUsage;
import dreamlog.events.TextId;
import dreamlog.ops.ui.live.AssessedNight;
import dreamlog.ops.ui.live.Look;
import dreamlog.pipeline.home.Context;
import dreamlog.projections.deciding.Assessment;
import dreamlog.projections.deciding.Obstacle;
import dreamlog.projections.ledger.Fact;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Settings;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One page of the facts as they are now, with the standing that the last night gave them, best score first. */
public final class FactList {
    private static final int PAGE_SIZE = 50;

    public enum Filter {
        ALL,
        CONFIRMED,
        CONTRADICTED,
        IN_MEMORY,
        /** Ended or merged. Every other filter shows live facts only. */
        PAST;

        public static Filter named(String name) {
            return Arrays.stream(values())
                    .filter(filter -> filter.name().equalsIgnoreCase(name))
                    .findAny()
                    .orElseThrow(() -> new BadUsage("There is no such filter."));
        }

        boolean admits(Row row) {
            boolean live = row.fact().status() == Fact.Status.LIVE;
            return switch (this) {
                case ALL -> live;
                case CONFIRMED -> live && row.days() > 0;
                case CONTRADICTED -> live && row.has(Obstacle.CONTRADICTED);
                case IN_MEMORY -> live && row.has(Obstacle.IN_MEMORY);
                case PAST -> !live;
            };
        }
    }

    private record Row(Fact fact, @Nullable Assessment standing, Set<Obstacle> obstacles) {
        int days() {
            return standing == null ? 0 : standing.support().days();
        }

        double score() {
            return standing == null ? -1 : standing.score().total();
        }

        boolean has(Obstacle obstacle) {
            return obstacles.contains(obstacle);
        }
    }

    private FactList() {}

    /** Pages count from 0, and one beyond the end gives the last. */
    public static JsonNode of(Look look, Context context, String query, Filter filter, int page) {
        Optional<AssessedNight> last = look.lastAssessed();
        SinceTheNight since = new SinceTheNight(look, context);
        List<Fact> held = look.snapshot().facts().values().stream()
                .filter(fact -> fact.status() != Fact.Status.FORGOTTEN)
                .toList();
        List<Row> found = (query.isBlank() ? held : matching(look, context.settings(), query, held))
                .stream()
                        .map(fact -> last.flatMap(night -> night.of(fact))
                                .map(one -> new Row(fact, one, since.obstaclesOf(one)))
                                .orElseGet(() -> new Row(fact, null, Set.of())))
                        .toList();
        List<Row> rows = found.stream()
                .filter(filter::admits)
                .sorted(Comparator.comparingDouble(row -> -row.score()))
                .toList();
        int from = Math.min(page, Math.max(0, rows.size() - 1) / PAGE_SIZE) * PAGE_SIZE;
        ObjectNode json = Json.object()
                .put("total", rows.size())
                .put("page", from / PAGE_SIZE)
                .put("page_size", PAGE_SIZE);
        json.put(
                "min_score",
                look.snapshot()
                        .lastNight()
                        .map(night -> night.decisions().frame().minScore())
                        .orElse(null));
        ObjectNode counts = json.putObject("counts");
        for (Filter each : Filter.values()) {
            counts.put(
                    each.name().toLowerCase(Locale.ROOT),
                    found.stream().filter(each::admits).count());
        }
        return json.set(
                "facts",
                Json.array(rows.subList(from, Math.min(rows.size(), from + PAGE_SIZE)), row -> json(look, row)));
    }

    /** The search of {@code dreamlog facts}, which here also finds a fact by its id, and those that are past or unsafe. */
    private static List<Fact> matching(Look look, Settings settings, String query, List<Fact> facts) {
        Set<TextId> found =
                look.cache().matching(query, facts.stream().map(Fact::text).toList(), look.texts(), settings);
        String ref = query.strip().replaceFirst("^#", "");
        return facts.stream()
                .filter(fact -> fact.ref().equalsIgnoreCase(ref) || found.contains(fact.text()))
                .toList();
    }

    private static JsonNode json(Look look, Row row) {
        Assessment standing = row.standing();
        return Json.about(row.fact().ref())
                .put("content", look.screened(row.fact().text()))
                .put("status", row.fact().status().name().toLowerCase(Locale.ROOT))
                .put("rejected", look.snapshot().rejected(row.fact()))
                .put("learned", row.fact().own())
                .put("private", look.confidential(row.fact()))
                .put("score", standing == null ? null : standing.score().total())
                .put("days", row.days())
                .set(
                        "obstacles",
                        Json.strings(
                                row.obstacles().stream().map(Obstacle::code).toList()));
    }
}
