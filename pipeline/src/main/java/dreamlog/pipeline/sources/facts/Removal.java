package dreamlog.pipeline.sources.facts;

import dreamlog.events.PersonEvent.Trigger;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Facts that a store has forgotten or lost without trace, and that we must now forget too.
 *
 * @param refs every tombstone's id with its store's generation, those of facts that we never saw included
 * @param tombstoned recognises the text of a fact that was added and forgotten between two of our looks; null if there is none
 */
public record Removal(
        Trigger trigger,
        List<Long> facts,
        List<String> refs,
        @Nullable Predicate<String> tombstoned) {}
