package dreamlog.ops.recall;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.EventJson;
import dreamlog.events.Failure;
import dreamlog.events.Voice;
import dreamlog.ops.install.HermesPython;
import dreamlog.ops.install.Shipped;
import dreamlog.pipeline.app.Present;
import dreamlog.pipeline.hermes.Interpreter;
import dreamlog.pipeline.home.Context;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.telling.Briefing;
import java.nio.file.Path;
import java.util.List;

/**
 * What a new session would be told with its first message. The plugin's own code works it out.
 *
 * @param messageIds Hermes's ids of the messages that both texts rest on
 * @param matches each recalled line, with the message's words that called it up
 */
@JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
public record FirstTurn(
        String brief,
        String recalled,
        List<Long> messageIds,
        int briefTokens,
        int recalledTokens,
        List<Match> matches) {
    /** Each after those that it imports. */
    public static final List<String> MODULES = List.of("asker", "words", "prepared", "ranking", "recall");

    public record Match(String line, List<String> words) {}

    public static FirstTurn of(Present present, Voice place, String message) {
        return of(present.context(), present.briefing().fileFor(place), place, message);
    }

    /** From the plugin's file for that chat. */
    public static FirstTurn of(Context context, String file, Voice place, String message) {
        ObjectNode request = Json.object()
                .put("file", file)
                .put("place", Briefing.placeOf(place))
                .put("message", message)
                .put("now", context.now().getEpochSecond());
        MODULES.forEach(
                name -> request.withObjectProperty("modules").put(name, Shipped.text("plugin/" + name + ".py")));
        Interpreter python = new Interpreter(
                HermesPython.recorded(context.home()).orElse(Path.of("python3")),
                context.config().environment());
        try {
            return EventJson.mapper()
                    .readValue(
                            python.run(
                                    python.commandFor(Shipped.text("/dreamlog/ops/recall/first_turn.py")),
                                    Json.line(request)),
                            FirstTurn.class);
        } catch (JsonProcessingException | Failure e) {
            throw new Failure(
                    "The plugin's recall did not run. It needs Hermes's Python, or Python 3.9 or later as `python3`.");
        }
    }
}
