package dreamlog.ops.ui.server;

import com.fasterxml.jackson.databind.JsonNode;

/** One call of the page. A {@link dreamlog.events.Failure} that it throws is shown to the person. */
public interface Route {
    JsonNode answer(Call call);
}
