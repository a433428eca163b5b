package dreamlog.pipeline.sources.files;

import static java.util.Objects.requireNonNull;

import dreamlog.events.Event;
import dreamlog.events.FileEvent.Entry;
import dreamlog.events.TextId;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.text.Excerpts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Seals the pieces of a file. An unchanged piece keeps its text id, and a forgotten one stays without text. */
final class EntryCopier {
    private final Journal journal;
    private final Map<String, TextId> sealed = new HashMap<>();

    /** If so, a new piece may be a forgotten one, edited. */
    private final boolean holdsForgotten;

    EntryCopier(Journal journal, Stream<Entry> known) {
        this.journal = journal;
        List<Entry> all = known.toList();
        List<Entry> withText =
                all.stream().filter(entry -> entry.text() != null).toList();
        Set<TextId> gone = journal.log()
                .keyless(withText.stream()
                        .map(entry -> requireNonNull(entry.text()))
                        .toList());
        holdsForgotten = withText.size() < all.size() || !gone.isEmpty();
        withText.stream()
                .filter(entry -> !gone.contains(entry.text()))
                .forEach(entry -> sealed.put(entry.digest(), requireNonNull(entry.text())));
    }

    /** Builds an event once without sealing, to see whether anything changed, and appends it if so. */
    <E extends Event> void appendUnless(Predicate<E> unchanged, Function<Function<String, Entry>, E> build) {
        if (!unchanged.test(build.apply(text -> entry(text, digest -> new TextId(0))))) {
            journal.add(sealer -> build.apply(text ->
                    entry(text, digest -> sealed.computeIfAbsent(digest, key -> sealer.seal(text)))));
        }
    }

    private Entry entry(String text, Function<String, TextId> seal) {
        String digest = journal.log().digests().of(text);
        String fingerprint = journal.fingerprint(text);
        TextId id = sealed.get(digest);
        if (id == null && journal.barOn(text, holdsForgotten).isEmpty()) {
            id = seal.apply(digest);
        }
        return new Entry(id, fingerprint, digest, Excerpts.length(text));
    }
}
