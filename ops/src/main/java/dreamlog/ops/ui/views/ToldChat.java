package dreamlog.ops.ui.views;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.TextId;
import dreamlog.events.Voice;
import dreamlog.ops.recall.FirstTurn;
import dreamlog.pipeline.app.Present;
import dreamlog.pipeline.home.Context;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.rendering.Quoter;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import dreamlog.projections.telling.Brief;
import dreamlog.projections.telling.Briefing;
import dreamlog.projections.telling.Line;
import dreamlog.replay.explain.Explanation;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** All that one chat may be told, apart from the log, so that it can be kept while a person types one message after another. */
public final class ToldChat {
    private static final String ITEM = "- ";

    private final Voice place;
    private final JsonNode chats;
    private final List<Line> lines;
    private final Brief brief;
    private final String file;
    private final Map<Long, Fact> facts = new HashMap<>();
    private final Map<TextId, String> texts = new HashMap<>();

    ToldChat(Present present, Briefing briefing, Voice place, JsonNode chats) {
        this.place = place;
        this.chats = chats;
        lines = briefing.linesFor(place);
        brief = briefing.briefOf(lines);
        file = briefing.fileFor(place);
        lines.forEach(line -> present.ledger().facts().withId(line.fact()).ifPresent(fact -> {
            facts.put(fact.id(), fact);
            present.texts().find(fact.text()).ifPresent(text -> texts.put(fact.text(), text));
        }));
    }

    /** What {@code recall} prints for the message, line by line, with the fact behind each line. */
    public JsonNode told(Context context, String message) {
        Settings settings = context.settings();
        ObjectNode json = Json.object()
                .put("enabled", settings.on(Setting.RECALL_ENABLED))
                .put("chat", Briefing.placeOf(place))
                .put("asked", !message.isBlank());
        json.set("chats", chats);
        if (!settings.on(Setting.RECALL_ENABLED)) {
            return json;
        }
        FirstTurn told = FirstTurn.of(context, file, place, message);
        json.set(
                "brief",
                block(told.brief(), brief.lines(), List.of())
                        .put("tokens", told.briefTokens())
                        .put("budget", settings.whole(Setting.RECALL_BRIEF_TOKENS)));
        return json.set(
                "recalled",
                block(told.recalled(), lines, told.matches())
                        .put("tokens", told.recalledTokens())
                        .put("budget", settings.whole(Setting.RECALL_TURN_TOKENS)));
    }

    /** The plugin's text is a header, and then headings that each have their lines below them. */
    private ObjectNode block(String text, List<Line> known, List<FirstTurn.Match> matches) {
        ObjectNode json = Json.object().put("header", text.lines().findFirst().orElse(""));
        ArrayNode groups = json.putArray("groups");
        text.lines().skip(1).forEach(row -> {
            if (row.startsWith(ITEM)) {
                JsonNode group = groups.get(groups.size() - 1);
                group.withArrayProperty("lines")
                        .add(line(group.path("heading").asText(), row.substring(ITEM.length()), known, matches));
            } else {
                groups.addObject().put("heading", row);
            }
        });
        return json;
    }

    private JsonNode line(String heading, String text, List<Line> known, List<FirstTurn.Match> matches) {
        String claim = text.split(Line.NOTE, 2)[0];
        String notes = text.substring(claim.length());
        ObjectNode json = Json.object().put("claim", claim).put("notes", notes.isEmpty() ? null : notes);
        json.set(
                "words",
                Json.strings(matches.stream()
                        .filter(match -> match.line().equals(claim))
                        .flatMap(match -> match.words().stream())
                        .distinct()
                        .toList()));
        // The same words may have held, ended and been said again, and then their dates differ.
        known.stream()
                .filter(line -> line.heading().equals(heading) && line.claim().equals(claim))
                .max(Comparator.comparing(line -> notes.startsWith(Line.NOTE + line.when())))
                .map(line -> facts.get(line.fact()))
                .ifPresent(fact -> json.set(
                        "fact",
                        Json.about(fact.ref())
                                .put("version", Long.toString(fact.text().value()))
                                .put(
                                        "content",
                                        Explanation.screened(
                                                new Quoter(id -> Optional.ofNullable(texts.get(id))), fact.text()))
                                .put("sound", fact.status() == Fact.Status.LIVE)));
        return json;
    }
}
