package dreamlog.ops.hermes;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dreamlog.events.EventJson;
import dreamlog.ops.reader.ScriptedModel;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Hermes's only model: a chat-completions server on loopback that records each request. */
final class StandInModel implements AutoCloseable {
    final List<JsonNode> requests = new CopyOnWriteArrayList<>();

    /** Made one by one, before the answer. */
    final Queue<ObjectNode> toolCalls = new ConcurrentLinkedQueue<>();

    volatile boolean refusing;

    /** The status of a refusal. */
    volatile int status = 400;

    /** Answers the reader's requests, which alone offer no tools and end in its data. */
    volatile Function<JsonNode, String> reader = data -> ScriptedModel.NOTHING;

    private final HttpServer server;

    StandInModel() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/v1/chat/completions", this::complete);
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
    }

    /** Of the agent's last turn. Hermes also asks for titles, without tools. */
    private Stream<JsonNode> messages() {
        return requests.stream()
                .reduce((earlier, later) -> later.has("tools") || !earlier.has("tools") ? later : earlier)
                .orElseThrow()
                .path("messages")
                .valueStream();
    }

    /** The whole of it. */
    String prompt() {
        return messages()
                .map(message -> message.path("role").asText() + ": "
                        + message.path("content").asText() + "\n")
                .collect(Collectors.joining());
    }

    /** What it said in one role. */
    String heard(String role) {
        return messages()
                .filter(message -> message.path("role").asText().equals(role))
                .map(message -> message.path("content").asText())
                .collect(Collectors.joining("\n"));
    }

    private void complete(HttpExchange exchange) throws IOException {
        JsonNode request = EventJson.mapper().readTree(exchange.getRequestBody());
        requests.add(request);
        if (refusing) {
            send(
                    exchange,
                    status,
                    "application/json",
                    "{\"error\":{\"message\":\"refused\",\"type\":\"invalid_request_error\"}}");
            return;
        }
        boolean streamed = request.path("stream").asBoolean();
        ObjectNode call = request.has("tools") && !toolCalls.isEmpty() ? asOffered(toolCalls.remove(), request) : null;
        boolean reading = request.at("/messages/1/content").asText().startsWith("{\"facts\"");
        ObjectNode reply =
                Json.object().put("id", "reply").put("model", "stand-in").put("created", 0);
        ObjectNode message = reply.putArray("choices")
                .addObject()
                .put("index", 0)
                .put("finish_reason", call == null ? "stop" : "tool_calls")
                .putObject(streamed ? "delta" : "message")
                .put("role", "assistant");
        if (call == null) {
            message.put(
                    "content",
                    reading
                            ? reader.apply(ScriptedModel.dataIn(request.path("messages")))
                            : "Read; nothing needed writing.");
        } else {
            message.putArray("tool_calls")
                    .addObject()
                    .put("index", 0)
                    .put("id", "call-" + requests.size())
                    .put("type", "function")
                    .set("function", call);
        }
        send(
                exchange,
                200,
                streamed ? "text/event-stream" : "application/json",
                streamed ? "data: " + Json.line(reply) + "\n\ndata: [DONE]\n\n" : Json.line(reply));
    }

    /** A current Hermes keeps a plugin's tools behind a search, and takes their calls through {@code tool_call}. */
    private static ObjectNode asOffered(ObjectNode call, JsonNode request) {
        List<String> offered = request.path("tools")
                .valueStream()
                .map(tool -> tool.at("/function/name").asText())
                .toList();
        if (offered.contains(call.path("name").asText()) || !offered.contains("tool_call")) {
            return call;
        }
        ObjectNode inner = call.deepCopy()
                .set("arguments", Settings.json(call.path("arguments").asText()).orElseThrow());
        return Json.object()
                .put("name", "tool_call")
                .put(
                        "arguments",
                        Json.line(Json.object().set("calls", Json.array().add(inner))));
    }

    private static void send(HttpExchange exchange, int status, String type, String body) throws IOException {
        byte[] bytes = body.getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", type);
        exchange.sendResponseHeaders(status, bytes.length);
        exchange.getResponseBody().write(bytes);
        exchange.close();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
