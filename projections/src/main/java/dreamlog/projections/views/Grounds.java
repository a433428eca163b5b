package dreamlog.projections.views;

import dreamlog.events.Texts;
import dreamlog.projections.beliefs.Assessment;
import dreamlog.projections.beliefs.Obstacle;
import dreamlog.projections.beliefs.Past;
import dreamlog.projections.beliefs.Support;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.people.People;
import dreamlog.projections.rendering.ChatText;
import dreamlog.projections.rendering.Phrasebook;
import dreamlog.projections.rendering.Quoter;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Why something is believed, in a sentence and a few dated quotes. */
public record Grounds(Texts texts, People people, Phrasebook words, LocalDate today) {
    private static final int CLAIM = 300;
    private static final int QUOTE = 160;
    private static final int QUOTES = 3;

    /** The claim, where it stands, and how well it is evidenced. */
    public String sentence(Known known) {
        Past past = known.past();
        if (past != null && known.entry() == null) {
            return past.changed()
                    ? former(
                            known.text(),
                            known.heard().stream()
                                    .filter(Support.Heard::supports)
                                    .map(Support.Heard::day)
                                    .findFirst(),
                            past.since())
                    : words.say("why.over", ChatText.claim(known.text(), CLAIM), past.since());
        }
        String standing = known.entry() != null
                ? "memory"
                : known.fact() != null && known.fact().has(Obstacle.PASSING) ? "passing" : "fact";
        int days = known.days();
        String evidence = known.doubted() && (!known.denials().isEmpty() || known.entry() == null)
                ? words.say("why.denied")
                : days > 0
                        ? words.days(days)
                        : words.say(
                                known.held()
                                        ? "why.held"
                                        : known.heard().stream().anyMatch(Grounds::source)
                                                ? "why.source"
                                                : "why.unheard");
        return words.say(
                "why." + standing,
                ChatText.claim(known.text(), CLAIM),
                takenOver(known).filter(any -> days == 0 && !known.doubted()).orElse(evidence));
    }

    private Optional<String> takenOver(Known known) {
        return Optional.ofNullable(known.fact())
                .map(Assessment::fact)
                .flatMap(fact -> fact.importedFrom()
                        .map(source -> words.say(source.equals(Fact.LIST) ? "why.listed" : "why.imported", source)));
    }

    public String former(String text, Optional<LocalDate> firstSaid, LocalDate until) {
        return words.say(
                firstSaid.isPresent() ? "why.former_since" : "why.former",
                ChatText.claim(text, CLAIM),
                until,
                firstSaid.orElse(until));
    }

    /** For a list: what sets it apart from the present, or nothing. */
    public String mark(Known known) {
        Past past = known.past();
        return past == null || known.entry() != null
                ? ""
                : past.changed()
                        ? words.say("until", past.since())
                        : past.since().toString();
    }

    private static boolean source(Support.Heard heard) {
        return heard.weight() == Support.Weight.SOURCE;
    }

    /** The latest message of each of the latest days, oldest first, and the latest denial. */
    public List<Support.Heard> quoted(Known known) {
        Map<LocalDate, Support.Heard> byDay = new TreeMap<>();
        known.heard().stream()
                .filter(heard -> heard.supports() && quotable(heard))
                .forEach(heard -> byDay.put(heard.day(), heard));
        return Stream.concat(
                        byDay.values().stream().skip(Math.max(0, byDay.size() - QUOTES)),
                        known.denials().stream().filter(this::quotable).reduce((older, newer) -> newer).stream())
                .toList();
    }

    private boolean quotable(Support.Heard heard) {
        return !heard.mention().evidence().isEmpty()
                && texts.find(heard.mention().evidence().get(0)).isPresent();
    }

    public String quote(Support.Heard heard) {
        String name = !people.several()
                ? ""
                : people.namesOf(heard.voice()).stream()
                        .flatMap(id -> texts.find(id).stream())
                        .findFirst()
                        .map(found -> ", " + ChatText.of(found, 40))
                        .orElse("");
        return words.say(
                heard.mention().confirms() ? "why.quote" : "why.against",
                words.day(heard.day(), today)
                        + name
                        + heard.message()
                                .chat()
                                .assistant()
                                .map(assistant -> ", " + assistant)
                                .orElse(""),
                ChatText.of(new Quoter(texts).joined(heard.mention().evidence()), QUOTE));
    }

    public List<String> lines(Known known) {
        List<Support.Heard> quoted = quoted(known);
        return Stream.concat(
                        Stream.of(sentence(known)),
                        quoted.isEmpty() && known.days() > 0
                                ? Stream.of(words.say("why.erased"))
                                : quoted.stream().map(this::quote))
                .toList();
    }
}
