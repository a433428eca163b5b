package dreamlog.ops.ui.views;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.TextId;
import dreamlog.events.Voice;
import dreamlog.ops.ui.live.Look;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.facts.Telling;
import dreamlog.projections.people.People;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.views.ListedFact;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The person, kind and source that a list of facts is narrowed to. Each is empty for any. */
public record Facets(Optional<String> person, Optional<String> kind, Optional<String> source) {
    Predicate<Fact> among(Look look, List<Fact> facts) {
        Predicate<Fact> ofPerson =
                person.map(label -> ofPerson(look, label, facts)).orElse(fact -> true);
        return ofPerson.and(fact -> kind.stream().allMatch(wanted -> wanted.equals(kindOf(look, fact)))
                && source.stream().allMatch(wanted -> wanted.equals(sourceOf(look, fact))));
    }

    /** What they told, and what names them. */
    private static Predicate<Fact> ofPerson(Look look, String label, List<Fact> facts) {
        People people = look.ledger().accounts().people();
        Set<TextId> naming = look.naming().byPerson().getOrDefault(label, List.of()).stream()
                .flatMap(name -> look.matching(name, facts).stream())
                .collect(Collectors.toSet());
        return fact -> naming.contains(fact.text())
                || look.ledger().tellings().of(fact.fingerprint()).stream()
                        .map(Telling::voice)
                        .anyMatch(voice -> !voice.equals(Voice.EVERYWHERE)
                                && people.takenFor(voice).equals(label));
    }

    /** As `facts` names it, but what came from another assistant, its memories or its chats, stands apart. */
    static String sourceOf(Look look, Fact fact) {
        boolean imported = fact.importedFrom().isPresent()
                || (fact.own()
                        && look.beliefs().spokenOf(fact)
                        && Optional.of(look.beliefs().of(fact).support().heard())
                                .filter(heard -> !heard.isEmpty()
                                        && heard.get(0).message().chat().imported())
                                .isPresent());
        return imported ? "imported" : ListedFact.sourceOf(fact);
    }

    static String kindOf(Look look, Fact fact) {
        return look.beliefs().importance(fact).kind().name().toLowerCase(Locale.ROOT);
    }

    /** What each can be set to, by value. */
    static ObjectNode choices(Look look, List<Fact> facts) {
        ObjectNode json = Json.object();
        People people = look.ledger().accounts().people();
        ObjectNode persons = json.putObject("person");
        Stream.concat(Stream.of(Voice.TERMINAL), people.voices().stream())
                .forEach(voice ->
                        persons.put(people.takenFor(voice), look.naming().nameOf(voice)));
        return json.set(
                "source",
                Json.strings(facts.stream()
                        .map(fact -> sourceOf(look, fact))
                        .distinct()
                        .sorted()
                        .toList()));
    }
}
