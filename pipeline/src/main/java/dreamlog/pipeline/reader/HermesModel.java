package dreamlog.pipeline.reader;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.pipeline.hermes.Bridge;
import dreamlog.pipeline.models.Ending;
import dreamlog.pipeline.models.Outcome;
import dreamlog.pipeline.models.Wire;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The model that this home's Hermes uses. Its key never leaves Hermes's process. */
final class HermesModel extends Model {
    /** Hermes's imports come on top of a call's own time. */
    private static final Duration START_UP = Duration.ofSeconds(30);

    private static final Pattern HOST = Pattern.compile("^\\w[\\w+.-]*://(?:[^/?#]*@)?([^/?#]*)");

    private final Bridge bridge;
    private final int timeoutSeconds;
    private String url = "";

    HermesModel(Bridge bridge, Settings settings) {
        this.bridge = bridge;
        timeoutSeconds = settings.whole(Setting.READER_TIMEOUT);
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
        int ofHermes = answer.path("timeout").asInt();
        boolean oursIsSet = timeoutSeconds != Setting.READER_TIMEOUT.byDefault().asInt();
        return new Address(
                "hermes",
                answer.path("model").asText(),
                host.find() ? host.group(1) : "",
                url.startsWith("http:"),
                Duration.ofSeconds(oursIsSet || ofHermes <= 0 ? timeoutSeconds : ofHermes));
    }

    @Override
    Completion ask(ObjectNode request, Duration limit) {
        request.put("op", "ask")
                .put("url", url)
                .put("timeout", limit.toMillis() / 1000.0)
                .set("cues", Json.strings(Completion.cues()));
        JsonNode answer;
        try {
            answer = bridge.call(request, limit.plus(START_UP));
        } catch (Bridge.Unavailable e) {
            return e.trouble().equals("hanging")
                    ? Completion.TIMED_OUT
                    : Completion.failed(Completion.UNREACHED.ending(), Stop.BRIDGE);
        }
        if (answer.has("body")) {
            return Completion.of(
                    Wire.Response.relayed(answer.path("status").asInt(), answer.path("headers"), answer.path("body")));
        }
        Ending off = new Ending(Outcome.NO_KEY, Ending.Next.OFF);
        return switch (answer.path("error").asText()) {
            case "LookupError", "AuthError" -> Completion.failed(off, Stop.NO_MODEL);
            // The plugin or Hermes is of a release that takes other arguments.
            case "TypeError", "ImportError", "ModuleNotFoundError" -> Completion.failed(off, Stop.BRIDGE);
            default -> answer.path("slow").asBoolean() ? Completion.TIMED_OUT : Completion.UNREACHED;
        };
    }
}
