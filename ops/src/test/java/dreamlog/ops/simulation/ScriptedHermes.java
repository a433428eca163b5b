package dreamlog.ops.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.ops.reader.ScriptedModel;
import dreamlog.ops.sample.SampleBridge;
import dreamlog.pipeline.bridge.Bridge.Unavailable;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Settings;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Hermes's memory tool, with a model that reads each topic rightly when it is in the mood. */
final class ScriptedHermes extends SampleBridge {
    private enum Mood {
        WELL,
        REFUSING,
        BABBLING,
        NOT_WRITING,
        GONE
    }

    private final World world;
    private final Dice dice;
    private Mood mood = Mood.WELL;

    ScriptedHermes(World world, Dice dice) {
        super(world.home);
        this.world = world;
        this.dice = dice;
    }

    void changeMood() {
        mood = dice.oneIn(4) ? Mood.WELL : dice.among(List.of(Mood.values()));
        world.note("Hermes is " + mood);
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
                        .set(
                                "body",
                                ScriptedModel.completion(
                                        mood == Mood.BABBLING
                                                ? "{\"known\": [{"
                                                : read(ScriptedModel.dataIn(request.path("messages")))));
            default -> super.call(request, limit);
        };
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
                    .filter(topic -> message.path("text").asText().equals(topic.denial()))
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
