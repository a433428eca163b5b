package dreamlog.projections.plan;

import dreamlog.events.Change;
import dreamlog.events.FileEvent.Entry;
import dreamlog.events.FileEvent.MemoryFile;
import dreamlog.events.MemoryEvent.WriteIntended;
import dreamlog.events.Span;
import dreamlog.events.TextId;
import dreamlog.projections.beliefs.Tonight;
import dreamlog.projections.proposals.Lineage;
import dreamlog.projections.proposals.Proposal;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The entries of MEMORY.md and USER.md that a proposal may touch. */
public final class MemoryEntries {
    private final Map<TextId, Located> byText = new LinkedHashMap<>();
    private final Set<String> digests = new HashSet<>();
    private final Lineage lineage;

    record Located(TextId text, Entry entry, String target) {
        Change.Place place(@Nullable Span claim) {
            return new Change.Place(entry.digest(), claim == null ? Span.whole(text) : claim, null);
        }
    }

    MemoryEntries(Tonight tonight) {
        lineage = new Lineage(tonight.input().proposals());
        for (MemoryFile file : tonight.input().memory()) {
            for (Entry entry : file.entries()) {
                TextId text = entry.text();
                digests.add(entry.digest());
                if (file.target() != null && text != null && !tonight.findings().unsafe(text)) {
                    byText.put(text, new Located(text, entry, file.target()));
                }
            }
        }
    }

    Collection<Located> all() {
        return byText.values();
    }

    Optional<Located> withText(TextId text) {
        return Optional.ofNullable(byText.get(text));
    }

    /** The entry that a proposal added, while it stands as we wrote it. */
    Optional<Located> addedBy(Proposal proposal) {
        WriteIntended write = proposal.write();
        Entry after = write == null || !proposal.written() ? null : write.reverse() ? write.before() : write.after();
        return after == null
                        || !digests.contains(after.digest())
                        || proposal.terms().kind() != Change.Kind.ADD
                ? Optional.empty()
                : byText.values().stream()
                        .filter(one -> one.entry().digest().equals(after.digest()))
                        .findFirst();
    }

    Lineage lineage() {
        return lineage;
    }

    List<Change> additionsIn(Located entry) {
        return lineage.additionsIn(entry.entry().digest());
    }

    /** The addition that made the entry, while that stands as we wrote it. */
    Optional<Change> soleAddition(Located entry) {
        return lineage.behind(entry.entry().digest()).stream()
                .findFirst()
                .map(step -> step.proposal().terms())
                .filter(change -> change.kind() == Change.Kind.ADD);
    }

    boolean holds(String digest) {
        return digests.contains(digest);
    }
}
