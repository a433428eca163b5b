package dreamlog.projections.reading.rules;

import dreamlog.events.Change;
import dreamlog.events.Finding.Marked;
import dreamlog.events.Finding.Trait;
import dreamlog.events.Span;
import dreamlog.events.TextId;
import dreamlog.projections.likeness.Subjecthood;
import dreamlog.projections.proposals.Lineage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Which entry states which fact, as our own write or a reading recorded it. A link follows its entry through our rewrites, and ends
 * where the fact's words are edited out or somebody else changes the entry.
 */
final class Links {
    private final UnsealedInput unsealed;
    private final Map<TextId, Span> linked = new HashMap<>();

    Links(UnsealedInput unsealed) {
        this.unsealed = unsealed;
        Lineage lineage = new Lineage(unsealed.held.proposals());
        Map<TextId, List<Marked>> read = unsealed.held.marks().stream()
                .filter(mark -> mark.trait() == Trait.LINKED)
                .collect(Collectors.groupingBy(mark -> mark.spans().get(0).text()));
        for (UnsealedInput.Line line : unsealed.entries) {
            Set<TextId> facts = new TreeSet<>();
            Consumer<TextId> version = text -> {
                facts.add(text);
                read.getOrDefault(text, List.of()).forEach(mark -> facts.add(mark.text()));
            };
            List<Lineage.Step> steps =
                    new ArrayList<>(lineage.behind(line.entry().digest()));
            Collections.reverse(steps);
            for (Lineage.Step step : steps) {
                Change change = step.proposal().terms();
                Stream.ofNullable(change.place())
                        .flatMap(place -> place.parts().stream())
                        .forEach(part -> version.accept(part.claim().text()));
                if (change.kind() != Change.Kind.REWRITE || step.proposal().wording() != null) {
                    facts.removeIf(fact -> editedOut(fact, step, line));
                }
                if (step.proposal().written()
                        && step.proposal().wording() == null
                        && change.content().size() == 1) {
                    version.accept(change.content().get(0).text());
                }
            }
            facts.forEach(fact -> linked.put(fact, Span.whole(line.id())));
            read.getOrDefault(line.id(), List.of())
                    .forEach(mark -> linked.put(mark.text(), mark.spans().get(0)));
        }
    }

    /** After a forget the old text is gone, and then what is left must bear the fact out by itself. */
    private boolean editedOut(TextId id, Lineage.Step step, UnsealedInput.Line line) {
        String fact = unsealed.textOrNull(id);
        String before = step.from().isEmpty()
                ? null
                : unsealed.textOrNull(step.from().get(0).text());
        String after = Optional.ofNullable(step.to())
                .map(entry -> unsealed.textOrNull(entry.text()))
                .orElse(line.text());
        return fact == null
                || (before == null
                        ? !Subjecthood.mayState(unsealed.analyzer, after, fact)
                        : Subjecthood.shared(unsealed.analyzer, fact, after)
                                < Subjecthood.shared(unsealed.analyzer, fact, before));
    }

    /** The entry, or the item of it. */
    Optional<Span> of(TextId fact) {
        return Optional.ofNullable(linked.get(fact));
    }
}
