package dreamlog.events;

import java.util.List;

/** An event whose sealed texts repeat a message's words, and so must be erased with them. */
public interface Quoting {
    long message();

    List<TextId> texts();
}
