package dreamlog.pipeline.imports;

import static java.util.Objects.requireNonNull;

import dreamlog.events.Change;
import dreamlog.events.TextId;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.rendering.ChangeText;
import dreamlog.projections.text.Items;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The changes to memory that hold some facts' words: those that wrote them, and each rewrite or move of what was so written. */
record Aftermath(Journal journal, List<Proposal> changes) {
    static Aftermath of(Journal journal, List<Fact> facts) {
        Set<TextId> texts = facts.stream().map(Fact::text).collect(Collectors.toSet());
        Set<String> entries = new HashSet<>();
        List<Proposal> found = new ArrayList<>();
        for (Proposal proposal : journal.ledger().proposals().changes().stream()
                .sorted(Comparator.comparingInt(Proposal::number))
                .toList()) {
            Change change = proposal.terms();
            boolean follows = (change.kind() == Change.Kind.REWRITE || change.kind() == Change.Kind.MOVE)
                    && requireNonNull(change.place()).parts().stream()
                            .anyMatch(part -> entries.contains(part.digest()));
            if (follows
                    || (!proposal.requestOnly()
                            && change.content().stream().anyMatch(piece -> texts.contains(piece.text())))) {
                found.add(proposal);
                Optional.ofNullable(proposal.write())
                        .map(write -> write.reverse() ? write.before() : write.after())
                        .ifPresent(entry -> entries.add(entry.digest()));
            }
        }
        return new Aftermath(journal, found);
    }

    private Stream<Change> of(Change.Kind kind) {
        return changes.stream().map(Proposal::terms).filter(change -> change.kind() == kind);
    }

    /** What the rewrites made of them. */
    List<String> rewordings() {
        return of(Change.Kind.REWRITE)
                .flatMap(change -> new ChangeText(journal.texts()).content(change).stream())
                .toList();
    }

    /** The facts that the moves left behind, after a record. */
    List<Fact> moved(long since) {
        Set<String> fingerprints = of(Change.Kind.MOVE)
                .map(change -> requireNonNull(change.place()).claim())
                .flatMap(words -> journal
                        .texts()
                        .find(words.text())
                        .flatMap(entry -> Items.at(entry, words.start()).map(item -> item.alone(entry)))
                        .stream())
                .map(journal::fingerprint)
                .collect(Collectors.toSet());
        return journal.ledger().facts().all().stream()
                .filter(fact -> fact.own()
                        && fact.id() > since
                        && fact.status() != Fact.Status.FORGOTTEN
                        && fingerprints.contains(fact.fingerprint()))
                .filter(fact -> journal.ledger().testimony().about(fact.text()).isEmpty())
                .toList();
    }
}
