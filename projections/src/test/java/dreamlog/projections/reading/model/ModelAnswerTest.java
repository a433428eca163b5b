package dreamlog.projections.reading.model;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.projections.language.Range;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Seeded damage to a good answer: the parser never throws, and never makes an item up. */
class ModelAnswerTest {
    private static final String GOOD = """
        {"known": [{"fact": "f3", "message": "m12", "reading": "contradicts", "quote": "Quay {Lane} now", "now": "Noor is on Quay Lane"}],
         "new": [{"text": "Noor cycles", "about": "Noor", "sensitive": false, "until": null, "evidence": [{"message": "m12", "quote": "by bike"}]}]}""";
    private static final List<String> DEBRIS = List.of(
            "{",
            "}",
            "[",
            "]",
            "\"",
            ",",
            ":",
            "null",
            "7",
            "\\",
            "\0",
            "\ud83d",
            "```",
            "{\"known\": 3}",
            "[".repeat(2000));

    @Test
    void fencesAndProseAroundItDoNoHarm() {
        assertThat(ModelAnswer.parse("Sure {see below}:\n```json\n" + GOOD + "\n```\nAnything else?"))
                .isPresent()
                .isEqualTo(ModelAnswer.parse(GOOD));
    }

    @Test
    void anIdMayBeANumberAndOneObjectAList() {
        String loose =
                GOOD.replace("\"f3\"", "3").replace("\"m12\"", "\"{M12}\"").replaceAll("[\\[\\]]", "");
        assertThat(ModelAnswer.parse(loose)).isPresent().isEqualTo(ModelAnswer.parse(GOOD));
    }

    @Test
    void aQuoteMayEndInAFullStop() {
        String message = "yes, by bike as ever";
        List<Range> whole = List.of(new Range(0, message.length()));
        assertThat(List.of("By bike.", "“by bike”", "…by bike…", "by bike。"))
                .allSatisfy(
                        quote -> assertThat(Quotes.find(quote, message, whole)).contains(new Range(5, 12)));
        assertThat(List.of("...", "by. bike"))
                .allSatisfy(
                        quote -> assertThat(Quotes.find(quote, message, whole)).isEmpty());
    }

    @Test
    void nothingFoundIsAnAnswerButNothingUsableIsNot() {
        assertThat(List.of("{\"known\": []}", "{\"new\": null}", "<think>{}</think>{\"known\": [], \"new\": []}"))
                .allSatisfy(reply -> assertThat(ModelAnswer.parse(reply))
                        .contains(new ModelAnswer(List.of(), List.of(), Map.of(), List.of(), 0)));
        assertThat(List.of(
                        "{}",
                        "{\"facts\": []}",
                        "{\"known\": [\"f1\"], \"new\": [\"Noor cycles\"]}",
                        "{\"known\": [{\"fact\": \"ID\", \"message\": \"ID\", \"reading\": \"confirms\", \"quote\": \"TEXT\"}]}",
                        "<think>The form is {\"known\": [], \"new\": []}, so",
                        "The form is {\"known\": []}. Mine: {\"known\": [oops]}"))
                .allSatisfy(reply -> assertThat(ModelAnswer.parse(reply)).isEmpty());
    }

    @Test
    void noBeginningOfAnAnswerIsOne() {
        IntStream.range(0, GOOD.length())
                .forEach(end -> assertThat(ModelAnswer.parse(GOOD.substring(0, end)))
                        .as("cut at %d", end)
                        .isEmpty());
    }

    @Test
    void aDamagedAnswerGivesNothingOrWholeItems() {
        Random random = new Random(16);
        int parsed = 0;
        for (int round = 0; round < 5000; round++) {
            StringBuilder damaged = new StringBuilder(GOOD);
            for (int blows = 1 + random.nextInt(3); blows > 0; blows--) {
                int at = random.nextInt(damaged.length());
                damaged.replace(
                        at,
                        Math.min(damaged.length(), at + random.nextInt(12)),
                        random.nextBoolean() ? "" : DEBRIS.get(random.nextInt(DEBRIS.size())));
            }
            Optional<ModelAnswer> answer = ModelAnswer.parse(damaged.toString());
            parsed += answer.isPresent() ? 1 : 0;
            answer.ifPresent(found -> {
                assertThat(found.known().size() + found.fresh().size())
                        .as("round of %s", damaged)
                        .isLessThanOrEqualTo(2);
                assertThat(found.known()).allMatch(item -> !item.confirms());
                assertThat(found.fresh())
                        .allMatch(item ->
                                !item.text().isBlank() && !item.evidence().isEmpty());
            });
        }
        assertThat(parsed).isBetween(100, 4900);
    }
}
