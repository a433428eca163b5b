package dreamlog.ops.ui;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.ops.Cli;
import dreamlog.ops.sample.SampleBridge;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The page, {@code facts} and {@code why} say the same at once, with no night after what a person did. */
class AgreementTest extends PageTest {
    @BeforeEach
    void live() {
        SampleBridge.serve(home);
        home.configure("\"owner\": \"Ilya\", \"people\": [{\"name\": \"Ilya\"}], \"apply\": {\"mode\": \"ask\"}");
        bees = fact(BEES);
        chess = fact(CHESS);
        said("Ilya", "I keep bees behind the garage", 1, 2);
        said("Ilya", "I don't play chess any more", 2);
        night(2);
    }

    @Test
    void afterAnAnswerAndItsUndo() {
        serve();
        page.post("answer", "proposal", "D-1", "answer", "yes").json();
        assertThat(agreedGates(bees)).contains("in_memory");
        assertThat(Cli.ids(listed("in_memory"), "facts")).containsExactly(bees);
        assertThat(page.get("memory").json().at("/files/0/entries/0/facts/0").asLong())
                .isEqualTo(bees);

        page.post("answer", "proposal", "D-1", "answer", "undo").json();
        assertThat(agreedGates(bees)).doesNotContain("in_memory");
        assertThat(listed("in_memory").path("facts")).isEmpty();
    }

    @Test
    void afterACorrectionOfWhatMemoryStates() {
        cli.json("answer", "D-1", "yes");
        night(3);
        serve();
        page.post(
                        "correct",
                        "fact",
                        bees,
                        "version",
                        shown(bees).path("version").asText(),
                        "text",
                        "Ilya keeps bees on the roof")
                .json();

        assertThat(agreedGates(bees)).contains("contradicted").doesNotContain("in_memory");
        assertThat(listed("in_memory").findValuesAsText("content")).containsExactly("Ilya keeps bees on the roof");
    }

    @Test
    void afterAMisreadAndItsUndo() {
        serve();
        assertThat(agreedGates(chess)).contains("contradicted");
        misreadTheFirstMessageOf(chess);
        misreadTheFirstMessageOf(bees);
        assertThat(agreedGates(chess)).doesNotContain("contradicted");
        assertThat(agreedGates(bees)).contains("one_day_only");
        assertThat(page.get("questions").json().at("/contradicted/total").asInt())
                .isZero();

        JsonNode card = page.get("memory")
                .json()
                .at("/settled/items")
                .valueStream()
                .filter(item -> item.path("fact_id").asLong() == chess)
                .findAny()
                .orElseThrow();
        assertThat(card.path("kind").asText()).isEqualTo("misread");
        assertThat(card.path("after")).isEqualTo(card.path("before"));
        page.post("answer", "proposal", card.path("proposal").asText(), "answer", "undo")
                .json();
        assertThat(agreedGates(chess)).contains("contradicted");
    }

    @Test
    void afterARejectionIsLifted() {
        cli.json("reject", Long.toString(bees));
        night(3);
        serve();
        assertThat(agreedGates(bees)).contains("rejected");

        page.post(
                        "lift",
                        "key",
                        page.get("questions").json().at("/rejected/items/0/key").asText())
                .json();
        assertThat(agreedGates(bees)).doesNotContain("rejected");
        assertThat(shown(bees).path("rejected").asBoolean()).isFalse();
    }

    @Test
    void whenTheEvidenceIsOlderThanTheWindow() {
        cli.json("answer", "D-1", "yes");
        night(100);
        serve();

        assertThat(agreedGates(bees)).contains("in_memory").doesNotContain("not_confirmed");
        assertThat(shown(bees).at("/why/ref_days").asInt()).isEqualTo(2);
        assertThat(page.get("memory").json().at("/files/0/entries/0/evidence")).hasSize(2);
    }

    @Test
    void afterACorrectionInAMarkdownFileOnlyTheLinesAroundItAreShown() {
        home.memory(
                List.of(
                        "# Ports\n- Alpha is on 3001\n- Beta is on 3002\n- Gamma is on 3003\n- Delta is on 3004\n- Kappa is on 3005"));
        serve();
        JsonNode claim = page.get("memory").json().at("/files/0/entries/0/claims/2");
        assertThat(claim.path("item").asText()).isEqualTo("Ports: Gamma is on 3003");

        page.post(
                        "correct",
                        "entry",
                        claim.path("entry").asText(),
                        "start",
                        claim.path("start"),
                        "text",
                        "Gamma is on 4000")
                .json();

        assertThat(String.join(
                        "",
                        page.get("memory").json().at("/settled/items/0/after").findValuesAsText("text")))
                .isEqualTo("…\n- Beta is on 3002\n- Gamma is on 4000\n- Delta is on 3004\n…");
        assertThat(onDisk()).singleElement().asString().contains("# Ports\n- Alpha", "Gamma is on 4000");
    }

    private void misreadTheFirstMessageOf(long fact) {
        JsonNode shown = shown(fact);
        page.post(
                        "misread",
                        "fact",
                        fact,
                        "version",
                        shown.path("version").asText(),
                        "message_id",
                        shown.at("/why/evidence/0/message_id"))
                .json();
    }

    private JsonNode listed(String filter) {
        return page.get("facts", "filter", filter, "page", 0).json();
    }

    private JsonNode shown(long fact) {
        return page.get("fact", "fact", fact, "night", page.get("pulse").json().path("night"))
                .json();
    }

    /** Holds the list against `dreamlog facts` and the fact against {@code why}, and returns what the fact lacks. */
    private List<String> agreedGates(long fact) {
        assertThat(listed("all")
                        .path("facts")
                        .valueStream()
                        .filter(row -> !row.path("rejected").asBoolean())
                        .map(row -> essentials(((ObjectNode) row)
                                .put(
                                        "contradicted",
                                        row.path("obstacles").toString().contains("contradicted")))))
                .containsExactlyInAnyOrderElementsOf(cli.json("facts")
                        .valueStream()
                        .map(AgreementTest::essentials)
                        .toList());
        ObjectNode why = (ObjectNode) shown(fact).path("why");
        why.path("evidence").forEach(mention -> ((ObjectNode) mention).remove(List.of("at", "misread", "pieces")));
        assertThat(why.<JsonNode>without("timezone"))
                .isEqualTo(((ObjectNode) cli.json("why", Long.toString(fact)))
                        .without(List.of("sentence", "quotes", "replaced", "near_misses")));
        return why.path("missing").findValuesAsText("gate");
    }

    private static JsonNode essentials(JsonNode fact) {
        return ((ObjectNode) fact).retain("fact_id", "content", "days", "in_memory", "contradicted", "private");
    }
}
