package dreamlog.pipeline.reader;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dreamlog.events.Failure;
import dreamlog.pipeline.bridge.Bridge;
import dreamlog.pipeline.models.Ending;
import dreamlog.pipeline.models.LocalModel;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import java.time.Duration;

/** The one model that may be sent chats. */
public interface Model {
    /** Where requests go. It holds no key. */
    record Address(String provider, String model, String host) {}

    /** One attempt's result. The tokens are 0 if the server named none. */
    record Reply(Ending ending, String text, int tokens) {}

    /** It sends no text. Throws {@link Unreachable}. */
    Address address();

    /** One attempt, at the address that was last given. */
    Reply ask(ArrayNode messages, Duration limit);

    static Model of(Settings settings, Bridge bridge) {
        return settings.text(Setting.READER_PROVIDER).equals(LocalModel.PROVIDER)
                ? new ServedModel(settings)
                : new HermesModel(bridge);
    }

    /** Nothing may be sent. */
    final class Unreachable extends Failure {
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
