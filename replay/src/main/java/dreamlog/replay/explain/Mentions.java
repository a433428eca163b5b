package dreamlog.replay.explain;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dreamlog.events.Finding.Mention;
import dreamlog.events.Span;
import dreamlog.events.Texts;
import dreamlog.projections.beliefs.Assessment;
import dreamlog.projections.beliefs.Support;
import dreamlog.projections.confirmations.Reason;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.rendering.Quoter;
import dreamlog.replay.past.Moment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The pairs that Reading found on a night. */
public final class Mentions {
    private Mentions() {}

    /** For one fact, or for all. */
    public static ArrayNode of(Moment moment, Texts texts, @Nullable String ref) {
        List<Assessment> facts = ref == null ? moment.assessments() : List.of(Explanation.find(moment, ref));
        texts.expect(facts.stream()
                .flatMap(one -> one.support().heard().stream())
                .flatMap(heard -> heard.mention().evidence().stream())
                .map(Span::text)
                .toList());
        ArrayNode pairs = Json.array();
        facts.forEach(one -> pairs.addAll(of(one, new Quoter(texts))));
        return pairs;
    }

    static ArrayNode of(Assessment one, Quoter quoter) {
        return Json.array(one.support().heard(), heard -> {
            Mention mention = heard.mention();
            String reason = heard.evidence().byReader()
                    ? "the reader read it so"
                    : Reason.ofCode(mention.reason()).map(Reason::description).orElse(mention.reason());
            return Json.about(one.fact().ref())
                    .put("message_id", heard.message().row())
                    .put("day", heard.day().toString())
                    .put("imported_from", heard.message().chat().assistant().orElse(null))
                    .put("reading", mention.confirms() ? "confirms" : "contradicts")
                    .put("counted", heard.weight() == Support.Weight.COUNTED)
                    .put(
                            "reason",
                            heard.weight().caveat().isEmpty()
                                    ? reason
                                    : reason + ", but " + heard.weight().caveat())
                    .put("rule", mention.reason())
                    .put("text", clause(mention.evidence(), quoter))
                    .set("words", quoter.list(mention.words()));
        });
    }

    static String clause(List<Span> pieces, Quoter quoter) {
        return pieces.isEmpty() ? "[not quoted]" : quoter.joined(pieces);
    }
}
