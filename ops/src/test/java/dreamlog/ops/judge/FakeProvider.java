package dreamlog.ops.judge;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A real HTTP server on loopback that plays all three providers and keeps what it is sent. */
final class FakeProvider implements AutoCloseable {
    final List<Received> received = new CopyOnWriteArrayList<>();
    volatile Script script = (request, exchange) -> send(exchange, 200, answer(request, "C"));
    volatile String models = "{}";

    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();

    record Received(String path, String authorization, String body, long nanos) {}

    interface Script {
        void play(Received request, HttpExchange exchange) throws IOException, InterruptedException;
    }

    FakeProvider() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setExecutor(threads);
        server.createContext("/api/tags", exchange -> send(exchange, 200, models));
        server.createContext("/", exchange -> {
            Received request = new Received(
                    exchange.getRequestURI().getPath(),
                    String.valueOf(exchange.getRequestHeaders().getFirst("Authorization")),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8),
                    System.nanoTime());
            received.add(request);
            try (exchange) {
                script.play(request, exchange);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
        server.start();
    }

    URI address(String path) {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + path);
    }

    void always(int status, String body, String... headers) {
        script = (request, exchange) -> send(exchange, status, body, headers);
    }

    static void send(HttpExchange exchange, int status, String body, String... headers) throws IOException {
        for (int i = 0; i < headers.length; i += 2) {
            exchange.getResponseHeaders().add(headers[i], headers[i + 1]);
        }
        byte[] bytes = body.replace('\'', '"').getBytes(UTF_8);
        exchange.getResponseHeaders().add("Connection", "close");
        exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
        exchange.getResponseBody().write(bytes);
        exchange.close();
    }

    /** A sure answer, A or C, in the dialect of the request. Its confidence is not its probability. */
    static String answer(Received request, String letter) {
        double a = letter.equals("A") ? 0.9 : 0.04;
        double c = letter.equals("A") ? 0.04 : 0.9;
        return request.path().equals("/openai")
                ? openAi(letter.equals("A") ? "confirms" : "unrelated", a, 0.06, c)
                : jev(letter, 0.85, a, 0.06, c);
    }

    static String jev(String letter, double confidence, double a, double b, double c) {
        return "{'model':'typesafe/jev-1.14-20261014','answers':{'rel':{'type':'choice','choice':'" + letter
                + "','confidence':" + confidence + ",'probabilities':{'A':" + a + ",'B':" + b + ",'C':" + c
                + "}}},'usage':{'cost':0.000016}}";
    }

    static String openAi(String label, double a, double b, double c) {
        return "{'answers':[{'type':'choice','name':'rel','choice':'" + label
                + "','confidence':0.85,'probabilities':[{'value':'confirms','probability':" + a
                + "},{'value':'contradicts','probability':" + b + "},{'value':'unrelated','probability':" + c
                + "}]}],'usage':{'input_tokens':210}}";
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
