package dreamlog.ops.reader;

import dreamlog.pipeline.hermes.Bridge;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.reader.Model;

/** Who would see the chats, in words. */
public final class Destination {
    private Destination() {}

    /** Asks Hermes or the local server, and sends no text. */
    public static String of(Context context, Bridge bridge) {
        Model.Address address = Model.of(context, bridge).address();
        return address.model() + " at " + address.host();
    }
}
