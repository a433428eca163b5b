package dreamlog.ops.ui;

import static dreamlog.ops.ui.Chromium.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.ops.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The page says only what is so. */
class TruthTest extends InBrowser {
    @Test
    void aJudgeThatWasSentNothingIsNeitherHealthyNorAgreeing() {
        home.configure("\"judge\": {\"mode\": \"shadow\", \"send_from\": [\"-42\"], \"send_sources\": [\"telegram\"]}");
        fact(STUDIO);
        said("Noor", STILL, 1, 2);
        judgedNight(2);

        open("compare");
        browser.shows("#results", "saw 0 of 2 pairs", "the chat may not be sent", "never judged");
        browser.shows("#unjudged", STUDIO, STILL);
        browser.lacks("#results", "agreed", "changed nothing", "same decisions");
        open("nights");
        browser.shows("aside", "Judged nothing", "Healthy nights\n0 of 1", "the chat may not be sent");
        browser.click(".rows", "0 of 2 judged");
        browser.shows("aside", "Pairs judged\n0 of 2");
        assertThat(cli.run("diff").out())
                .contains("saw 0 of 2 pairs", "judge.send_from")
                .doesNotContain("changed nothing");
    }

    @Test
    void aChangedFactIsNotShownAboveTheOldTextsEvidence() {
        long ana = fact("Ana lives in Lisbon");
        said("Ana", "I live in Lisbon", 1, 2);
        night(2);
        home.store().change(ana, "Ana lives in Porto", Cli.night(2).plusSeconds(60));
        cli.run("tail", "--once");

        open("facts/" + ana);
        browser.shows("main", "Ana lives in Porto", "has changed since the last night");
        browser.lacks("main", "Lisbon", "Promoted", "Score");

        browser.click("main", "old text");
        browser.shows("h1", "Ana lives in Lisbon");
        browser.shows("main", "It now reads: Ana lives in Porto", "I live in Lisbon", "Promoted");
        browser.lacks("main", "Reject", "Forget");
    }

    @Test
    void aVetoedMessageHasItsOwnDateAndIsMarkedInTheTimeline() {
        liveTwoNights();
        judgedNight(9);

        open("compare/3/3");
        browser.shows("#results .quote", "3 Nov\nMy bees behind the garage swarmed");

        open("facts/" + bees);
        browser.shows(".timeline .wary", "the judge would veto it", "swarmed");
        browser.shows(".timeline .good", "I keep bees");
        browser.lacks(".timeline .good", "swarmed");
    }

    @Test
    void eachCountInANightsRowStandsAboveAListOfThatLength() {
        liveTwoNights();
        judgedNight(3);
        Map<String, String> titles = Map.of(
                "confirmation",
                "Confirmations",
                "contradiction",
                "Contradictions",
                "veto",
                "Vetoes",
                "promotion",
                "Promotions",
                "proposal",
                "Proposals");
        for (int night = 1; night <= 3; night++) {
            open("nights");
            browser.shows("main", "Night by night");
            List<String> row = browser.texts(".night[href='#/nights/" + night + "'] .chip");
            assertThat(row).isNotEmpty();
            open("nights/" + night);
            browser.shows("h1", "Night " + night);
            titles.forEach((noun, title) -> assertThat(browser.evaluate(
                            "[...document.querySelectorAll('section')].filter(one => one.firstChild.firstChild.data === '"
                                    + title + "').flatMap(one => [...one.querySelectorAll('li')]).length"))
                    .as(title)
                    .isEqualTo(row.stream()
                            .filter(chip -> chip.contains(noun))
                            .mapToLong(chip -> Long.parseLong(chip.split(" ", 2)[0]))
                            .sum()));
        }
    }

    @Test
    void aFactOverTheCapAndTheOlderOfTwoThatClashSayWhyTheyWereNotPromoted() {
        home.configure("\"gates\": {\"publish_cap\": 1}");
        fact(STUDIO);
        bees = fact(BEES);
        long older = fact("Ana's rent is 900 euros a month");
        long newer = home.store().add("Ana's rent is 950 euros a month", Cli.day(1));
        said("Noor", STILL, 1, 2, 3);
        said("Ilya", "I keep bees behind the garage", 1, 2);
        night(3);

        open("facts/" + bees);
        browser.shows("aside", "Not promoted", "at most 1 fact");
        open("facts/" + older);
        browser.shows("aside", "clashes with fact #" + newer);
        browser.lacks("aside", "contradicted after");
        assertThat(cli.run("why", Long.toString(bees)).out()).contains("Not promoted", "at most 1 fact");
    }

    @Test
    void rejectedEndedAndMergedFactsSayWhyNoNightPromotesThem() {
        liveTwoNights();
        long copy = cat + 1;
        cli.json("reject", Long.toString(studio));
        home.store().end(bees);
        home.store().merge(copy, cat);
        cli.run("tail", "--once");
        Map<Long, String> reasons =
                Map.of(studio, "rejected it", bees, "its store has ended it", copy, "merged into fact #" + cat);

        reasons.forEach((fact, reason) -> {
            open("facts/" + fact);
            browser.shows("main", "Fact #" + fact, reason, fact == studio ? "Not promoted" : "promotes it any more");
        });

        long reworded = fact("Noor rents the pottery studio on Alder Street");
        judgedNight(3);
        open("facts/" + reworded);
        browser.shows("aside", "the same as fact #" + studio + ", which a person rejected");
        reasons.forEach((fact, reason) -> {
            open("facts/" + fact);
            browser.shows("main", "Fact #" + fact, reason);
        });
        open("facts/" + bees);
        browser.click("main", "Its evidence on night 2");
        browser.shows(".timeline", "I keep bees");
    }

    @Test
    void aForgetSaysThatMemoryStillHoldsTheEntry() throws IOException {
        home.memory(List.of(BEES));
        liveTwoNights();
        open("facts/" + bees);

        browser.click("main", "Forget");
        browser.shows("dialog", "MEMORY.md will still hold");
        browser.click("dialog", "Erase for good");

        browser.shows(
                "dialog", "MEMORY.md still holds", "Erased from Dreamlog’s own files", "Copies of memory entries\n1");
        assertThat(Files.readString(root.resolve("memories/MEMORY.md"))).contains(BEES);
        closeDialog();
        open("memory");
        browser.shows("#memory-1", "Forgotten, yet still in the file");
        assertThat(browser.source()).doesNotContain("garage");
    }

    @Test
    void scoresKeepTheirDigitsAndACutQuoteIsMarked() {
        studio = fact(STUDIO);
        said(
                "Noor",
                "Busy week over here. " + STILL
                        + " with the two big kilns and the old wheel that my aunt left me when she moved to the coast",
                1,
                2);
        night(2);
        String score = String.format(
                Locale.ROOT,
                "%.3f",
                cli.json("why", Long.toString(studio)).path("score").asDouble());

        open("facts/" + studio);
        browser.shows(".headline strong", score);
        assertThat(browser.texts(".timeline .good .said"))
                .hasSize(2)
                .allMatch(quote -> quote.matches("…I still rent.*…"));
        open("nights/1");
        browser.shows("main", "Promotions", "Score " + score);
        assertThat(browser.texts(".quote .said, .heard .said"))
                .isNotEmpty()
                .allMatch(quote -> quote.matches("…I still rent.*…"));
    }

    @Test
    void aSuggestedCommandNamesTheHomeAndNoSentenceHoldsARawKey() {
        open("memory");
        browser.shows("main code", "dreamlog night --home '" + root + "'");
        eventually(() -> assertThat(page.warnings()).contains("dreamlog night --home '" + root + "'"));

        studio = fact(STUDIO);
        night(1);
        for (String view : List.of("nights/1", "facts/" + studio)) {
            open(view);
            browser.shows("main", "the threshold");
            browser.lacks("main", "min_score");
        }
    }

    @Test
    void aLongFactIsNoHeadlineAndCanBeReadWhole() {
        long story = fact("Noor's route to work goes " + "along the river and over the bridge, ".repeat(35)
                + "and ends at the kiln");
        night(1);
        browser.resize(360);
        try {
            open("facts/" + story);
            browser.shows("h1", "Fact #" + story);
            browser.holds("document.querySelector('.timeline').getBoundingClientRect().top < 600", true);
            browser.unfold("#whole-text");
            browser.holds("document.querySelector('#whole-text').offsetHeight > 600", true);
        } finally {
            browser.resize(1280);
        }
    }
}
