package dreamlog.pipeline.models;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dreamlog.events.EventJson;
import io.github.resilience4j.timelimiter.TimeLimiter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import org.jspecify.annotations.Nullable;

/** The only place where a request leaves: straight to its address, through no proxy and after no redirect. */
public final class Wire {
    public static final int MAX_RESPONSE_BYTES = 65_536;

    private @Nullable HttpClient client;

    /** The body is missing if it was too long or not JSON. */
    public record Response(int status, HttpHeaders headers, JsonNode body) {
        /** One that another process received, with its headers as an object. */
        public static Response relayed(int status, JsonNode headers, JsonNode body) {
            Map<String, List<String>> byName = new HashMap<>();
            headers.properties()
                    .forEach(header -> byName.put(
                            header.getKey(), List.of(header.getValue().asText())));
            return new Response(status, HttpHeaders.of(byName, (name, value) -> true), body);
        }
    }

    Optional<Response> post(URI address, @Nullable String key, JsonNode body, Duration limit, int maxBytes) {
        HttpRequest.Builder request = HttpRequest.newBuilder(address)
                .header("Content-Type", "application/json")
                .header("Accept", "application/json")
                .POST(HttpRequest.BodyPublishers.ofByteArray(EventJson.write(body)));
        return exchange(request, key, limit, maxBytes);
    }

    /** Empty if no whole response came within the limit. Why not is dropped, since an exception can quote a header. */
    Optional<Response> exchange(HttpRequest.Builder request, @Nullable String key, Duration limit, int maxBytes) {
        if (key != null) {
            request.header("Authorization", "Bearer " + key);
        }
        HttpClient http = client();
        try {
            // The client's own timeout ends with the headers, and would let a body drip for ever.
            HttpResponse<byte[]> response = TimeLimiter.of(limit)
                    .executeFutureSupplier(() -> http.sendAsync(request.build(), info -> new Bounded(maxBytes)));
            return Optional.of(new Response(response.statusCode(), response.headers(), json(response.body())));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        } catch (Exception e) {
            return Optional.empty();
        }
    }

    /** Makes a client and connects to nothing, so that the start script learns of its classes. */
    public static void loadClasses() {
        new Wire().client();
    }

    /** Made late, because a night that the cache answers needs none. */
    private synchronized HttpClient client() {
        if (client == null) {
            client = HttpClient.newBuilder()
                    .proxy(HttpClient.Builder.NO_PROXY)
                    .followRedirects(HttpClient.Redirect.NEVER)
                    .version(HttpClient.Version.HTTP_1_1)
                    .build();
        }
        return client;
    }

    private static JsonNode json(byte[] bytes) {
        try {
            return EventJson.mapper()
                    .reader()
                    .with(
                            DeserializationFeature.FAIL_ON_TRAILING_TOKENS,
                            DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY)
                    .readTree(bytes);
        } catch (IOException e) {
            return MissingNode.getInstance();
        }
    }

    /** Collects a body, and hangs up with an empty one once it is over the limit. */
    private static final class Bounded implements HttpResponse.BodySubscriber<byte[]> {
        private final CompletableFuture<byte[]> body = new CompletableFuture<>();
        private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        private final int maxBytes;
        private Runnable hangUp = () -> {};

        Bounded(int maxBytes) {
            this.maxBytes = maxBytes;
        }

        @Override
        public CompletionStage<byte[]> getBody() {
            return body;
        }

        @Override
        public void onSubscribe(Flow.Subscription subscription) {
            hangUp = subscription::cancel;
            subscription.request(Long.MAX_VALUE);
        }

        @Override
        public void onNext(List<ByteBuffer> buffers) {
            for (ByteBuffer buffer : buffers) {
                if (bytes.size() + buffer.remaining() > maxBytes) {
                    body.complete(new byte[0]);
                    hangUp.run();
                    return;
                }
                byte[] piece = new byte[buffer.remaining()];
                buffer.get(piece);
                bytes.writeBytes(piece);
            }
        }

        @Override
        public void onError(Throwable failure) {
            body.completeExceptionally(failure);
        }

        @Override
        public void onComplete() {
            body.complete(bytes.toByteArray());
        }
    }
}
