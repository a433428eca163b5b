package dreamlog.pipeline.reader;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Failure;
import dreamlog.pipeline.hermes.Bridge;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.models.ModelServer;
import dreamlog.projections.settings.Setting;
import java.time.Duration;

/** The one model that may be sent chats. */
public abstract class Model {
    /**
     * Where requests go. It holds no key.
     *
     * @param selfHosted whether it is a server such as Ollama or llama.cpp, rather than a vendor's
     * @param timeout for one call
     */
    public record Address(String provider, String model, String host, boolean selfHosted, Duration timeout) {}

    /** It sends no text. Throws {@link Unreachable}. */
    public abstract Address address();

    /** One attempt at a chat completion, at the address that was last given. */
    abstract Completion ask(ObjectNode request, Duration limit);

    public static Model of(Context context, Bridge bridge) {
        return context.settings().text(Setting.READER_PROVIDER).equals(ModelServer.LOCAL)
                ? new ServedModel(context)
                : new HermesModel(bridge, context.settings());
    }

    /** Nothing may be sent. */
    public static final class Unreachable extends Failure {
        private static final long serialVersionUID = 1L;
        private final Stop stop;

        Unreachable(Stop stop) {
            super("The reader cannot start: " + stop.advice());
            this.stop = stop;
        }

        Stop stop() {
            return stop;
        }
    }
}
