package dreamlog.ops.ui;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.ops.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Starting the page, and what it says when something is wrong. */
class UiCommandTest extends PageTest {
    @Test
    void aBusyOrImpossiblePortIsNamed() {
        serve();

        Cli.Run busy = cli.run("ui", "--port", Integer.toString(page.address.getPort()));

        assertThat(busy.exit()).isEqualTo(1);
        assertThat(busy.err())
                .contains("Cannot listen on " + page.address.getAuthority(), "another --port")
                .hasLineCount(1);
        assertThat(cli.run("ui", "--port", "70000").exit()).isEqualTo(2);
    }

    @Test
    void withoutALogItSaysSoWritesNothingAndWaitsForTheFirstNight() {
        serve();

        assertThat(page.get("pulse").json().path("trouble").asText()).contains("There is no log", "dreamlog night");
        await().until(() -> page.warnings().contains("There is no log"));
        assertThat(root.resolve("dreamlog")).doesNotExist();

        fact(STUDIO);
        night(1);

        assertThat(page.get("pulse").json().path("night").asInt()).isEqualTo(1);
    }

    @Test
    void aDamagedLogIsNamedUntilItIsRepaired() throws IOException {
        liveTwoNights();
        serve();
        int epoch = page.get("pulse").json().path("epoch").asInt();

        Files.delete(root.resolve("dreamlog/keys.db"));

        JsonNode pulse = page.get("pulse").json();
        assertThat(pulse.path("trouble").asText()).contains("damaged", "dreamlog repair");
        assertThat(pulse.path("epoch").asInt()).isGreaterThan(epoch);
        assertThat(page.get("questions").body()).contains("dreamlog repair");

        cli.json("repair");

        assertThat(page.get("pulse").json().path("trouble").isNull()).isTrue();
    }

    @Test
    void aBadCallGetsAMessageThatRepeatsNothingOfIt() {
        liveTwoNights();
        serve();

        assertThat(List.of(
                        page.get("night", "night", "Quillibet"),
                        page.get("night", "night", 99),
                        page.get("fact", "fact", "Quillibet", "night", 2),
                        page.get("facts", "filter", "Quillibet", "page", 0),
                        page.get("comparison", "from", 2, "to", 1),
                        page.get("comparison", "from", 1, "to", 2, "min_score", "Quillibet"),
                        page.post("answer", "proposal", "Quillibet", "answer", "yes"),
                        page.post("answer", "proposal", "D-1", "answer", "Quillibet"),
                        page.post("label", "id", "Quillibet", "label", "S"),
                        page.post("lift", "key", "Quillibet"),
                        page.post("forget", "fact", cat),
                        page.post("reject", "reason", "Quillibet".repeat(2000)),
                        page.send(
                                "POST " + page.address.getPath() + "api/lift",
                                "key=%Quillibet",
                                page.ownHost(),
                                page.ownOrigin())))
                .allSatisfy(reply -> {
                    assertThat(reply.status()).as(reply.body()).isIn(400, 409);
                    assertThat(reply.body()).startsWith("{\"error\":").doesNotContain("Quillibet");
                });
    }

    @Test
    void anotherCommandLoadsNoneOfThePage() throws IOException, InterruptedException {
        assertThat(output(cli.process(List.of("-verbose:class"), "nights")))
                .contains("dreamlog.ops.past.NightsCommand")
                .doesNotContain("dreamlog.ops.ui.", "httpserver");
    }
}
