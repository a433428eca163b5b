package dreamlog.pipeline.reader;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dreamlog.pipeline.bridge.Bridge;
import dreamlog.pipeline.judge.providers.Reply;
import dreamlog.pipeline.models.Ending;
import dreamlog.pipeline.models.Outcome;
import dreamlog.pipeline.models.Refusals;
import dreamlog.projections.rendering.Json;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The model that this home's Hermes uses. Its key never leaves Hermes's process. */
final class HermesModel implements Model {
    /** Hermes's imports come on top of a call's own time. */
    private static final Duration START_UP = Duration.ofSeconds(30);

    private static final Pattern HOST = Pattern.compile("^\\w[\\w+.-]*://(?:[^/?#]*@)?([^/?#]*)");

    private final Bridge bridge;
    private String url = "";

    HermesModel(Bridge bridge) {
        this.bridge = bridge;
    }

    @Override
    public Address address() {
        JsonNode answer;
        try {
            answer = bridge.call(Json.object().put("op", "model"), START_UP.multipliedBy(2));
        } catch (Bridge.Unavailable e) {
            throw new Unreachable(Stop.BRIDGE);
        }
        if (answer.has("error")) {
            throw new Unreachable(Stop.NO_MODEL);
        }
        url = answer.path("url").asText();
        Matcher host = HOST.matcher(url);
        return new Address("hermes", answer.path("model").asText(), host.find() ? host.group(1) : "");
    }

    @Override
    public Reply ask(ArrayNode messages, Duration limit) {
        Ending ending = new Ending(Outcome.FAIL_NET, Ending.Next.RETRY);
        try {
            JsonNode answer = bridge.call(
                    Json.object()
                            .put("op", "ask")
                            .put("url", url)
                            .put("timeout", limit.toMillis() / 1000.0)
                            .set("messages", messages),
                    limit.plus(START_UP));
            if (!answer.has("error")) {
                return new Reply(
                        new Ending(Outcome.OK, Ending.Next.DONE),
                        answer.path("text").asText(),
                        answer.path("tokens").asInt());
            } else if (answer.path("status").isInt()) {
                ending = Refusals.of(answer.path("status").asInt());
            } else if (answer.path("error").asText().equals("LookupError")) {
                ending = new Ending(Outcome.NO_KEY, Ending.Next.OFF);
            }
            return new Reply(ending, "", 0);
        } catch (Bridge.Unavailable e) {
            return new Reply(ending, "", 0);
        }
    }
}
