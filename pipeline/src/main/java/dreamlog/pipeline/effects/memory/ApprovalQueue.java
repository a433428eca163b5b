package dreamlog.pipeline.effects.memory;

import dreamlog.events.FileEvent.Entry;
import dreamlog.events.MemoryEvent.WriteIntended;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.pipeline.sources.files.MemoryCatchUp;
import java.util.Optional;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Finds our own writes among those that wait for {@code /memory approve}. It goes by their texts, since a crash may have lost the id. */
final class ApprovalQueue {
    private ApprovalQueue() {}

    /** The id of the record that would make this write. */
    static Optional<String> holding(Context context, Journal journal, String target, WriteIntended write) {
        BiPredicate<@Nullable Entry, String> same = (entry, text) -> entry == null
                ? text.isEmpty()
                : entry.digest().equals(journal.log().digests().of(text));
        return MemoryCatchUp.queue(context).stream()
                .filter(queued -> queued.target().equals(target)
                        && same.test(write.before(), queued.oldText())
                        && same.test(write.after(), queued.content()))
                .map(MemoryCatchUp.Queued::id)
                .findFirst();
    }
}
