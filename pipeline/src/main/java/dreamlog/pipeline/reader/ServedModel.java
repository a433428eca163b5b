package dreamlog.pipeline.reader;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dreamlog.pipeline.home.TextFiles;
import dreamlog.pipeline.judge.providers.Reply;
import dreamlog.pipeline.models.LocalModel;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import java.time.Duration;

/** A model behind an OpenAI-compatible server on this machine. */
final class ServedModel implements Model {
    private static final Duration GREETING = Duration.ofSeconds(10);

    private final LocalModel server;
    private final String name;

    ServedModel(Settings settings) {
        name = settings.text(Setting.READER_LOCAL_MODEL).strip();
        server = new LocalModel(settings.text(Setting.READER_LOCAL_URL), name);
    }

    @Override
    public Address address() {
        server.objection(true, GREETING).ifPresent(ending -> {
            throw new Unreachable(Stop.after(ending));
        });
        return new Address(LocalModel.PROVIDER, name.isEmpty() ? "the local model" : name, server.host());
    }

    @Override
    public Reply ask(ArrayNode messages, Duration limit) {
        LocalModel.Response response = server.chat(Json.object().set("messages", messages), limit, 4 * TextFiles.MIB);
        JsonNode usage = response.body().path("usage");
        return new Reply(
                response.ending(),
                response.body().at("/choices/0/message/content").asText(""),
                usage.path("prompt_tokens").asInt()
                        + usage.path("completion_tokens").asInt());
    }
}
