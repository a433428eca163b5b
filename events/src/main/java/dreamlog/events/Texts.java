package dreamlog.events;

import java.util.Collection;
import java.util.Optional;

/** The texts that can still be unsealed. */
public interface Texts {
    /** Empty when the text's key is gone. */
    Optional<String> find(TextId id);

    /** Says which texts will be asked for, so that they can be read in one pass. */
    default void expect(Collection<TextId> ids) {}

    default Optional<String> find(Span span) {
        return find(span.text()).map(text -> text.substring(span.start(), Math.min(span.end(), text.length())));
    }
}
