package dreamlog.ops.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpServer;
import dreamlog.events.EventJson;
import dreamlog.projections.rendering.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A model on loopback that answers at once and counts the tokens that it is sent. It finds only what follows {@link #CUE}. */
final class CountingModel implements AutoCloseable {
    static final String CUE = "Note that ";

    private static final int CHARACTERS_A_TOKEN = 4;
    private static final int CUES = 8;
    private static final List<String> CUE_WORDS = Stream.generate(Babble.english(new Random(2))::word)
            .distinct()
            .limit(3000)
            .toList();

    private final HttpServer server;
    private IntSummaryStatistics tokens = new IntSummaryStatistics();

    CountingModel() throws IOException {
        // Else the server holds each answer back for 40 ms.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            List<String> contents =
                    EventJson.mapper().readTree(exchange.getRequestBody()).findValuesAsText("content");
            if (contents.isEmpty()) {
                // We are asked what kind of server this is.
                exchange.sendResponseHeaders(404, -1);
                exchange.close();
                return;
            }
            count(String.join("", contents));
            ObjectNode reply = Json.object();
            reply.putArray("choices")
                    .addObject()
                    .putObject("message")
                    .put("content", answerTo(EventJson.mapper().readTree(contents.get(contents.size() - 1))));
            byte[] body = Json.line(reply).getBytes(UTF_8);
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        server.start();
    }

    private static String answerTo(JsonNode request) {
        Map<String, String> listed = new HashMap<>();
        request.path("facts")
                .forEach(fact ->
                        listed.put(fact.path("text").asText(), fact.path("id").asText()));
        ObjectNode answer = Json.object();
        ArrayNode known = answer.putArray("known");
        ArrayNode fresh = answer.putArray("new");
        for (JsonNode message : request.path("messages")) {
            String words = message.path("text").asText();
            if (message.has("context") || !words.startsWith(CUE)) {
                continue;
            }
            String fact = words.substring(CUE.length());
            ObjectNode proof =
                    Json.object().put("message", message.path("id").asText()).put("quote", fact);
            if (listed.containsKey(fact)) {
                known.add(proof.put("fact", listed.get(fact)).put("reading", "confirms"));
            } else {
                fresh.addObject()
                        .put("text", fact)
                        .put("about", message.path("from").asText())
                        .put("cues", cuesFor(fact))
                        .putArray("evidence")
                        .add(proof);
            }
        }
        return Json.line(answer);
    }

    /** As many as a real model gives, and as widely shared. */
    private static String cuesFor(String fact) {
        Random random = new Random(fact.hashCode());
        return IntStream.range(0, CUES)
                .mapToObj(cue -> CUE_WORDS.get((int) (CUE_WORDS.size() * Math.pow(random.nextDouble(), 3))))
                .collect(Collectors.joining(" "));
    }

    private synchronized void count(String request) {
        tokens.accept(request.length() / CHARACTERS_A_TOKEN);
    }

    /** The tokens of each request since the last call. */
    synchronized IntSummaryStatistics take() {
        IntSummaryStatistics taken = tokens;
        tokens = new IntSummaryStatistics();
        return taken;
    }

    /** The member of a config that has this model read everything in one night. */
    String settings() {
        return "\"reader\": {\"mode\": \"on\", \"provider\": \"local\", \"max_tokens_per_night\": 100000000, "
                + "\"local\": {\"model\": \"counting\", \"url\": \"http://127.0.0.1:"
                + server.getAddress().getPort() + "\"}}";
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
