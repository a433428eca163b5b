package dreamlog.ops.ui.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dreamlog.events.BadUsage;
import dreamlog.events.Failure;
import dreamlog.pipeline.home.Reporter;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;

/** Serves the page and its calls, on loopback only. */
public final class PageServer implements AutoCloseable {
    private static final int MOST_REQUESTS = 64;
    private static final int MAX_FORM_BYTES = 16 * 1024;
    private static final String API = "api/";
    private static final Response REFUSED = new Response(
            403,
            "text/plain",
            "Refused. Open the whole address that `dreamlog ui` printed; it is new at every start. A tunnel needs the same port at both ends.\n");
    private static final Response UNKNOWN = Response.error(404, "There is no such page.");

    private final Map<String, Route> routes;
    private final Reporter reporter;
    private final HttpServer server;
    private final Guard guard;
    private final Semaphore room = new Semaphore(MOST_REQUESTS);

    /** @param routes by method and name, such as {@code GET nights} */
    public PageServer(int port, Map<String, Route> routes, Reporter reporter) {
        this.routes = routes;
        this.reporter = reporter;
        server = bind(port);
        guard = new Guard(server.getAddress().getPort());
        server.setExecutor(this::onNewThread);
        server.createContext("/", this::serve);
        server.start();
    }

    private static HttpServer bind(int port) {
        // Headers and body leave in two packets, and the second would otherwise wait 40 ms.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        try {
            return HttpServer.create(
                    new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port), 0);
        } catch (IOException e) {
            throw new Failure(
                    "Cannot listen on 127.0.0.1:" + port + " (" + e.getMessage()
                            + "). Give another --port, or leave it out to take a free one.",
                    e);
        }
    }

    /** Not a pool: libraries keep a buffer for each thread, and in it the last text that passed, even after a forget. */
    private void onNewThread(Runnable request) {
        room.acquireUninterruptibly();
        new Thread(() -> {
                    try {
                        request.run();
                    } finally {
                        room.release();
                    }
                })
                .start();
    }

    public int port() {
        return server.getAddress().getPort();
    }

    /** With its token. */
    public String address() {
        return "http://127.0.0.1:" + port() + guard.prefix();
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            Optional<String> path = guard.admit(
                    exchange.getRequestMethod(), exchange.getRequestURI().getRawPath(), exchange.getRequestHeaders());
            (path.isEmpty() ? REFUSED : respond(exchange, path.get())).sendTo(exchange);
        }
    }

    private Response respond(HttpExchange exchange, String path) throws IOException {
        boolean reading = exchange.getRequestMethod().equals("GET");
        if (!path.startsWith(API)) {
            return reading ? Assets.find(path).orElse(UNKNOWN) : UNKNOWN;
        }
        Route route = routes.get(exchange.getRequestMethod() + " " + path.substring(API.length()));
        if (route == null) {
            return UNKNOWN;
        }
        try {
            return Response.json(
                    200,
                    route.answer(Call.decode(reading ? exchange.getRequestURI().getRawQuery() : form(exchange))));
        } catch (Failure e) {
            return Response.error(e instanceof BadUsage ? 400 : 409, Failure.describe(e));
        } catch (RuntimeException | OutOfMemoryError | InternalError e) {
            reporter.warn(Failure.describe(e));
            return Response.error(500, Failure.describe(e));
        }
    }

    private static String form(HttpExchange exchange) throws IOException {
        byte[] body = exchange.getRequestBody().readNBytes(MAX_FORM_BYTES + 1);
        if (body.length > MAX_FORM_BYTES) {
            throw new BadUsage("The request is too long. Shorten what you typed.");
        }
        return new String(body, UTF_8);
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
