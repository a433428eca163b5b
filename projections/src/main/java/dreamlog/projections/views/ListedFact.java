package dreamlog.projections.views;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.FactEvent.Labels;
import dreamlog.events.Finding.Trait;
import dreamlog.events.Texts;
import dreamlog.projections.audience.Viewer;
import dreamlog.projections.beliefs.Beliefs;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.rendering.Json;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A live fact as our commands list it.
 *
 * @param source {@code learned}, {@code store} or the name of another store
 * @param until the last day of one that passes
 */
public record ListedFact(
        JsonNode factId,
        String content,
        String source,
        int days,
        boolean inMemory,
        boolean contradicted,
        boolean sensitive,
        @Nullable LocalDate until,
        @JsonProperty("private") boolean confidential,
        @Nullable String category,
        double trust,
        @Nullable String createdAt) {
    /** Those that hold every word, the best evidenced first. */
    public static List<ListedFact> matching(String words, Knowledge knowledge, Texts texts) {
        return knowledge.matching(words).stream()
                .filter(known -> known.fact() != null)
                .map(known -> of(known, knowledge.beliefs(), texts))
                .toList();
    }

    private static ListedFact of(Known known, Beliefs beliefs, Texts texts) {
        Fact fact = requireNonNull(known.fact()).fact();
        Labels labels = fact.counters().labels();
        Instant created = fact.version().createdAt();
        return new ListedFact(
                Json.factId(fact.ref()),
                known.text(),
                sourceOf(fact),
                known.days(),
                known.entry() != null,
                known.doubted(),
                beliefs.findings().has(fact.text(), Trait.SENSITIVE),
                beliefs.findings().lastDay(fact.text()).orElse(null),
                Viewer.confidential(
                        beliefs.held().people(), beliefs.held().tellings().voicesOf(fact)),
                labels.sealedCategory() == null
                        ? labels.category()
                        : texts.find(labels.sealedCategory()).orElse(null),
                fact.counters().trust(),
                created == null ? null : Json.stamp(created));
    }

    public static String sourceOf(Fact fact) {
        return fact.own() ? "learned" : fact.store().isEmpty() ? "store" : fact.store();
    }

    public boolean learned() {
        return source.equals("learned");
    }
}
