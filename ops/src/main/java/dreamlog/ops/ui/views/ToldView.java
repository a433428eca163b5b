package dreamlog.ops.ui.views;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Voice;
import dreamlog.ops.recall.FirstTurn;
import dreamlog.pipeline.app.Present;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.naming.Naming;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.rendering.Quoter;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import dreamlog.projections.telling.Brief;
import dreamlog.projections.telling.Briefing;
import dreamlog.projections.telling.Line;
import dreamlog.replay.explain.Explanation;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What {@code recall} prints for one chat and message, line by line, with the fact behind each line. */
public record ToldView(Present present) {
    private static final String ITEM = "- ";
    private static final int MEMBERS_NAMED = 3;

    /** A chat that is no longer known gives way to the terminal. */
    public JsonNode of(String chat, String message) {
        Settings settings = present.context().settings();
        Briefing briefing = present.briefing();
        Map<String, Voice> places = places(briefing);
        Voice place = places.getOrDefault(chat, Voice.TERMINAL);
        ObjectNode json = Json.object()
                .put("enabled", settings.on(Setting.RECALL_ENABLED))
                .put("chat", Briefing.placeOf(place))
                .put("asked", !message.isBlank());
        Naming naming = naming();
        json.set("chats", Json.array(places.values(), one -> chat(one, naming)));
        if (!settings.on(Setting.RECALL_ENABLED)) {
            return json;
        }
        FirstTurn told = FirstTurn.of(present, place, message);
        List<Line> lines = briefing.linesFor(place);
        json.set(
                "brief",
                block(told.brief(), briefing.briefOf(lines).lines(), List.of())
                        .put("tokens", told.briefTokens())
                        .put("budget", settings.whole(Setting.RECALL_BRIEF_TOKENS)));
        return json.set(
                "recalled",
                block(told.recalled(), lines, told.matches())
                        .put("tokens", told.recalledTokens())
                        .put("budget", settings.whole(Setting.RECALL_TURN_TOKENS)));
    }

    /** How each chat's agent comes to know one fact: {@code memory}, {@code brief}, {@code recall} or {@code not}. */
    public JsonNode where(String ref) {
        Briefing briefing = present.briefing();
        long fact = present.ledger().facts().withRef(ref).map(Fact::id).orElse(0L);
        Naming naming = naming();
        return Json.array(places(briefing).values(), place -> {
            List<Line> lines = briefing.linesFor(place);
            return chat(place, naming)
                    .put(
                            "way",
                            lines.stream()
                                    .filter(line -> line.fact() == fact)
                                    .findAny()
                                    .map(line -> way(line, briefing.briefOf(lines)))
                                    .orElse("not"));
        });
    }

    private String way(Line line, Brief brief) {
        if (line.state() == Line.State.IN_MEMORY) {
            return "memory";
        }
        if (brief.lines().contains(line)) {
            return "brief";
        }
        return present.context().settings().whole(Setting.RECALL_TURN_TOKENS) > 0 ? "recall" : "not";
    }

    private static Map<String, Voice> places(Briefing briefing) {
        Map<String, Voice> places = new TreeMap<>(briefing.places());
        places.values().remove(Voice.EVERYWHERE);
        // The settings may give an account without its platform, and then it is the same chat.
        List<String> ids = List.copyOf(places.keySet());
        places.keySet().removeIf(bare -> ids.stream().anyMatch(id -> id.endsWith(":" + bare)));
        return places;
    }

    private Naming naming() {
        return new Naming(present.ledger(), present.texts(), present.context().settings());
    }

    private ObjectNode chat(Voice place, Naming naming) {
        return Json.object().put("id", Briefing.placeOf(place)).put("name", nameOf(place, naming));
    }

    /** Hermes keeps no title of a group, so it goes by who speaks there. */
    private String nameOf(Voice place, Naming naming) {
        if (place.equals(Voice.TERMINAL)) {
            return "The terminal";
        }
        String id = place.group() ? place.chat() : place.account();
        String platform = id.contains(":") ? " · " + id.substring(0, id.indexOf(':')) : "";
        if (!place.group()) {
            return naming.nameOf(place) + ", in private" + platform;
        }
        List<Voice> voices = present.ledger().accounts().people().voices();
        boolean alone = voices.stream().filter(Voice::group).map(Voice::chat).allMatch(place.chat()::equals);
        List<String> members = voices.stream()
                .filter(voice -> voice.chat().equals(place.chat()))
                .map(naming::nameOf)
                .distinct()
                .toList();
        return "Group of " + members.stream().limit(MEMBERS_NAMED).collect(Collectors.joining(", "))
                + (members.size() > MEMBERS_NAMED ? " and others" : "") + platform
                + (alone ? "" : " " + place.chatId());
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
                .flatMap(line -> present.ledger().facts().withId(line.fact()))
                .ifPresent(fact -> json.set(
                        "fact",
                        Json.about(fact.ref())
                                .put("version", Long.toString(fact.text().value()))
                                .put("content", Explanation.screened(new Quoter(present.texts()), fact.text()))
                                .put("sound", fact.status() == Fact.Status.LIVE)));
        return json;
    }
}
