package dreamlog.ops.ui.views;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.BadUsage;
import dreamlog.events.TextId;
import dreamlog.ops.ui.live.Look;
import dreamlog.projections.beliefs.Assessment;
import dreamlog.projections.beliefs.Beliefs;
import dreamlog.projections.beliefs.Obstacle;
import dreamlog.projections.beliefs.Offers;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Setting;
import dreamlog.replay.explain.Explanation;
import dreamlog.replay.explain.Fate;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One page of the facts as they stand now, best score first. */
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
                case CONFIRMED -> row.days() > 0;
                case CONTRADICTED -> row.obstacles().contains(Obstacle.CONTRADICTED);
                case IN_MEMORY -> row.inMemory();
                case PAST -> !live;
            };
        }
    }

    /** @param standing null for a fact that takes no part: it is past, or was learned in shadow */
    private record Row(Fact fact, @Nullable Assessment standing, boolean weighed, boolean inMemory) {
        int days() {
            return standing == null ? 0 : standing.support().days();
        }

        @Nullable
        Double score() {
            return standing != null && weighed ? standing.score().total() : null;
        }

        Set<Obstacle> obstacles() {
            return standing == null ? Set.of() : standing.obstacles();
        }
    }

    private FactList() {}

    /** Pages count from 0, and one beyond the end gives the last. */
    public static JsonNode of(Look look, String query, Filter filter, Facets facets, int page) {
        Beliefs beliefs = look.beliefs();
        Set<Long> partaking = beliefs.facts().map(Fact::id).collect(Collectors.toSet());
        Set<Long> inMemory = look.known().stream()
                .filter(known -> known.entry() != null)
                .flatMap(known -> Stream.ofNullable(known.fact()))
                .map(one -> one.fact().id())
                .collect(Collectors.toSet());
        List<Fact> held = look.ledger().facts().all().stream()
                .filter(fact -> fact.status() != Fact.Status.FORGOTTEN)
                .toList();
        List<Row> found = (query.isBlank() ? held : matching(look, query, held))
                .stream()
                        .filter(facets.among(look, held))
                        .map(fact -> new Row(
                                fact,
                                partaking.contains(fact.id()) ? beliefs.of(fact) : null,
                                Explanation.weighed(fact, look.ledger(), beliefs),
                                inMemory.contains(fact.id())))
                        .toList();
        List<Row> rows = found.stream()
                .filter(filter::admits)
                .sorted(Comparator.comparingDouble(row -> -requireNonNullElse(row.score(), -1.0)))
                .toList();
        int from = Math.min(page, Math.max(0, rows.size() - 1) / PAGE_SIZE) * PAGE_SIZE;
        ObjectNode json = Json.object()
                .put("total", rows.size())
                .put("page", from / PAGE_SIZE)
                .put("page_size", PAGE_SIZE);
        json.put("min_score", look.context().settings().number(Setting.MIN_SCORE));
        json.set("choices", Facets.choices(look, held));
        Offers offers = new Offers(beliefs.held());
        ObjectNode counts = json.putObject("counts");
        for (Filter each : Filter.values()) {
            counts.put(
                    each.name().toLowerCase(Locale.ROOT),
                    found.stream().filter(each::admits).count());
        }
        return json.set(
                "facts",
                Json.array(
                        rows.subList(from, Math.min(rows.size(), from + PAGE_SIZE)), row -> json(look, offers, row)));
    }

    /** The search of {@code dreamlog facts}, which here also finds a fact by its id, and those that are past or unsafe. */
    private static List<Fact> matching(Look look, String query, List<Fact> facts) {
        Set<TextId> found = look.matching(query, facts);
        String ref = query.strip().replaceFirst("^#", "");
        return facts.stream()
                .filter(fact -> fact.ref().equalsIgnoreCase(ref) || found.contains(fact.text()))
                .toList();
    }

    private static JsonNode json(Look look, Offers offers, Row row) {
        return FactView.present(look, row.fact())
                .<ObjectNode>set(
                        "addition",
                        row.standing() == null ? null : Fate.of(look.beliefs().held(), offers, row.standing()))
                .put("learned", row.fact().own())
                .put("kind", Facets.kindOf(look, row.fact()))
                .put("weight", look.beliefs().importance(row.fact()).weight())
                .put("private", look.confidential(row.fact()))
                .put("score", row.score())
                .put("in_memory", row.inMemory())
                .put("item", row.inMemory() ? EntryView.itemOf(look, look.known(), row.fact()) : null)
                .put("days", row.days())
                .set(
                        "obstacles",
                        Json.strings(
                                row.obstacles().stream().map(Obstacle::code).toList()));
    }
}
