package dreamlog.projections.deciding;

import static java.util.Objects.requireNonNull;

import dreamlog.events.Decisions.FactRef;
import dreamlog.events.Finding.Trait;
import dreamlog.events.Span;
import dreamlog.events.TextId;
import dreamlog.events.Voice;
import dreamlog.events.Voice.Told;
import dreamlog.projections.ledger.Fact;
import dreamlog.projections.ledger.ReaderFindings;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Who has spoken of each fact, tonight's evidence included. */
final class Audiences {
    private final Draft draft;
    private final Map<String, NavigableSet<Voice>> news = new TreeMap<>();

    Audiences(Draft draft, List<Assessment> facts) {
        this.draft = draft;
        for (Assessment one : facts) {
            boolean inMemory = draft.findings.has(one.fact().text(), Trait.IN_MEMORY);
            if (!one.support().heard().isEmpty() || inMemory) {
                note(one, inMemory);
            }
        }
    }

    /** A fact that nobody has confirmed is no secret from those who have it in their prompt, or from a group that denied it in its own words. The reader also takes an allusion for a denial. */
    private void note(Assessment one, boolean inMemory) {
        List<Voice> known = draft.input.standing().voicesOf(one.fact().fingerprint());
        NavigableSet<Voice> voices = voicesIn(
                one, heard -> heard.weight() == Support.Weight.COUNTED || heard.weight() == Support.Weight.SOURCE);
        if (voices.isEmpty()
                && known.isEmpty()
                && draft.input.standing().voicesOf(one.fact()).contains(Voice.TERMINAL)) {
            voices = inMemory
                    ? new TreeSet<>(Set.of(Voice.EVERYWHERE))
                    : voicesIn(
                            one,
                            heard -> heard.weight() == Support.Weight.DENIAL
                                    && !heard.mention().reason().equals(ReaderFindings.REASON));
            voices.removeIf(voice -> !voice.group());
        }
        known.forEach(voices::remove);
        if (!voices.isEmpty()) {
            news.put(one.fact().fingerprint(), voices);
        }
    }

    private static NavigableSet<Voice> voicesIn(Assessment one, Predicate<Support.Heard> wanted) {
        return one.support().heard().stream()
                .filter(wanted)
                .map(heard -> heard.message().voice())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    List<Voice> of(Fact fact) {
        NavigableSet<Voice> tonight = news.get(fact.fingerprint());
        return tonight == null
                ? draft.input.standing().voicesOf(fact)
                : Stream.concat(draft.input.standing().voicesOf(fact.fingerprint()).stream(), tonight.stream())
                        .sorted()
                        .toList();
    }

    boolean confidential(Collection<Voice> voices) {
        return draft.input.people().shared()
                && !voices.isEmpty()
                && voices.stream().noneMatch(Voice::group);
    }

    boolean confidential(Fact fact) {
        return confidential(of(fact));
    }

    List<Told> told() {
        return news.entrySet().stream()
                .flatMap(fact -> fact.getValue().stream().map(voice -> new Told(fact.getKey(), voice)))
                .toList();
    }

    /** Those of the listed facts, and of the quoted words, that no group has heard. */
    List<TextId> confidentialAmong(Stream<FactRef> facts, Stream<Span> quoted) {
        Stream<TextId> ofFacts = facts.filter(
                        fact -> confidential(requireNonNull(draft.input.known().get(fact.id()))))
                .map(FactRef::text);
        Stream<TextId> ofMessages = quoted.map(Span::text)
                .filter(words -> Optional.ofNullable(draft.input.messages().get(words.seq()))
                        .filter(message -> confidential(List.of(message.voice())))
                        .isPresent());
        return Stream.concat(ofFacts, ofMessages).distinct().sorted().toList();
    }
}
