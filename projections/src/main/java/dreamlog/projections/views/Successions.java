package dreamlog.projections.views;

import static java.util.Objects.requireNonNull;

import dreamlog.events.Change;
import dreamlog.events.Decisions;
import dreamlog.projections.beliefs.Beliefs;
import dreamlog.projections.beliefs.Obstacle;
import dreamlog.projections.beliefs.Past;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.naming.Naming;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.rendering.ChangeText;
import dreamlog.projections.rendering.ProposalLines;
import dreamlog.projections.screen.Screen;
import dreamlog.projections.search.Search;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What gave way to what, as one viewer can know it: facts that people ended, and claims that were corrected in memory. */
public record Successions(ProposalLines lines, Knowledge knowledge) {
    /** A text that held until that day. A claim of memory has the change that took it out, and what stands there instead. */
    public record Former(
            String text, LocalDate until, @Nullable Proposal change, String instead) {}

    /** The claims that memory has lost these words from, where no fact of {@code found} tells of that. */
    public List<Former> claimsWith(String words, List<Known> found) {
        Analyzer analyzer = new Analyzer(lines.settings().words());
        List<Former> claims = corrected()
                .filter(former -> found.stream()
                        .noneMatch(known -> known.text().equals(former.text())
                                || (known.entry() == null
                                        && known.isSubjectOf(
                                                requireNonNull(former.change()).terms()))))
                .toList();
        List<Former> kept = new Search<>(analyzer, claims, Former::instead).matching(words);
        return new Search<>(analyzer, claims, Former::text)
                .matching(words).stream()
                        .filter(former -> !kept.contains(former))
                        .toList();
    }

    /** The latest thing that it took the place of. */
    public Optional<Former> replacedBy(Known known) {
        Fact fact = known.fact() == null ? null : known.fact().fact();
        Beliefs beliefs = knowledge.beliefs();
        Stream<Former> facts = fact == null
                ? Stream.empty()
                : Stream.concat(beliefs.ended(), beliefs.facts())
                        .filter(old -> beliefs.spokenAgainst(old) || correctedTo(old, fact))
                        .map(beliefs::of)
                        .filter(old -> !old.has(Obstacle.REJECTED)
                                && (correctedTo(old.fact(), fact)
                                        || old.denials().stream()
                                                .anyMatch(denial -> fact.text()
                                                        .equals(denial.evidence()
                                                                .now()))))
                        .flatMap(old -> Past.of(beliefs, old)
                                .filter(Past::changed)
                                .flatMap(past -> lines.texts()
                                        .find(old.fact().text())
                                        .map(text -> new Former(
                                                new Naming(lines.ledger(), lines.texts(), lines.settings())
                                                        .named(old.fact(), text),
                                                past.since(),
                                                null,
                                                known.text())))
                                .stream());
        return Stream.concat(
                        facts.filter(former -> Screen.hazardOf(former.text()).isEmpty()),
                        corrected().filter(former -> states(former.instead(), known)))
                .max(Comparator.comparing(Former::until));
    }

    private static boolean states(String written, Known known) {
        return written.contains(known.text())
                || (known.entry() != null
                        && written.contains(known.entry().claim().text()));
    }

    private boolean correctedTo(Fact old, Fact instead) {
        return lines.ledger()
                .objections()
                .correction(old.fingerprint())
                .filter(fix -> fix.instead().equals(instead.fingerprint()))
                .isPresent();
    }

    private Stream<Former> corrected() {
        ChangeText text = new ChangeText(lines.texts());
        return lines.ledger().proposals().changes().stream()
                .filter(proposal -> proposal.written()
                        && proposal.terms().kind().writesMemory()
                        && (proposal.terms().cause() == Change.Cause.CONTRADICTED
                                || proposal.terms().cause() == Change.Cause.CORRECTED)
                        && lines.visibility().sees(proposal))
                .flatMap(proposal -> text
                        .old(proposal.terms())
                        .filter(old -> Screen.hazardOf(old).isEmpty())
                        .map(old -> new Former(
                                old,
                                proposal.terms().evidence().stream()
                                        .map(Decisions.Evidence::day)
                                        .findFirst()
                                        .orElse(LocalDate.ofInstant(
                                                proposal.saidAt(),
                                                lines.settings().zone())),
                                proposal,
                                text.content(proposal).orElse("")))
                        .stream());
    }
}
