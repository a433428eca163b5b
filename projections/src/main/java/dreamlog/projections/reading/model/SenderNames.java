package dreamlog.projections.reading.model;

import static java.util.Objects.requireNonNull;

import dreamlog.events.Texts;
import dreamlog.events.Voice;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.naming.Naming;
import dreamlog.projections.people.People;
import dreamlog.projections.search.Search;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The names under which people appear in a request. No two people share one, whatever they call themselves in a chat. */
public final class SenderNames {

    private final Analyzer analyzer;
    private final People people;
    private final Naming naming;
    private final Map<String, Set<String>> keysByPerson = new HashMap<>();
    private final Set<String> names = new LinkedHashSet<>();

    public SenderNames(Ledger ledger, Texts texts, Settings settings, Analyzer analyzer) {
        this.analyzer = analyzer;
        people = ledger.accounts().people();
        naming = new Naming(ledger, texts, settings);
        settings.get(Setting.PEOPLE).forEach(person -> Naming.namesIn(person).forEach(names::add));
        naming.byPerson()
                .forEach((person, own) -> keysByPerson.put(
                        person, own.stream().flatMap(one -> keys(one).limit(1)).collect(Collectors.toSet())));
        Stream.concat(Stream.of(Voice.TERMINAL), people.voices().stream())
                .map(naming::nameOf)
                .forEach(names::add);
    }

    private Stream<String> keys(String text) {
        return analyzer.tokens(text).stream().map(Search::keyOf);
    }

    public String nameOf(Voice voice) {
        return naming.nameOf(voice);
    }

    /** With the owner's name in place of "User". */
    public String named(Fact fact, String text) {
        return naming.named(fact, text);
    }

    public Set<String> names() {
        return names;
    }

    /** The search keys of everybody's names, which say nothing of a topic. */
    Set<String> keys() {
        return names.stream().flatMap(this::keys).collect(Collectors.toSet());
    }

    /** The people whom a text names. */
    Set<String> namedIn(String text) {
        Set<String> words = keys(text).collect(Collectors.toSet());
        return keysByPerson.keySet().stream()
                .filter(person -> !Collections.disjoint(requireNonNull(keysByPerson.get(person)), words))
                .collect(Collectors.toSet());
    }

    People people() {
        return people;
    }
}
