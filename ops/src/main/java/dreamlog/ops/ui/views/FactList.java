package dreamlog.ops.ui.views;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.BadUsage;
import dreamlog.ops.ui.live.AssessedNight;
import dreamlog.ops.ui.live.Look;
import dreamlog.projections.deciding.Assessment;
import dreamlog.projections.deciding.Obstacle;
import dreamlog.projections.ledger.Fact;
import dreamlog.projections.rendering.Json;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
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

    private record Row(Fact fact, @Nullable Assessment standing) {
        int days() {
            return standing == null ? 0 : standing.support().days();
        }

        double score() {
            return standing == null ? -1 : standing.score().total();
        }

        boolean has(Obstacle obstacle) {
            return standing != null && standing.has(obstacle);
        }
    }

    private FactList() {}

    /** Pages count from 0, and one beyond the end gives the last. */
    public static JsonNode of(Look look, String query, Filter filter, int page) {
        Optional<AssessedNight> last = look.lastAssessed();
        List<Fact> held = look.snapshot().facts().values().stream()
                .filter(fact -> fact.status() != Fact.Status.FORGOTTEN)
                .toList();
        List<Row> found = (query.isBlank() ? held : look.cache().index().matching(query, held, look.texts()))
                .stream()
                        .map(fact -> new Row(
                                fact, last.flatMap(night -> night.of(fact)).orElse(null)))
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

    private static JsonNode json(Look look, Row row) {
        Assessment standing = row.standing();
        return Json.about(row.fact().ref())
                .put("content", look.screened(row.fact().text()))
                .put("status", row.fact().status().name().toLowerCase(Locale.ROOT))
                .put("rejected", look.snapshot().rejected(row.fact()))
                .put("private", look.confidential(row.fact()))
                .put("score", standing == null ? null : standing.score().total())
                .put("days", row.days())
                .set(
                        "obstacles",
                        Json.strings(
                                standing == null
                                        ? List.of()
                                        : standing.obstacles().stream()
                                                .map(Obstacle::code)
                                                .toList()));
    }
}
