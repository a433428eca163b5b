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
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/** An OpenAI-compatible server on loopback, whose answers a test scripts from the request's data. */
public final class ScriptedModel implements AutoCloseable {
    public static final String NOTHING = "{\"known\":[],\"new\":[]}";

    /** The text of each request that holds messages, or probes the server. */
    public final List<String> requests = new CopyOnWriteArrayList<>();

    public final List<Call> calls = new CopyOnWriteArrayList<>();
    /** The requests for weights and cues alone. */
    public final List<Call> weighings = new CopyOnWriteArrayList<>();

    public volatile Function<JsonNode, String> script = request -> NOTHING;
    public volatile int status = 200;

    /** A response in the place of the script's; null to leave a call to the script. */
    public volatile Function<Call, Response> quirk = call -> null;

    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();

    public record Call(JsonNode body, String authorization) {
        public String text() {
            return String.join("\n", body.path("messages").findValuesAsText("content"));
        }

        public JsonNode data() {
            return dataIn(body.path("messages"));
        }
    }

    public record Response(int status, String body, Map<String, String> headers) {
        public Response(int status, Object body) {
            this(status, body.toString(), Map.of());
        }
    }

    public ScriptedModel() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setExecutor(threads);
        server.createContext("/v1/chat/completions", exchange -> {
            Call call = new Call(
                    EventJson.mapper().readTree(exchange.getRequestBody()),
                    exchange.getRequestHeaders().getFirst("Authorization"));
            if (call.text().contains("\"weights\":")) {
                weighings.add(call);
            } else {
                calls.add(call);
                requests.add(call.text());
            }
            Response response = Optional.ofNullable(quirk.apply(call))
                    .orElseGet(() -> new Response(status, completion(script.apply(call.data()))));
            byte[] body = response.body().getBytes(UTF_8);
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            response.headers().forEach(exchange.getResponseHeaders()::set);
            exchange.sendResponseHeaders(response.status(), body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        server.start();
    }

    public static ObjectNode completion(String content) {
        ObjectNode reply = Json.object();
        reply.putArray("choices").addObject().putObject("message").put("content", content);
        return reply;
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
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

    /**
     * Answers each message that holds a cue with that cue's item, whose members are given with backticks for quotes. An item with
     * "was" contradicts that fact, and its text holds instead.
     */
    public static Function<JsonNode, String> giving(Map<String, String> itemsByCue) {
        return request -> {
            ObjectNode answer = Json.object();
            answer.putArray("known");
            request.path("messages")
                    .valueStream()
                    .filter(message -> !message.has("context"))
                    .forEach(message -> itemsByCue.forEach((cue, keys) -> {
                        if (message.path("text").asText().contains(cue)) {
                            ObjectNode item = (ObjectNode) Settings.json("{" + keys.replace('`', '"') + "}")
                                    .orElseThrow();
                            item.put("message", message.path("id").asText()).put("quote", cue);
                            idOf(request, item.path("was").asText())
                                    .ifPresentOrElse(
                                            id -> answer.withArrayProperty("known")
                                                    .add(item.put("fact", id)
                                                            .put("reading", "contradicts")
                                                            .set("now", item.get("text"))),
                                            () -> answer.withArrayProperty("new")
                                                    .add(item));
                        }
                    }));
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
        threads.shutdownNow();
    }
}
