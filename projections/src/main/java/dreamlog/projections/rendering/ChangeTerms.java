package dreamlog.projections.rendering;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dreamlog.events.Change;
import dreamlog.events.Decisions.FactRef;
import dreamlog.events.TextId;
import dreamlog.events.Texts;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A change as a night or a person proposed it, in words. The report holds these, so the order of the keys is fixed.
 *
 * @param old the claim that it touches
 * @param beside the claim that this one copies or clashes with
 * @param before of a rewrite or a move, each entry or item that gives way
 * @param after of a rewrite, what stands in their place
 * @param freed of both, by how many characters the file gets shorter
 */
public record ChangeTerms(
        String proposal,
        String kind,
        JsonNode factId,
        String content,
        String cause,
        String target,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String old,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String beside,
        int days,
        boolean automatic,
        JsonNode evidence,

        @JsonInclude(JsonInclude.Include.NON_DEFAULT) @JsonProperty("private")
        boolean confidential,

        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable List<String> before,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String after,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Integer freed) {
    /** As its night put it. */
    public static ChangeTerms of(Change change, Texts texts) {
        return of(change, null, texts, UnaryOperator.identity());
    }

    /** With the wording that a person wants written instead, if any, and else with the names that are known now. */
    static ChangeTerms of(Change change, @Nullable TextId wording, Texts texts, UnaryOperator<String> named) {
        ChangeText words = new ChangeText(texts);
        FactRef fact = change.fact();
        Change.Place place = change.place();
        Optional<String> content = wording != null
                ? texts.find(wording)
                : change.content().isEmpty()
                        ? words.old(change)
                                .or(() -> Optional.ofNullable(fact).flatMap(found -> texts.find(found.text())))
                                .map(named)
                        : words.content(change).map(named);
        boolean rewrites = change.kind() == Change.Kind.REWRITE;
        boolean frees = rewrites || change.kind() == Change.Kind.MOVE;
        return new ChangeTerms(
                "D-" + change.number(),
                code(change.kind()),
                fact == null ? NullNode.instance : Json.factId(fact.ref()),
                content.orElse(Quoter.WITHHELD),
                code(change.cause()),
                change.target(),
                place == null ? null : words.old(change).orElse(Quoter.WITHHELD),
                place == null || place.beside() == null
                        ? null
                        : words.claim(place.beside()).orElse(Quoter.WITHHELD),
                change.days(),
                change.automatic(),
                new Quoter(texts).evidence(change.evidence()),
                change.confidential(),
                frees ? words.before(change) : null,
                rewrites ? content.orElse(Quoter.WITHHELD) : null,
                frees ? words.freed(change, rewrites ? content.orElse(null) : null) : null);
    }

    private static String code(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }
}
