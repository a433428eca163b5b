package dreamlog.pipeline.hermes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Failure;
import java.time.Duration;

/** Hermes, as a peer that takes one JSON request at a time. The plugin's {@code bridge.py} defines the requests. */
public interface Bridge extends AutoCloseable {

    /** The answer, which may be an {@code error} of Hermes's. */
    JsonNode call(ObjectNode request, Duration limit);

    @Override
    default void close() {}

    /** The bridge itself gave no answer. */
    final class Unavailable extends Failure {
        private static final long serialVersionUID = 1L;
        private final String trouble;

        /** The trouble is {@code missing}, {@code failing} or {@code hanging}. */
        public Unavailable(String trouble) {
            super("The bridge to Hermes is " + trouble + ". Run `dreamlog doctor`; nothing is lost meanwhile.");
            this.trouble = trouble;
        }

        public String trouble() {
            return trouble;
        }
    }
}
