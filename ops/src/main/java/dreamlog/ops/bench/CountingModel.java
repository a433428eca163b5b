package dreamlog.ops.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import dreamlog.events.EventJson;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.IntSummaryStatistics;

/** A model on loopback that finds nothing, at once, and counts the tokens that it is sent. */
final class CountingModel implements AutoCloseable {
    private static final int CHARACTERS_A_TOKEN = 4;
    private static final byte[] NOTHING =
            "{\"choices\":[{\"message\":{\"content\":\"{\\\"known\\\":[],\\\"new\\\":[]}\"}}]}".getBytes(UTF_8);

    private final HttpServer server;
    private IntSummaryStatistics tokens = new IntSummaryStatistics();

    CountingModel() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            count(String.join(
                    "", EventJson.mapper().readTree(exchange.getRequestBody()).findValuesAsText("content")));
            exchange.sendResponseHeaders(200, NOTHING.length);
            exchange.getResponseBody().write(NOTHING);
            exchange.close();
        });
        server.start();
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
