package dreamlog.ops.ui;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.ops.Cli;
import dreamlog.ops.ui.live.LiveLog;
import dreamlog.ops.ui.views.NightsView;
import dreamlog.pipeline.home.Home;
import dreamlog.replay.past.Past;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The page's calls say what the commands say, and its actions leave the commands' events. */
class ViewsTest extends PageTest {
    @BeforeEach
    void start() {
        liveTwoNights();
        serve();
    }

    @Test
    void eachNightCountsOnlyWhatWasNewToIt() {
        judgedNight(3);

        JsonNode nights = page.get("nights").json();

        assertThat(nights.findValuesAsText("confirmations")).containsExactly("2", "2", "0");
        assertThat(nights.findValuesAsText("contradictions")).containsExactly("0", "1", "0");
        assertThat(nights.valueStream().map(night -> night.path("vetoes").asInt()))
                .containsExactly(0, 1, 0);
        assertThat(nights.findValuesAsText("promotions")).startsWith("0", "2");
    }

    @Test
    void aNightAFactAndAComparisonAreThoseOfTheCommands() {
        assertThat(page.get("night", "night", 2).json().path("report")).isEqualTo(cli.json("replay", "2"));
        assertThat(page.get("audit", "night", 1).json()).isEqualTo(cli.json("audit", "1"));

        JsonNode why = cli.json("why", Long.toString(studio));
        assertThat(page.get("fact", "fact", studio, "night", 2).json().at("/why/score"))
                .isEqualTo(why.path("score"));
        assertThat(page.get("near-misses", "fact", studio, "night", 2).json())
                .hasSize(1)
                .isEqualTo(why.path("near_misses"));

        JsonNode shadow = page.get("comparison", "from", 1, "to", 2).json();
        assertThat(shadow.path("changes").findValues("section"))
                .isNotEmpty()
                .isEqualTo(cli.json("diff", "1..2").findValues("section"));
        assertThat(Cli.ids(shadow, "vetoes")).containsExactly(bees);
        assertThat(page.get("comparison", "from", 1, "to", 2, "min_score", 0.9)
                        .json()
                        .findValues("after"))
                .isNotEmpty()
                .isEqualTo(
                        cli.json("diff", "1..2", "--set", "gates.min_score=0.9").findValues("after"));
    }

    @Test
    void searchIgnoresCaseAccentsAndWordOrderAndSeesFactsNewerThanTheNight() {
        assertThat(found("STUDIO noor")).containsExactly(studio);
        long cafe = fact("Zoë opened a café");
        long pottery = fact("小岚每周三去学陶艺");
        cli.run("tail", "--once");

        assertThat(found("zoe cafe")).containsExactly(cafe);
        assertThat(found("陶艺")).containsExactly(pottery);
        assertThat(found("#" + chess)).containsExactly(chess);
        assertThat(found("studio chess")).isEmpty();
        assertThat(Cli.ids(
                        page.get("facts", "filter", "contradicted", "page", 0).json(), "facts"))
                .containsExactly(chess);
    }

    @Test
    void factsComeAPageAtATimeAndAPageBeyondTheEndIsTheLast() {
        IntStream.range(0, 60).forEach(shelf -> fact("Shelf " + shelf + " holds jars"));
        cli.run("tail", "--once");

        JsonNode first = page.get("facts", "filter", "all", "page", 0).json();
        JsonNode last = page.get("facts", "filter", "all", "page", 9).json();

        assertThat(first.path("total").asInt()).isEqualTo(65);
        assertThat(Cli.ids(first, "facts")).hasSize(50).startsWith(studio, bees);
        assertThat(Cli.ids(last, "facts")).hasSize(15).doesNotContainAnyElementsOf(Cli.ids(first, "facts"));
    }

    @Test
    void aSecretIsNeverServed() {
        long secret = fact("The router password is hunter2-Xq9!z");
        cli.run("tail", "--once");
        assertThat(page.get("fact", "fact", secret, "night", 2)
                        .json()
                        .path("content")
                        .asText())
                .isEqualTo("[hidden: secret]");

        judgedNight(3);

        assertThat(everythingServed()).contains("[hidden: secret]").doesNotContain("hunter2");
    }

    @Test
    void aRejectionIsListedAndCanBeLifted() {
        page.post("reject", "fact", chess, "version", versionOf(chess), "reason", "He gave it up")
                .json();

        JsonNode questions = page.get("questions").json();
        assertThat(questions.at("/contradicted/total").asInt()).isZero();
        assertThat(questions.at("/rejected/items/0/reason").asText()).isEqualTo("He gave it up");
        assertThat(recorded("FactRejected", "ref")).containsExactly(Long.toString(chess));

        page.post("lift", "key", questions.at("/rejected/items/0/key").asText()).json();

        assertThat(cli.json("reject", "--list").path("rejected")).isEmpty();
    }

    @Test
    void anActionNeverHitsATextThatThePageDidNotShow() {
        String seen = versionOf(chess);
        home.store().change(chess, "Ilya plays go at the library club", Cli.night(2));

        assertThat(page.post("forget", "fact", chess, "version", seen).body()).contains("has changed or gone");
        assertThat(page.post("reject", "fact", chess, "version", seen).body()).contains("has changed or gone");

        assertThat(events("ForgetRequested")).isEmpty();
        assertThat(events("FactRejected")).isEmpty();
    }

    @Test
    void theSampleHoldsNoVerdict() {
        assertThat(page.get("sample").json().path("pairs"))
                .hasSize(2)
                .allSatisfy(
                        pair -> assertThat(pair.fieldNames()).toIterable().containsExactly("id", "fact", "message"));
    }

    @Test
    void afterAForgetByTheCommandLineNothingOfItIsServedOrFound() {
        assertThat(everythingServed()).contains("bees", "swarmed");
        assertThat(found("garage")).containsExactly(bees);

        cli.json("forget", Long.toString(bees));

        assertThat(everythingServed()).contains("pottery").doesNotContain("bees", "garage", "swarmed");
        assertThat(found("garage")).isEmpty();
    }

    @Test
    void aViewThatAForgetOvertakesIsBuiltAgain() {
        Home folder = new Home(root);
        AtomicBoolean forgotten = new AtomicBoolean();

        String served = new LiveLog(() -> context(warning -> {}), () -> new Past(folder)).look(look -> {
            String night = NightsView.one(look, 2).toString();
            if (!forgotten.getAndSet(true)) {
                assertThat(night).contains("bees");
                cli.json("forget", Long.toString(bees));
            }
            return night;
        });

        assertThat(served).contains("[withheld]").doesNotContain("bees");
    }

    private List<Long> found(String query) {
        return Cli.ids(
                page.get("facts", "query", query, "filter", "all", "page", 0).json(), "facts");
    }

    private String versionOf(long fact) {
        return page.get("fact", "fact", fact, "night", 2).json().path("version").asText();
    }

    private String everythingServed() {
        int last = page.get("pulse").json().path("night").asInt();
        List<RunningPage.Reply> replies = new ArrayList<>(List.of(
                page.get("memory"),
                page.get("nights"),
                page.get("questions"),
                page.get("sample"),
                page.get("facts", "filter", "all", "page", 0),
                page.get("facts", "filter", "past", "page", 0),
                page.get("comparison", "from", 1, "to", last),
                page.get("comparison", "from", 1, "to", last, "min_score", 0.9)));
        for (int night = 1; night <= last; night++) {
            replies.add(page.get("night", "night", night));
            for (String fact : recorded("FactVersionRecorded", "hermesId")) {
                replies.add(page.get("fact", "fact", fact, "night", night));
                replies.add(page.get("near-misses", "fact", fact, "night", night));
            }
        }
        return replies.stream().map(reply -> reply.json().toString()).collect(Collectors.joining("\n"));
    }

    @Test
    void whatIsToldFollowsTheSettingsAStoreAndAForget() {
        assertThat(toldOf("bees")).doesNotContain("garage");
        home.configure("\"recall\": {\"enabled\": true}");
        assertThat(toldOf("bees")).contains("behind the garage").doesNotContain("boiler");

        fact("The boiler is serviced in May");
        assertThat(toldOf("bees")).contains("behind the garage", "boiler");

        cli.json("forget", Long.toString(bees));
        assertThat(toldOf("bees")).contains("boiler").doesNotContain("garage");
    }

    private String toldOf(String message) {
        return page.post("told", "message", message).json().toString();
    }
}
