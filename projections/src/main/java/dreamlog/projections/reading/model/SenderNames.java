package dreamlog.projections.reading.model;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.Texts;
import dreamlog.events.Voice;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.people.People;
import dreamlog.projections.screen.Screen;
import dreamlog.projections.search.Search;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import dreamlog.projections.text.Excerpts;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The names under which people appear in a request. No two people share one, whatever they call themselves in a chat. */
public final class SenderNames {
    private static final String UNNAMED_OWNER = "User";
    private static final int LONGEST_NAME = 40;

    private final Analyzer analyzer;
    private final People people;
    private final Map<String, String> byPerson = new LinkedHashMap<>();
    private final Map<String, Set<String>> keysByPerson = new HashMap<>();
    private final Set<String> names = new LinkedHashSet<>();

    public SenderNames(Ledger ledger, Texts texts, Settings settings, Analyzer analyzer) {
        this.analyzer = analyzer;
        people = ledger.accounts().people();
        settings.get(Setting.PEOPLE).forEach(person -> namesIn(person).forEach(names::add));
        // The owner has the first claim to a name.
        for (Voice voice : Stream.concat(Stream.of(Voice.TERMINAL), people.voices().stream())
                .toList()) {
            if (byPerson.containsKey(people.takenFor(voice))) {
                continue;
            }
            List<String> spoken = people.namesOf(voice).stream()
                    .flatMap(name -> texts.find(name).stream())
                    .toList();
            List<String> own = Stream.concat(listed(settings, voice, spoken), spoken.stream())
                    .map(Excerpts::oneLine)
                    .filter(name -> presentable(name, voice) && !byPerson.containsValue(name))
                    .toList();
            String name = own.isEmpty()
                    ? (people.takenForOwner(voice) ? UNNAMED_OWNER : "Person " + (byPerson.size() + 1))
                    : own.get(0);
            byPerson.put(people.takenFor(voice), name);
            keysByPerson.put(
                    people.takenFor(voice),
                    own.stream().flatMap(one -> keys(one).limit(1)).collect(Collectors.toSet()));
            names.add(name);
        }
    }

    private static Stream<String> namesIn(JsonNode person) {
        return Stream.concat(
                Stream.of(person.path("name").asText("")), Settings.strings(person.path("nicknames")).stream());
    }

    /** The names that {@code people} gives.  */
    private Stream<String> listed(Settings settings, Voice voice, List<String> spoken) {
        return settings.get(Setting.PEOPLE)
                .valueStream()
                .filter(person -> (people.takenForOwner(voice)
                                && person.path("name").asText().equalsIgnoreCase(settings.text(Setting.OWNER)))
                        || people.voices().stream()
                                .filter(other -> people.takenFor(other).equals(people.takenFor(voice)))
                                .anyMatch(other -> Settings.strings(person.path("ids")).stream()
                                        .anyMatch(id -> other.account().equals(id)
                                                || other.account().endsWith(":" + id))))
                .flatMap(SenderNames::namesIn)
                .filter(name -> !name.equals(People.UNNAMED) || spoken.contains(name));
    }

    /** Some platforms give a phone number or an address as the name. */
    private static boolean presentable(String name, Voice voice) {
        return name.codePoints().anyMatch(Character::isLetter)
                && Excerpts.length(name) <= LONGEST_NAME
                && !name.contains("@")
                && !name.equalsIgnoreCase(ChatLine.AGENT)
                && !voice.account().endsWith(":" + name)
                && Screen.hazardOf(name).isEmpty();
    }

    private Stream<String> keys(String text) {
        return analyzer.tokens(text).stream().map(Search::keyOf);
    }

    String nameOf(Voice voice) {
        return byPerson.getOrDefault(people.takenFor(voice), UNNAMED_OWNER);
    }

    Set<String> names() {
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
