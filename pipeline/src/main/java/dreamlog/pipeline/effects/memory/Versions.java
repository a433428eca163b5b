package dreamlog.pipeline.effects.memory;

import static java.util.Objects.requireNonNull;

import dreamlog.events.Change;
import dreamlog.events.FileEvent.Entry;
import dreamlog.events.Texts;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.proposals.Proposals;
import dreamlog.projections.rendering.ChangeText;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The versions that our edits have made of one entry. Any choice of those edits gives one text, whatever the order in which they
 * were accepted and undone: it is worked out afresh from the entry as the first of them found it.
 */
final class Versions {
    private final ChangeText words;
    private final Set<String> digests = new LinkedHashSet<>();
    private final SortedMap<Integer, Proposal> edits = new TreeMap<>();

    Versions(Proposal proposal, Proposals proposals, Texts texts) {
        words = new ChangeText(texts);
        List<Proposal> others = proposals.changes().stream()
                .filter(other -> other.write() != null
                        && editsOneEntry(other)
                        && other.terms().target().equals(proposal.terms().target()))
                .toList();
        for (List<Proposal> found = List.of(proposal); !found.isEmpty(); ) {
            found.forEach(one -> {
                edits.put(one.number(), one);
                digestsOf(one).forEach(digests::add);
            });
            found = others.stream()
                    .filter(other -> !edits.containsKey(other.number())
                            && digestsOf(other).anyMatch(digests::contains))
                    .toList();
        }
    }

    static boolean editsOneEntry(Proposal proposal) {
        Change.Place place = proposal.terms().place();
        return place != null
                && place.parts().stream().allMatch(part -> part.digest().equals(place.digest()));
    }

    private static Stream<String> digestsOf(Proposal proposal) {
        return Stream.concat(
                Stream.of(requireNonNull(proposal.terms().place()).digest()),
                Stream.ofNullable(proposal.write())
                        .flatMap(write -> Stream.concat(write.taken().stream(), write.left().stream()))
                        .map(Entry::digest));
    }

    Set<String> digests() {
        return digests;
    }

    /** The entry with these edits alone; an empty text if nothing stays. Empty if two of them clash, or a text has been erased. */
    Optional<String> with(Predicate<Proposal> chosen) {
        Optional<String> text = baseOf(requireNonNull(edits.get(edits.firstKey())));
        for (Proposal edit : edits.values()) {
            if (chosen.test(edit)) {
                text = text.flatMap(entry -> spliceOf(edit).flatMap(splice -> splice.onto(entry)));
            }
        }
        return text;
    }

    private Optional<String> baseOf(Proposal edit) {
        return words.texts()
                .find(requireNonNull(edit.terms().place()).claim().text())
                .filter(entry -> edit.terms().cause() != Change.Cause.FORGOTTEN);
    }

    private Optional<Splice> spliceOf(Proposal edit) {
        return baseOf(edit)
                .filter(entry -> words.complete(edit))
                .map(entry -> new Splice(
                        entry,
                        ChangeText.edited(
                                        entry,
                                        requireNonNull(edit.terms().place()),
                                        words.content(edit).orElse(null))
                                .orElse("")));
    }
}
