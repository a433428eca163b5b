package dreamlog.pipeline.forget;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.pipeline.sources.facts.NamedFact;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.screen.Hazard;
import dreamlog.projections.screen.Screen;
import dreamlog.projections.text.Excerpts;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a forget erased and what lies beyond it. Only a preview holds any of the text, and {@link #json} never does.
 *
 * @param erased counts by kind
 * @param going in a preview, our copies that would be erased, from every chat
 * @param duplicates other facts that say the same, and stay unless they are forgotten too
 * @param errors what could not be cleaned; the forget stays unfinished and the next command tries again
 */
public record ForgetReport(
        Map<String, Integer> erased,
        List<Going> going,
        List<NamedFact> duplicates,
        List<Remnant> remains,
        List<String> errors) {
    private static final int LISTED = 200;
    private static final int EXCERPT = 200;

    public record Going(String kind, String text) {}

    /**
     * A place that we may not or cannot clean, with the agent's exact call where there is one.
     *
     * @param text in a preview, the whole fact, entry or line
     */
    public record Remnant(
            String where,
            String advice,
            @Nullable ObjectNode call,
            @Nullable String text) {
        Remnant(String where, String advice) {
            this(where, advice, null, null);
        }
    }

    public ForgetReport with(List<Remnant> more) {
        return new ForgetReport(
                erased,
                going,
                duplicates,
                Stream.concat(more.stream(), remains.stream()).toList(),
                errors);
    }

    /** Whether no text of ours, and no claim of memory, holds it. */
    public boolean erasesNothing() {
        return erased.values().stream().allMatch(count -> count == 0);
    }

    static String shown(String text) {
        return Screen.hazardOf(text).filter(Hazard.SECRET::equals).isPresent() ? "[a text with a secret in it]" : text;
    }

    public ObjectNode json() {
        return json(false);
    }

    /** Only for a person's own eyes: whatever an agent is shown, Hermes keeps. */
    public ObjectNode jsonWithTexts() {
        ObjectNode json = json(true).put("going_unlisted", Math.max(0, going.size() - LISTED));
        return json.set(
                "going",
                Json.array(
                        going.stream().limit(LISTED).toList(),
                        one -> Json.object()
                                .put("kind", one.kind())
                                .put("text", Excerpts.shortened(one.text(), EXCERPT))));
    }

    private ObjectNode json(boolean withTexts) {
        ObjectNode json = Json.object();
        erased.forEach(json.putObject("erased")::put);
        json.set(
                "duplicates",
                Json.array(duplicates, fact -> Json.about(fact.ref()).put("version", fact.version())));
        json.set("remains", Json.array(remains, remnant -> {
            ObjectNode item = Json.object().put("where", remnant.where()).put("advice", remnant.advice());
            if (withTexts && remnant.text() != null) {
                item.put("text", remnant.text());
            }
            return remnant.call() == null ? item : item.set("call", remnant.call());
        }));
        return json.set("errors", Json.strings(errors));
    }
}
