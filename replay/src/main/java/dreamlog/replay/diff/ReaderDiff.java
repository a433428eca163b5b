package dreamlog.replay.diff;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dreamlog.events.Finding;
import dreamlog.events.Texts;
import dreamlog.projections.beliefs.Assessment;
import dreamlog.projections.beliefs.Beliefs;
import dreamlog.projections.beliefs.Findings;
import dreamlog.projections.beliefs.Support;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.ledger.Night;
import dreamlog.projections.ledger.NightInput;
import dreamlog.projections.reading.rules.MentionReading;
import dreamlog.projections.reading.rules.UnsealedInput;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.rendering.Quoter;
import dreamlog.projections.settings.Setting;
import dreamlog.replay.explain.Explanation;
import dreamlog.replay.explain.Quote;
import dreamlog.replay.past.Moment;
import dreamlog.replay.past.Past;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The reader against the rules, on the messages that it had read by one night, whichever mode that night ran in. */
public final class ReaderDiff {
    private ReaderDiff() {}

    /** {@code {night, date, mode, messages_read, agreed, differences: [{fact_id, content, message_id, day, reader, rules, text}], facts: […]}} */
    public static ObjectNode of(Past past, String night) {
        List<NightInput> inputs = new ArrayList<>();
        ObjectNode json = Json.object();
        past.walk(past.one(night), Duration.ZERO, new Past.Visitor() {
            @Override
            public void opening(Night opened, Ledger ledger) {
                inputs.clear();
                Stream.of("on", "off")
                        .forEach(mode -> inputs.add(NightInput.of(
                                ledger,
                                opened.opened(),
                                ledger.settings().with(Map.of(Setting.READER_MODE.key(), TextNode.valueOf(mode))),
                                ledger.carryover())));
            }

            @Override
            public void closed(Moment moment) {
                json.put("night", moment.night().number())
                        .put("date", moment.night().date().toString())
                        .put("mode", moment.input().settings().text(Setting.READER_MODE));
                Set<Finding> found = new LinkedHashSet<>(moment.found());
                if (moment.input().settings().text(Setting.READER_MODE).equals("on")) {
                    // That night's rules left these messages to the reader.
                    found.addAll(new MentionReading(new UnsealedInput(inputs.get(1), past.texts(), 1)).mentions());
                }
                compare(inputs.get(0), inputs.get(1), new Findings(found), past.texts(), json);
            }
        });
        return json;
    }

    private static void compare(
            NightInput withReader, NightInput byRules, Findings findings, Texts texts, ObjectNode json) {
        Map<Long, String> readers = withReader.reader().readers();
        Map<Long, Assessment> rules = Beliefs.of(byRules, findings, List.of()).inWindow().all().stream()
                .collect(Collectors.toMap(one -> one.fact().id(), one -> one));
        ArrayNode differences = Json.array();
        ArrayNode facts = Json.array();
        int agreed = 0;
        for (Assessment one :
                Beliefs.of(withReader, findings, List.of()).inWindow().all()) {
            Optional<Assessment> other =
                    Optional.ofNullable(rules.get(one.fact().id()));
            String content = Explanation.screened(new Quoter(texts), one.fact().text());
            Map<Long, Support.Heard> read = byMessage(one.support().heard());
            Map<Long, Support.Heard> ruled =
                    byMessage(other.map(found -> found.support().heard()).orElse(List.of()));
            for (long message : Stream.concat(read.keySet().stream(), ruled.keySet().stream())
                    .distinct()
                    .sorted()
                    .filter(id -> !readers.getOrDefault(id, "").isEmpty())
                    .toList()) {
                Support.Heard heard = requireNonNull(read.getOrDefault(message, ruled.get(message)));
                if (reading(read.get(message)).equals(reading(ruled.get(message)))) {
                    agreed++;
                } else {
                    differences.add(Json.about(one.fact().ref())
                            .put("content", content)
                            .put("message_id", heard.message().row())
                            .put("day", heard.day().toString())
                            .put("reader", reading(read.get(message)))
                            .put("rules", reading(ruled.get(message)))
                            .put("text", Quote.of(heard.mention().evidence(), texts)));
                }
            }
            int daysByRules = other.map(found -> found.support().days()).orElse(0);
            if (one.support().days() != daysByRules) {
                facts.add(Json.about(one.fact().ref())
                        .put("content", content)
                        .put("learned", one.fact().own())
                        .put("days_reader", one.support().days())
                        .put("days_rules", daysByRules));
            }
        }
        json.put(
                        "messages_read",
                        readers.values().stream()
                                .filter(model -> !model.isEmpty())
                                .count())
                .put("unread", withReader.reader().backlog())
                .put("agreed", agreed);
        json.set("differences", differences);
        json.set("facts", facts);
    }

    private static Map<Long, Support.Heard> byMessage(List<Support.Heard> heard) {
        return heard.stream()
                .collect(Collectors.toMap(one -> one.message().id(), one -> one, (first, second) -> first));
    }

    private static String reading(Support.@Nullable Heard heard) {
        return heard == null ? "nothing" : heard.mention().confirms() ? "confirms" : "contradicts";
    }
}
