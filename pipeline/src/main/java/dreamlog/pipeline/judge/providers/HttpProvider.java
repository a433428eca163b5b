package dreamlog.pipeline.judge.providers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dreamlog.events.EventJson;
import dreamlog.pipeline.home.TextFiles;
import dreamlog.pipeline.judge.providers.Reply.Next;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A provider behind an HTTP address. It is no record, so that no {@code toString} prints the key. */
final class HttpProvider implements Provider {
    /** About ten usual calls, for an attempt whose price we were not told. */
    private static final double UNPRICED_USD = 0.0002;

    private static final Pattern MODEL_ID = Pattern.compile("[\\w./:@+-]{1,120}");

    private final Wire wire = new Wire();
    private final String name;
    private final String model;
    private final URI address;
    private final Dialect dialect;
    private final @Nullable String key;

    HttpProvider(String name, String model, URI address, Dialect dialect, @Nullable String key) {
        this.name = name;
        this.model = model;
        this.address = address;
        this.dialect = dialect;
        this.key = key;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String model() {
        return model;
    }

    @Override
    public boolean local() {
        return name.equals(Providers.LOCAL);
    }

    @Override
    public boolean lacksKey() {
        return !local() && key == null;
    }

    @Override
    public Reply ask(Question question, Duration limit) {
        HttpRequest.Builder request = HttpRequest.newBuilder(address)
                .header("Content-Type", "application/json")
                .header("Accept", "application/json")
                .POST(HttpRequest.BodyPublishers.ofByteArray(EventJson.write(dialect.request(model, question))));
        if (key != null) {
            request.header("Authorization", "Bearer " + key);
        }
        Optional<Wire.Response> response = wire.exchange(request.build(), limit, Wire.MAX_RESPONSE_BYTES);
        JsonNode body = response.map(Wire.Response::body).orElse(MissingNode.getInstance());
        Reply reply = response.map(came -> Refusals.in(came, name).orElseGet(() -> Reply.of(dialect.opinion(body))))
                .orElseGet(() -> Reply.failed(Outcome.FAIL_NET, Next.RETRY, null, null));
        return reply.billed(modelIn(body), local() ? 0 : price(body));
    }

    private double price(JsonNode body) {
        double usd = dialect.costUsd(body);
        return Double.isFinite(usd) && usd >= 0 ? usd : UNPRICED_USD;
    }

    /** It is stored unsealed, so it must look like an id and cannot be the key. */
    private @Nullable String modelIn(JsonNode body) {
        String id = body.path("model").asText("");
        return MODEL_ID.matcher(id).matches() && (key == null || !id.contains(key)) ? id : null;
    }

    @Override
    public Optional<Reply> objection(Duration limit) {
        if (local() && !onLoopback()) {
            return Optional.of(Reply.failed(Outcome.FAIL_NET, Next.OFF, null, null));
        }
        return dialect instanceof OneLetterChat ? forwarding(limit) : Optional.empty();
    }

    /** A hosts file can point even {@code localhost} elsewhere. */
    private boolean onLoopback() {
        try {
            return Arrays.stream(InetAddress.getAllByName(address.getHost())).allMatch(InetAddress::isLoopbackAddress);
        } catch (UnknownHostException e) {
            return false;
        }
    }

    /** Ollama forwards chat to its cloud under any name that a cloud model was copied to. Only its list of models tells. */
    private Optional<Reply> forwarding(Duration limit) {
        Optional<Wire.Response> list = wire.exchange(
                HttpRequest.newBuilder(address.resolve("../../api/tags")).build(), limit, TextFiles.MIB);
        if (list.isEmpty()) {
            return Optional.of(Reply.failed(Outcome.FAIL_NET, Next.DONE, null, null));
        }
        for (JsonNode listed : list.get().body().path("models")) {
            String known = listed.path("name").asText();
            boolean ours = known.equalsIgnoreCase(model) || known.equalsIgnoreCase(model + ":latest");
            if (ours && !listed.path("remote_host").asText("").isEmpty()) {
                return Optional.of(Reply.failed(Outcome.CLOUD_MODEL, Next.OFF, null, null));
            }
        }
        return Optional.empty();
    }
}
