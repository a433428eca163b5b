package dreamlog.pipeline.reader;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Failure;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.TextFiles;
import dreamlog.pipeline.models.LocalModel;
import dreamlog.projections.settings.LocalServer;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import java.time.Duration;

/** A model behind an OpenAI-compatible server on this machine. */
final class ServedModel extends Model {
    private static final Duration GREETING = Duration.ofSeconds(10);

    private final LocalModel server;
    private final String name;
    private final Duration timeout;

    ServedModel(Context context) {
        Settings settings = context.settings();
        LocalServer.problem(settings, Setting.READER_LOCAL_URL, Setting.READER_LOCAL_MODEL)
                .ifPresent(problem -> {
                    throw new Failure(problem);
                });
        name = settings.text(Setting.READER_LOCAL_MODEL).strip();
        timeout = Duration.ofSeconds(settings.whole(Setting.READER_TIMEOUT));
        // Anything else cannot be a header's value.
        String key =
                context.config().environment().getOrDefault(LocalModel.KEY, "").strip();
        server = new LocalModel(settings.text(Setting.READER_LOCAL_URL), name, key.matches("[!-~]+") ? key : null);
    }

    @Override
    public Address address() {
        server.objection(true, GREETING).ifPresent(ending -> {
            throw new Unreachable(Stop.after(ending));
        });
        return new Address(
                LocalModel.PROVIDER, name.isEmpty() ? "the local model" : name, server.host(), true, timeout);
    }

    @Override
    Completion ask(ObjectNode request, Duration limit) {
        long due = System.nanoTime() + limit.toMillis() * 1_000_000;
        return server.chat(request, limit, 4 * TextFiles.MIB)
                .map(Completion::of)
                .orElseGet(() -> System.nanoTime() - due >= 0 ? Completion.TIMED_OUT : Completion.UNREACHED);
    }
}
