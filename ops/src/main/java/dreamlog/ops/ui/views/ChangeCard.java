package dreamlog.ops.ui.views;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Change;
import dreamlog.events.PersonEvent.Answer;
import dreamlog.ops.ui.live.Look;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.rendering.ChangeText;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.rendering.ListedProposal;
import dreamlog.projections.rendering.Quoter;
import dreamlog.projections.views.Known;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A proposed change as {@code proposals} lists it, with the text before and after, and the answers that it can take now. */
record ChangeCard(Look look) {
    /** With the contradiction that it asks about, if any, which takes answers of its own. */
    ObjectNode withDoubt(Proposal proposal) {
        ObjectNode json = of(proposal);
        look.known().stream()
                .filter(Known::doubted)
                .filter(known -> DoubtCard.asksAbout(proposal, known))
                .findFirst()
                .ifPresent(known -> json.set("doubt", new DoubtCard(look).of(known)));
        return json;
    }

    ObjectNode of(Proposal proposal) {
        Change change = proposal.terms();
        ObjectNode json = Json.of(ListedProposal.of(proposal, look.stateOf(proposal), look.texts(), look.naming()));
        json.set("evidence", Marks.quotes(change.evidence(), look.texts()));
        json.put("unasked", proposal.unasked())
                .put("reworded", proposal.wording() != null)
                .put("owed", proposal.owed())
                .put("edited_since", outOfOurHands(proposal));
        json.set(
                "answers",
                Json.strings(Stream.of(Answer.YES, Answer.NO, Answer.UNDO)
                        .filter(answer -> proposal.takes(
                                answer,
                                look.ledger().facts()::withId,
                                look.context().now()))
                        .map(answer -> answer.name().toLowerCase(Locale.ROOT))
                        .toList()));
        Optional<String> content = new ChangeText(look.texts()).content(proposal);
        Optional<String> before;
        Optional<String> after;
        Change.Place place = change.place();
        if (change.kind() == Change.Kind.HOLDS || change.kind() == Change.Kind.MISREAD) {
            // They weigh evidence, and change no word.
            before = after = Optional.of(
                    place == null
                            ? look.screened(requireNonNull(change.fact()).text())
                            : json.path("content").asText());
        } else if (place == null) {
            before = change.kind() == Change.Kind.ADD
                    ? Optional.empty()
                    : Optional.ofNullable(change.fact()).map(fact -> look.screened(fact.text()));
            after = content;
        } else {
            // The whole entry, so that a person sees what stays as well.
            Optional<String> entry = look.texts().find(place.claim().text());
            before = Optional.of(place.parts().stream()
                    .map(part -> part.claim().text())
                    .distinct()
                    .map(look.quoter()::whole)
                    .collect(Collectors.joining("\n§\n")));
            after = entry.isPresent() ? ChangeText.edited(entry.get(), place, content.orElse(null)) : content;
        }
        boolean erased = content.isEmpty()
                && (proposal.wording() != null || !change.content().isEmpty());
        json.set("before", side(before, after));
        return json.set("after", side(erased ? Optional.of(Quoter.WITHHELD) : after, before));
    }

    /** Where the agent writes, a yes stays approved. It is no longer on its way once the file has the text, or lacks the entry. */
    boolean outOfOurHands(Proposal proposal) {
        Change change = proposal.terms();
        if (look.context().settings().writesMemory()
                || !change.kind().writesMemory()
                || look.stateOf(proposal).status() != Proposal.Status.APPROVED) {
            return false;
        }
        List<String> entries =
                look.files().stream().flatMap(file -> file.entries().stream()).toList();
        Change.Place place = change.place();
        return place == null
                ? new ChangeText(look.texts())
                        .content(proposal)
                        .filter(text -> entries.stream().anyMatch(entry -> entry.contains(text)))
                        .isPresent()
                : entries.stream().map(look.past().log().digests()::of).noneMatch(place.digest()::equals);
    }

    private static JsonNode side(Optional<String> text, Optional<String> other) {
        return text.<JsonNode>map(words ->
                        Marks.differing(around(words, other.orElse(words)), around(other.orElse(words), words)))
                .orElse(NullNode.instance);
    }

    /** A Markdown file is one entry, of which only the lines that change matter, with one on either side. */
    private static String around(String text, String other) {
        List<String> lines = text.lines().toList();
        List<String> others = other.lines().toList();
        int shared = Math.min(lines.size(), others.size());
        int head = (int) IntStream.range(0, shared)
                .takeWhile(i -> lines.get(i).equals(others.get(i)))
                .count();
        int tail = (int) IntStream.rangeClosed(1, shared - head)
                .takeWhile(i -> lines.get(lines.size() - i).equals(others.get(others.size() - i)))
                .count();
        if (text.equals(other)) {
            return text;
        }
        return (head > 1 ? "…\n" : "")
                + String.join("\n", lines.subList(Math.max(0, head - 1), lines.size() - Math.max(0, tail - 1)))
                + (tail > 1 ? "\n…" : "");
    }
}
