package dreamlog.projections.rendering;

import dreamlog.events.Change;
import dreamlog.events.Span;
import dreamlog.events.Texts;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.text.Claims;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The words of a change, cut from whatever text still exists. */
public record ChangeText(Texts texts) {

    /** The claim that would be written; empty for a removal, and if its text is gone. */
    public Optional<String> content(Proposal proposal) {
        return proposal.wording() == null ? content(proposal.terms()) : texts.find(proposal.wording());
    }

    public Optional<String> content(Change change) {
        List<Optional<String>> pieces =
                change.content().stream().map(texts::find).toList();
        return pieces.isEmpty() || pieces.stream().anyMatch(Optional::isEmpty)
                ? Optional.empty()
                : Optional.of(pieces.stream()
                        .map(Optional::orElseThrow)
                        .collect(Collectors.joining())
                        .strip());
    }

    /** The claim that would go. */
    public Optional<String> old(Change change) {
        return Optional.ofNullable(change.place()).flatMap(place -> claim(place.claim()));
    }

    public Optional<String> claim(Span words) {
        return texts.find(words.text())
                .map(entry -> Claims.around(entry, words.start(), words.end()).of(entry));
    }

    /** What it is about: the new claim, else the old one, else the fact. */
    public Optional<String> subject(Proposal proposal) {
        Change change = proposal.terms();
        return change.content().isEmpty() && proposal.wording() == null
                ? old(change).or(() -> Optional.ofNullable(change.fact()).flatMap(fact -> texts.find(fact.text())))
                : content(proposal);
    }

    /** Whether every text that it needs can still be read. */
    public boolean readable(Change change) {
        return (change.content().isEmpty() || content(change).isPresent())
                && (change.place() == null || old(change).isPresent());
    }

    /** The entry as the change leaves it; empty if nothing of it stays. */
    public static Optional<String> edited(String entry, Span words, @Nullable String content) {
        Claims.Claim claim = Claims.around(entry, words.start(), words.end());
        return Optional.of(Claims.edited(entry, claim, content).strip()).filter(rest -> !rest.isEmpty());
    }
}
