package dreamlog.projections.reading.rules;

import static java.util.Objects.requireNonNull;

import dreamlog.events.Closeness;
import dreamlog.events.Finding;
import dreamlog.events.Finding.Mention;
import dreamlog.events.Finding.Revealed;
import dreamlog.events.TextId;
import dreamlog.projections.audience.Viewer;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.ledger.Holdings;
import dreamlog.projections.messages.Message;
import dreamlog.projections.search.Search;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.text.Excerpts;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the messages in which a chat states a fact that it could not see. The rules also match words that only allude to one. */
final class Revelations {
    private Revelations() {}

    static List<Revealed> among(Collection<Finding> findings, UnsealedInput unsealed) {
        Holdings held = unsealed.held;
        if (!held.people().shared()) {
            return List.of();
        }
        Map<TextId, Fact> facts = new HashMap<>();
        unsealed.facts.forEach(fact -> facts.put(fact.text(), fact));
        Set<String> names = Stream.concat(
                        unsealed.settings.get(Setting.PEOPLE).findValuesAsText("name").stream(),
                        held.people().voices().stream()
                                .flatMap(voice -> held.people().namesOf(voice).stream())
                                .distinct()
                                .flatMap(name -> unsealed.texts.find(name).stream()))
                .flatMap(name -> unsealed.analyzer.tokens(name).stream())
                .map(Search::keyOf)
                .collect(Collectors.toSet());
        Nearness nearness = new Nearness(unsealed.analyzer, names);
        List<Revealed> revealed = new ArrayList<>();
        // A chat may give a fact away piece by piece.
        Map<List<Object>, String> saidSoFar = new HashMap<>();
        List<Mention> mentions = findings.stream()
                .flatMap(finding -> finding instanceof Mention mention && facts.containsKey(mention.subject())
                        ? Stream.of(mention)
                        : Stream.empty())
                .sorted(Comparator.comparingLong(Mention::message))
                .toList();
        for (Mention mention : mentions) {
            Message message = requireNonNull(unsealed.messages.get(mention.message()));
            if (!Viewer.at(held, message.voice())
                    .hearsAny(held.tellings().of(requireNonNull(facts.get(mention.subject()))))) {
                String fact = requireNonNull(unsealed.textOrNull(mention.subject()));
                String said = saidSoFar.merge(
                        List.of(mention.subject(), message.voice().chat()),
                        nearness.wordsOf(fact, saidIn(message, unsealed)),
                        String::concat);
                if (nearness.of(said, fact) == Closeness.STATES) {
                    revealed.add(new Revealed(mention.subject(), mention.message()));
                }
            }
        }
        return revealed;
    }

    /** The chat has also read the question that a short answer follows. */
    private static String saidIn(Message message, UnsealedInput unsealed) {
        return message.speech().stream()
                .flatMap(speech -> speech.texts().stream())
                .flatMap(text -> unsealed.texts.find(text).stream())
                .map(text -> Excerpts.first(text, TypedWords.LONGEST_WHOLE))
                .collect(Collectors.joining("\n"));
    }
}
