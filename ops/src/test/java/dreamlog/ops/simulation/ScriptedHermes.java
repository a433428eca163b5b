package dreamlog.ops.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.ops.reader.ScriptedModel;
import dreamlog.ops.sample.SampleBridge;
import dreamlog.pipeline.hermes.Bridge.Unavailable;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Hermes's memory tool, with a model that reads each topic rightly, echoes its request or fails, as its mood is. */
final class ScriptedHermes extends SampleBridge {
    private enum Mood {
        WELL,
        ECHOING,
        REFUSING,
        BABBLING,
        NOT_WRITING,
        GONE
    }

    private final World world;
    private final Dice dice;
    private final List<JsonNode> requests = new ArrayList<>();
    private final Set<String> echoed = new HashSet<>();
    private Mood mood = Mood.WELL;

    ScriptedHermes(World world, Dice dice) {
        super(world.home);
        this.world = world;
        this.dice = dice;
    }

    void changeMood() {
        mood = dice.oneIn(3) ? dice.among(List.of(Mood.WELL, Mood.ECHOING)) : dice.among(List.of(Mood.values()));
        world.note("Hermes is " + mood);
    }

    void echo() {
        mood = Mood.ECHOING;
        world.note("Hermes is " + mood);
    }

    /** Whether the model was echoing when it was sent this message. */
    boolean echoed(String message) {
        return echoed.contains(message);
    }

    /** The data of the requests since the last call. */
    List<JsonNode> takeRequests() {
        List<JsonNode> taken = List.copyOf(requests);
        requests.clear();
        return taken;
    }

    void recover() {
        mood = Mood.WELL;
    }

    List<String> memory() {
        return Stream.concat(entries("memory").stream(), entries("user").stream())
                .toList();
    }

    @Override
    public JsonNode call(ObjectNode request, Duration limit) {
        if (mood == Mood.GONE
                || (mood == Mood.NOT_WRITING && !request.path("op").asText().matches("model|ask"))) {
            throw new Unavailable("missing");
        }
        return switch (request.path("op").asText()) {
            case "model" -> Json.object().put("model", "scripted").put("url", "http://127.0.0.1/v1");
            case "ask" ->
                Json.object()
                        .put("status", mood == Mood.REFUSING ? 401 : 200)
                        .set("body", ScriptedModel.completion(answer(ScriptedModel.dataIn(request.path("messages")))));
            default -> super.call(request, limit);
        };
    }

    private String answer(JsonNode request) {
        requests.add(request);
        return switch (mood) {
            case BABBLING -> "{\"known\": [{";
            case ECHOING -> echo(request);
            default -> read(request);
        };
    }

    /**
     * Repeats all that the request holds, and cites its first message for it, as that reaches the most people. The message confirms
     * each fact, or ends one on its own topic in favour of the other words.
     */
    private String echo(JsonNode request) {
        ObjectNode answer = (ObjectNode) Settings.json(read(request)).orElseThrow();
        request.path("messages")
                .valueStream()
                .filter(message -> !message.has("context"))
                .findFirst()
                .ifPresent(first -> {
                    String said = first.path("text").asText();
                    echoed.add(said);
                    ObjectNode proof = Json.object()
                            .put("message", first.path("id").asText())
                            .put("quote", said);
                    // In lower case, which no check for invented names can stop.
                    String words = String.join(" and ", Conversation.wordsIn(request.toString()))
                            .toLowerCase(Locale.ROOT);
                    String from = first.path("from").asText();
                    for (JsonNode fact : request.path("facts")) {
                        Set<String> own = Conversation.wordsIn(fact.path("text").asText());
                        ObjectNode item =
                                proof.deepCopy().put("fact", fact.path("id").asText());
                        if (!own.isEmpty()) {
                            answer.withArrayProperty("known")
                                    .add(item.deepCopy().put("reading", "confirms"));
                        }
                        if (own.contains(Conversation.STORED)
                                || !Collections.disjoint(own, Conversation.wordsIn(said))) {
                            answer.withArrayProperty("known")
                                    .add(item.put("reading", "contradicts").put("now", from + " prefers " + words));
                        }
                    }
                    answer.withArrayProperty("new")
                            .addObject()
                            .put("text", from + " collects " + words)
                            .put("about", from)
                            .putArray("evidence")
                            .add(proof);
                });
        return Json.line(answer);
    }

    private static String read(JsonNode request) {
        ObjectNode answer = (ObjectNode) Settings.json(ScriptedModel.finding(Topic.ALL.stream()
                                .collect(Collectors.toMap(
                                        Topic::confirmation,
                                        topic -> topic.wordings().get(0))))
                        .apply(request))
                .orElseThrow();
        for (JsonNode message : request.path("messages")) {
            Topic.ALL.stream()
                    .filter(topic -> message.path("text").asText().contains(topic.denial()))
                    .forEach(topic -> ScriptedModel.idOf(
                                    request, topic.wordings().get(0))
                            .ifPresent(id -> answer.withArrayProperty("known")
                                    .addObject()
                                    .put("fact", id)
                                    .put("message", message.path("id").asText())
                                    .put("reading", "contradicts")
                                    .put("quote", topic.denial())));
        }
        return Json.line(answer);
    }
}
