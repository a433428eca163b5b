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
        // A rewrite that keeps one of its entries as it is shows only in the others.
        Entry other = write.along() != null
                        && write.after() != null
                        && write.before() != null
                        && write.after().digest().equals(write.before().digest())
                ? write.along().get(0)
                : null;
        Entry before = other == null ? write.before() : write.reverse() ? null : other;
        Entry after = other == null ? write.after() : write.reverse() ? other : null;
        return MemoryCatchUp.queue(context).stream()
                .filter(queued -> queued.target().equals(target)
                        && same.test(before, queued.oldText())
                        && same.test(after, queued.content()))
                .map(MemoryCatchUp.Queued::id)
                .findFirst();
    }
}
