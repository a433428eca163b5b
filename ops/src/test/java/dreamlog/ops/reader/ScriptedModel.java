package dreamlog.ops.reader;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpServer;
import dreamlog.events.EventJson;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/** An OpenAI-compatible server on loopback, whose answers a test scripts from the request's data. */
public final class ScriptedModel implements AutoCloseable {
    public final List<String> requests = new CopyOnWriteArrayList<>();
    public volatile Function<JsonNode, String> script = request -> "{}";
    public volatile int status = 200;
    private final HttpServer server;

    public ScriptedModel() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/v1/chat/completions", exchange -> {
            JsonNode messages =
                    EventJson.mapper().readTree(exchange.getRequestBody()).path("messages");
            requests.add(String.join("\n", messages.findValuesAsText("content")));
            ObjectNode reply = Json.object();
            reply.putArray("choices").addObject().putObject("message").put("content", script.apply(dataIn(messages)));
            byte[] body = Json.line(reply).getBytes(UTF_8);
            exchange.sendResponseHeaders(status, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        server.start();
    }

    public static JsonNode dataIn(JsonNode messages) {
        return Settings.json(messages.path(messages.size() - 1).path("content").asText())
                .orElseThrow();
    }

    /** The members of {@code reader} in a config. */
    public String settings() {
        return "\"provider\": \"local\", \"local\": {\"url\": \"http://127.0.0.1:"
                + server.getAddress().getPort() + "\", \"model\": \"scripted\"}";
    }

    /** Reads each message that holds a cue as stating its fact, which is new unless the request lists it. */
    public static Function<JsonNode, String> finding(Map<String, String> factsByCue) {
        return request -> {
            ObjectNode answer = Json.object();
            request.path("messages")
                    .valueStream()
                    .filter(message -> !message.has("context"))
                    .forEach(message -> new TreeMap<>(factsByCue).forEach((cue, fact) -> {
                        if (message.path("text").asText().contains(cue)) {
                            ObjectNode proof = Json.object()
                                    .put("message", message.path("id").asText())
                                    .put("quote", cue);
                            idOf(request, fact)
                                    .ifPresentOrElse(
                                            id -> answer.withArrayProperty("known")
                                                    .add(proof.put("fact", id).put("reading", "confirms")),
                                            () -> answer.withArrayProperty("new")
                                                    .addObject()
                                                    .put("text", fact)
                                                    .put(
                                                            "about",
                                                            message.path("from").asText())
                                                    .putArray("evidence")
                                                    .add(proof));
                        }
                    }));
            answer.withArrayProperty("known");
            return Json.line(answer);
        };
    }

    public static Optional<String> idOf(JsonNode request, String fact) {
        return request.path("facts")
                .valueStream()
                .filter(listed -> listed.path("text").asText().equals(fact))
                .map(listed -> listed.path("id").asText())
                .findFirst();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
