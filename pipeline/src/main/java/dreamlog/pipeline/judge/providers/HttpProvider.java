package dreamlog.pipeline.judge.providers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dreamlog.pipeline.models.Ending;
import dreamlog.pipeline.models.ModelServer;
import dreamlog.pipeline.models.Outcome;
import dreamlog.pipeline.models.Refusals;
import dreamlog.pipeline.models.Wire;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A provider behind an HTTP address. */
record HttpProvider(String name, ModelServer server, Dialect dialect) implements Provider {
    /** About ten usual calls, for an attempt whose price we were not told. */
    private static final double UNPRICED_USD = 0.0002;

    private static final Pattern MODEL_ID = Pattern.compile("[\\w./:@+-]{1,120}");

    @Override
    public String model() {
        return server.model();
    }

    @Override
    public boolean local() {
        return server.isLocal();
    }

    @Override
    public boolean lacksKey() {
        return server.lacksKey();
    }

    @Override
    public Reply ask(Question question, Duration limit) {
        Optional<Wire.Response> response = server.post(dialect.request(question), limit, Wire.MAX_RESPONSE_BYTES);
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
        return MODEL_ID.matcher(id).matches() && !server.revealsKey(id) ? id : null;
    }

    @Override
    public Optional<Ending> objection(Duration limit) {
        return server.objection(limit);
    }
}
