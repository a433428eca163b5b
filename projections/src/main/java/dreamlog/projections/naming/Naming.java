package dreamlog.projections.naming;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.Change;
import dreamlog.events.Decisions.FactRef;
import dreamlog.events.Importance;
import dreamlog.events.TextId;
import dreamlog.events.Texts;
import dreamlog.events.Voice;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.people.People;
import dreamlog.projections.screen.Screen;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import dreamlog.projections.text.Excerpts;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What people are called. No two share a name, whatever they call themselves in a chat. */
public final class Naming {
    /** How a request to the reader names the agent. */
    public static final String AGENT = "agent";

    public static final String UNNAMED_OWNER = "User";
    private static final int LONGEST_NAME = 40;
    private static final Pattern OPENS_UNNAMED = Pattern.compile("^(?:(?:The user|User|Пользователь)(?=[ '’])|用户)");

    private static final Pattern INTRODUCTION = Pattern.compile(Analyzer.languages().stream()
            .flatMap(language -> new PersonWords(language).list("introduces").stream())
            .map(Pattern::quote)
            .collect(Collectors.joining(
                    "|",
                    "^(?iu:",
                    ")\\s*(\\p{Lu}[\\p{L}-]+(?![\\p{L}-])(?<!Dr|Mr|Mrs|Ms|Prof)|\\p{IsHan}{2,3}(?!\\p{IsHan}))")));

    private final Ledger ledger;
    private final Texts texts;
    private final Settings settings;
    private final People people;
    private final Map<String, List<String>> byPerson = new LinkedHashMap<>();
    private final Map<String, String> standIns = new HashMap<>();

    /** It unseals nothing until a name is asked for. */
    public Naming(Ledger ledger, Texts texts, Settings settings) {
        this.ledger = ledger;
        this.texts = texts;
        this.settings = settings;
        people = ledger.accounts().people();
    }

    /** Each person's names, the usual one first; none if we know none. The owner has the first claim to a name. */
    public Map<String, List<String>> byPerson() {
        if (!byPerson.isEmpty()) {
            return byPerson;
        }
        Set<String> taken = new HashSet<>();
        for (Voice voice : Stream.concat(Stream.of(Voice.TERMINAL), people.voices().stream())
                .toList()) {
            if (byPerson.containsKey(people.takenFor(voice))) {
                continue;
            }
            List<String> spoken = people.namesOf(voice).stream()
                    .flatMap(name -> texts.find(name).stream())
                    .toList();
            List<String> own = usable(
                    Stream.of(
                                    listed(voice, spoken),
                                    spoken.stream(),
                                    people.takenForOwner(voice) ? inProfile() : Stream.<String>empty())
                            .flatMap(names -> names),
                    voice,
                    taken);
            // What was said in private must not name the owner before others.
            if (own.isEmpty() && people.takenForOwner(voice) && !people.shared()) {
                own = usable(asIntroduced(), voice, taken);
            }
            String standIn = people.takenForOwner(voice) ? UNNAMED_OWNER : "Person " + (byPerson.size() + 1);
            taken.add(own.isEmpty() ? standIn : own.get(0));
            standIns.put(people.takenFor(voice), standIn);
            byPerson.put(people.takenFor(voice), own);
        }
        return byPerson;
    }

    private static List<String> usable(Stream<String> names, Voice voice, Set<String> taken) {
        return names.map(Excerpts::oneLine)
                .filter(name -> presentable(name, voice) && !taken.contains(name))
                .toList();
    }

    public String nameOf(Voice voice) {
        return known(voice)
                .orElseGet(() -> standIns.getOrDefault(
                        people.takenFor(voice),
                        people.takenForOwner(voice) ? UNNAMED_OWNER : "Person " + (byPerson.size() + 1)));
    }

    private Optional<String> known(Voice voice) {
        return byPerson().getOrDefault(people.takenFor(voice), List.of()).stream()
                .findFirst()
                .or(() -> listed(voice, List.of())
                        .filter(name -> presentable(name, voice)
                                && byPerson.values().stream().noneMatch(names -> names.contains(name)))
                        .findFirst());
    }

    /** A fact that we learned before we knew the owner's name calls her "User". This gives its text with the name. */
    public String named(Fact fact, String text) {
        Matcher unnamed = OPENS_UNNAMED.matcher(text);
        return fact.own()
                        && unnamed.find()
                        && !INTRODUCTION.matcher(text).lookingAt()
                        && Fact.PERSONAL.equals(fact.counters().labels().category())
                        && ledger.tellings().voicesOf(fact).stream().allMatch(people::takenForOwner)
                ? known(Voice.TERMINAL)
                        .map(name -> name + text.substring(unnamed.end()))
                        .orElse(text)
                : text;
    }

    /** The same of the words that a change is about, if they are such a fact's. */
    public String named(Change change, String content) {
        Optional<Long> fact = change.content().isEmpty() || change.kind() == Change.Kind.FIX
                ? Optional.ofNullable(change.fact())
                        .filter(own -> change.place() == null)
                        .map(FactRef::id)
                : Optional.of(change.content().get(0).text().seq());
        return fact.map(id -> named(id, content)).orElse(content);
    }

    public String named(long fact, String text) {
        return ledger.facts().withId(fact).map(found -> named(found, text)).orElse(text);
    }

    /** The name and nicknames of one item of {@code people}. */
    public static Stream<String> namesIn(JsonNode person) {
        return Stream.concat(
                Stream.of(person.path("name").asText("")), Settings.strings(person.path("nicknames")).stream());
    }

    /** The names that {@code people} gives. */
    private Stream<String> listed(Voice voice, List<String> spoken) {
        return settings.get(Setting.PEOPLE)
                .valueStream()
                .filter(person -> (people.takenForOwner(voice)
                                && person.path("name").asText().equalsIgnoreCase(settings.text(Setting.OWNER)))
                        || Stream.concat(Stream.of(voice), people.voices().stream())
                                .filter(other -> people.takenFor(other).equals(people.takenFor(voice)))
                                .anyMatch(other -> Settings.strings(person.path("ids")).stream()
                                        .anyMatch(id -> other.account().equals(id)
                                                || other.account().endsWith(":" + id))))
                .flatMap(Naming::namesIn)
                .filter(name -> !name.equals(People.UNNAMED) || spoken.contains(name));
    }

    /** At the terminal nobody has a name, but USER.md often opens an entry with it. */
    private Stream<String> inProfile() {
        return ledger.memory().files().stream()
                .filter(file -> "user".equals(file.target()))
                .flatMap(file -> file.entries().stream())
                .flatMap(entry -> Stream.ofNullable(entry.text()))
                .flatMap(id -> texts.find(id).stream())
                .flatMap(entry -> INTRODUCTION.matcher(entry).results())
                .map(found -> found.group(1))
                .limit(1);
    }

    /** From a fact that the reader learned of "my name is". The latest holds. */
    private Stream<String> asIntroduced() {
        List<TextId> personal = ledger.facts().live().stream()
                .filter(fact -> fact.store().equals(Fact.OWN)
                        && Fact.PERSONAL.equals(fact.counters().labels().category()))
                .filter(fact -> ledger.reader()
                        .importance(fact.text())
                        .filter(of -> of.kind() != Importance.Kind.FACT)
                        .isEmpty())
                .map(Fact::text)
                .sorted(Comparator.reverseOrder())
                .toList();
        texts.expect(personal);
        return personal.stream()
                .flatMap(id -> texts.find(id).stream())
                .map(INTRODUCTION::matcher)
                .filter(Matcher::lookingAt)
                .map(found -> found.group(1))
                .limit(1);
    }

    /** Some platforms give a phone number or an address as the name. Nobody may pass for the agent. */
    private static boolean presentable(String name, Voice voice) {
        return name.codePoints().anyMatch(Character::isLetter)
                && Excerpts.length(name) <= LONGEST_NAME
                && !name.contains("@")
                && !name.equalsIgnoreCase(AGENT)
                && !voice.account().endsWith(":" + name)
                && Screen.hazardOf(name).isEmpty();
    }
}
