package dreamlog.replay.eval;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.pipeline.home.Times;
import dreamlog.projections.confirmations.Claim;
import dreamlog.projections.confirmations.MentionReader;
import dreamlog.projections.confirmations.Pairs;
import dreamlog.projections.confirmations.Utterance;
import dreamlog.projections.language.Analyzer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Facts and messages, with the true reading of their pairs.
 *
 * @param labels the reading of a pair, or {@code unsure}
 * @param otherwise the label of every other pair
 */
public record LabelledChat(List<String> facts, List<Utterance> utterances, Map<Pair, String> labels, String otherwise) {
    static final String UNSURE = "unsure";

    /** Indexes into the facts and the utterances. */
    public record Pair(int fact, int utterance) {}

    /** One for each group of the rows that {@link RuleEvaluation#pairs} takes. */
    public static List<LabelledChat> ofPairs(List<JsonNode> rows) {
        return PairReadings.groups(Row.numbered(rows)).stream()
                .map(LabelledChat::ofGroup)
                .toList();
    }

    static LabelledChat ofGroup(List<Row> group) {
        List<String> facts =
                group.stream().map(row -> row.text("fact")).distinct().toList();
        Map<Pair, String> labels = new HashMap<>();
        for (int i = 0; i < group.size(); i++) {
            Row row = group.get(i);
            labels.put(new Pair(facts.indexOf(row.text("fact")), i), Objects.requireNonNullElse(row.reading(), UNSURE));
        }
        return new LabelledChat(
                facts, group.stream().map(PairReadings::utterance).toList(), labels, UNSURE);
    }

    /** The examples of every language folder, each by itself. */
    public static List<LabelledChat> ofExamples() {
        List<String> keys = List.of("label", "sender", "fact", "message", "quote");
        List<JsonNode> rows = new ArrayList<>();
        for (String language : Analyzer.languages()) {
            for (String example : Analyzer.wordList(language, "examples")) {
                String[] cells = example.split("\\|", -1);
                ObjectNode row = JsonNodeFactory.instance.objectNode();
                IntStream.range(0, cells.length).forEach(i -> row.put(keys.get(i), cells[i].strip()));
                rows.add(row);
            }
        }
        return ofPairs(rows);
    }

    /** A whole chat. Its labels list, by reading and then by a fact's id, the numbers of messages from 1. */
    public static LabelledChat ofChat(JsonNode chat, JsonNode labelled) {
        List<Row> facts = Row.numbered(chat.path("facts").valueStream().toList());
        List<Utterance> utterances = new ArrayList<>();
        Map<Integer, Integer> byNumber = new HashMap<>();
        String question = null;
        for (Row message : Row.numbered(chat.path("messages").valueStream().toList())) {
            String text = message.text("text").strip();
            if ("assistant".equals(message.optional("role"))) {
                question = text.endsWith("?") || text.endsWith("？") ? text : null;
            } else {
                byNumber.put(message.number(), utterances.size());
                utterances.add(utterance(message, question));
                question = null;
            }
        }
        Map<Pair, String> labels = new HashMap<>();
        for (String label : List.of(UNSURE, "confirms", "contradicts")) {
            for (Row fact : facts) {
                labelled.path(label)
                        .path(fact.json().path("id").asText())
                        .valueStream()
                        .map(number -> byNumber.get(number.asInt()))
                        .filter(Objects::nonNull)
                        .forEach(utterance -> labels.put(new Pair(fact.number() - 1, utterance), label));
            }
        }
        return new LabelledChat(
                facts.stream().map(fact -> fact.text("text")).toList(), utterances, labels, "unrelated");
    }

    /** Without a time, a message cannot be told to follow the one before, and so stands alone. */
    private static Utterance utterance(Row message, @Nullable String question) {
        String chat = message.json().path("chat").asText();
        Optional<Instant> at = Times.parse(message.optional("at"));
        return new Utterance(
                message.text("text"),
                message.optional("quote"),
                false,
                question,
                message.optional("sender"),
                null,
                at.isPresent() ? chat : "message " + message.number(),
                !chat.startsWith("-"),
                false,
                at.orElse(Instant.EPOCH));
    }

    String labelOf(int fact, int utterance) {
        return labels.getOrDefault(new Pair(fact, utterance), otherwise);
    }

    Pairs pairs(Analyzer analyzer) {
        return new MentionReader(
                        analyzer,
                        List.of(),
                        facts.stream().map(fact -> new Claim(fact, true)).toList())
                .with(utterances, 1);
    }
}
