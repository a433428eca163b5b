package dreamlog.pipeline.reader;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.TextFiles;
import dreamlog.pipeline.models.ModelServer;
import dreamlog.projections.settings.Setting;
import java.time.Duration;

/** A model behind an OpenAI-compatible server on this machine. */
final class ServedModel extends Model {
    private static final Duration GREETING = Duration.ofSeconds(10);

    private final ModelServer server;
    private final Duration timeout;

    ServedModel(Context context) {
        server = ModelServer.local(context, Setting.READER_LOCAL_URL, Setting.READER_LOCAL_MODEL, true);
        timeout = Duration.ofSeconds(context.settings().whole(Setting.READER_TIMEOUT));
    }

    @Override
    public Address address() {
        server.objection(GREETING).ifPresent(ending -> {
            throw new Unreachable(Stop.after(ending));
        });
        return new Address(
                ModelServer.LOCAL,
                server.model().isEmpty() ? "the local model" : server.model(),
                server.address().getAuthority(),
                true,
                timeout);
    }

    @Override
    Completion ask(ObjectNode request, Duration limit) {
        long due = System.nanoTime() + limit.toMillis() * 1_000_000;
        return server.post(request, limit, 4 * TextFiles.MIB)
                .map(Completion::of)
                .orElseGet(() -> System.nanoTime() - due >= 0 ? Completion.TIMED_OUT : Completion.UNREACHED);
    }
}
