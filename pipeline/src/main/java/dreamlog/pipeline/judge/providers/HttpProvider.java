package dreamlog.pipeline.judge.providers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dreamlog.pipeline.models.Ending;
import dreamlog.pipeline.models.LocalModel;
import dreamlog.pipeline.models.Outcome;
import dreamlog.pipeline.models.Refusals;
import dreamlog.pipeline.models.Wire;
import java.net.URI;
import java.time.Duration;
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
        Optional<Wire.Response> response =
                wire.post(address, key, dialect.request(model, question), limit, Wire.MAX_RESPONSE_BYTES);
        JsonNode body = response.map(Wire.Response::body).orElse(MissingNode.getInstance());
        Reply reply = response.map(came ->
                        Refusals.in(came, name).map(Reply::failed).orElseGet(() -> Reply.of(dialect.opinion(body))))
                .orElseGet(() -> Reply.failed(new Ending(Outcome.FAIL_NET, Ending.Next.RETRY)));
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
    public Optional<Ending> objection(Duration limit) {
        return local()
                ? new LocalModel(address.toString(), model, key).objection(dialect instanceof OneLetterChat, limit)
                : Optional.empty();
    }
}
