package dreamlog.ops.ui.views;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Voice;
import dreamlog.pipeline.app.Present;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.naming.Naming;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.telling.Brief;
import dreamlog.projections.telling.Briefing;
import dreamlog.projections.telling.Line;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What each chat's agent is told. */
public record ToldView(Present present) {

    private static final int MEMBERS_NAMED = 3;

    /** A chat that is no longer known gives way to the terminal. */
    public ToldChat of(String chat) {
        Briefing briefing = present.briefing();
        Map<String, Voice> places = places(briefing);
        Naming naming = present.naming();
        return new ToldChat(
                present,
                briefing,
                places.getOrDefault(chat, Voice.TERMINAL),
                Json.array(places.values(), one -> chat(one, naming)));
    }

    /** How each chat's agent comes to know one fact: {@code memory}, {@code brief}, {@code recall} or {@code not}. */
    public JsonNode where(String ref) {
        Briefing briefing = present.briefing();
        long fact = present.ledger().facts().withRef(ref).map(Fact::id).orElse(0L);
        Naming naming = present.naming();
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
}
