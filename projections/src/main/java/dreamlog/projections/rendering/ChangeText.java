package dreamlog.projections.rendering;

import dreamlog.events.Change;
import dreamlog.events.Span;
import dreamlog.events.Texts;
import dreamlog.projections.plan.Room;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.text.Claims;
import dreamlog.projections.text.Excerpts;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
        return Optional.of(before(change)).filter(parts -> !parts.isEmpty()).map(parts -> String.join("\n", parts));
    }

    /** Each claim or entry that would go; none if any has been erased. */
    public List<String> before(Change change) {
        List<Optional<String>> parts = Stream.ofNullable(change.place())
                .flatMap(place -> place.parts().stream())
                .map(part -> change.kind() == Change.Kind.FORGET ? texts.find(part.claim()) : claim(part.claim()))
                .toList();
        return parts.stream().allMatch(Optional::isPresent)
                ? parts.stream().map(Optional::orElseThrow).toList()
                : List.of();
    }

    /** How many characters shorter the file would be; 0 if a text has been erased. */
    public int freed(Change change, @Nullable String content) {
        Change.Place place = change.place();
        if (place == null || !readable(change)) {
            return 0;
        }
        String entry = texts.find(place.claim().text()).orElseThrow();
        return place.parts().stream()
                        .map(part -> part.claim().text())
                        .distinct()
                        .mapToInt(id -> Excerpts.length(texts.find(id).orElseThrow()) + Room.SEPARATOR)
                        .sum()
                - edited(entry, place, content)
                        .map(rest -> Excerpts.length(rest) + Room.SEPARATOR)
                        .orElse(0);
    }

    /** Whether the text that it would write, if any, can still be read. */
    public boolean complete(Proposal proposal) {
        return content(proposal).isPresent() || (proposal.terms().content().isEmpty() && proposal.wording() == null);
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
    public static Optional<String> edited(String entry, Change.Place place, @Nullable String content) {
        Optional<String> rest = Optional.of(entry);
        List<Change.Part> parts = place.parts();
        for (int i = parts.size() - 1; i > 0; i--) {
            Change.Part part = parts.get(i);
            rest = part.digest().equals(place.digest()) ? rest.flatMap(text -> edited(text, part.claim(), null)) : rest;
        }
        return rest.flatMap(text -> edited(text, place.claim(), content));
    }

    /** The same, for one stretch of it. */
    public static Optional<String> edited(String entry, Span words, @Nullable String content) {
        Claims.Claim claim = Claims.around(entry, words.start(), words.end());
        return Optional.of(Claims.edited(entry, claim, content).strip()).filter(rest -> !rest.isEmpty());
    }
}
