package dreamlog.ops.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.ops.Cli;
import dreamlog.ops.sample.SampleBridge;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the page says of an action is what the door did, and it goes on saying so. */
class OutcomeTest extends InBrowser {
    private static final String GO = "Ilya plays go at the library club";
    private static final String ROOF = "Ilya keeps bees on the roof";

    /** Hermes's scan refuses the joiner. */
    private static final String REFUSED = "ایلیا شطرنج بازی نمی\u200cکند";

    private void live(String mode, String view) {
        SampleBridge.serve(home);
        home.configure(
                "\"owner\": \"Ilya\", \"people\": [{\"name\": \"Ilya\"}], \"apply\": {\"mode\": \"" + mode + "\"}");
        night(2);
        open(view);
    }

    private void beesAreConfirmed() {
        bees = fact(BEES);
        said("Ilya", "I keep bees behind the garage", 1, 2);
    }

    private void correctTheEntry(String wording) {
        browser.unfold("#memory-1");
        browser.click("#memory-1", "Correct");
        browser.submit(wording);
    }

    private List<String> statuses() {
        return cli.json("proposals").findValuesAsText("status");
    }

    @Test
    void aCorrectionThatChangesNothingOrThatHermesRefusesSaysSo() {
        home.memory(List.of(CHESS));
        live("ask", "memory");

        correctTheEntry(CHESS + ".");
        browser.shows("dialog", "says already, so nothing was changed");
        refusedOnce();
        assertThat(statuses()).isEmpty();
        assertThat(cli.run("chat", "--", "fix chess = " + CHESS).out()).contains("says already");

        browser.submit(REFUSED);
        browser.shows("#toast .bad", "D-2 was refused by Hermes, so MEMORY.md is unchanged");
        assertThat(onDisk()).containsExactly(CHESS);

        browser.click("#D-2", "Reword");
        browser.submit(GO);
        browser.shows("#toast", "D-2 is applied to MEMORY.md");
        assertThat(onDisk()).containsExactly(GO);
        assertThat(cli.json("facts").findValuesAsText("content")).containsExactly(GO);
        open("facts");
        browser.click("#results", GO);
        browser.shows("#past", CHESS + "\nMemory said it; no longer true since");
    }

    @Test
    void underTheAgentsModeACorrectionGivesTheCallAndItsQuestionDoesNotReturn() {
        home.memory(List.of(CHESS));
        said("Ilya", "I don't play chess any more", 2);
        live("agent", "memory");

        correctTheEntry(GO);
        browser.shows("dialog", "MEMORY.md is unchanged", "\"tool\":\"memory\"", GO);
        closeDialog();
        browser.shows(".proposals", "No change waits", "On its way");
        night(3);

        assertThat(page.get("waiting").json().path("waiting").asInt()).isZero();
        assertThat(statuses()).containsExactly("stale", "approved", "approved");
        assertThat(onDisk()).containsExactly(CHESS);

        home.memory(List.of(GO));
        browser.shows(".settled", "edited since");
        browser.lacks("main", "On its way");
    }

    @Test
    void aFactNamesItsProposalAndNoLaterNightListsItAgain() {
        beesAreConfirmed();
        live("ask", "facts/" + bees);

        List<List<String>> steps = List.of(
                List.of("", "D-1 waits for an answer"),
                List.of("no", "D-1 was declined"),
                List.of("yes undo", "D-1 was undone"));
        int day = 2;
        for (List<String> step : steps) {
            Pattern.compile("\\w+")
                    .matcher(step.get(0))
                    .results()
                    .forEach(reply -> cli.json("answer", "D-1", reply.group()));

            browser.shows("aside", "It is not in memory: " + step.get(1));
            browser.shows(".heading", "D-1");
            browser.lacks("main", "every gate", "Promoted");
            assertThat(cli.run("why", Long.toString(bees)).out())
                    .contains(step.get(1))
                    .doesNotContain("every gate", "promotions");
            day += 8;
            assertThat(night(day).path("promotions")).isEmpty();
        }
        open("facts");
        browser.shows("#results", "D-1 · Undone");
    }

    @Test
    void aLiftedRejectionAndAMisreadMessageCountAtOnce() {
        beesAreConfirmed();
        cli.at(Cli.night(2)).json("reject", Long.toString(bees));
        live("ask", "questions");

        browser.click("[id^=rejected]", "Undo");
        browser.shows("#toast", "Fact #" + bees + " is no longer rejected");
        open("facts/" + bees);
        browser.shows("aside", "on 2 days");
        browser.lacks("main", "Rejected", "rejected");
        String score = browser.texts(".headline strong").get(0);

        browser.click(".timeline", "Misread?");
        browser.click("dialog", "It was misread");
        browser.shows("aside", "on 1 day");
        browser.lacks(".headline strong", score);
    }

    @Test
    void aYesToAMergeGivesTheCallAndPromisesNothing() {
        List.of(CAT, "Noor's cat is named Quillibet").forEach(this::fact);
        live("auto", "questions");

        browser.click("#D-1", "Yes");

        browser.shows(
                "dialog",
                cli.json("answer", "D-1", "yes").path("outcome").asText(),
                "Dreamlog never merges",
                "fact_store");
        browser.lacks("body", "next night");
    }

    @Test
    void aRewordedEntryDoesNotRestOnTheWordsThatItWasProposedOn() {
        home.memory(List.of("Ilya lives in Bristol"));
        said("Ilya", "I don't live in Bristol any more, we moved to Leeds", 2);
        live("ask", "memory");

        browser.click("#D-1", "It changed");
        browser.submit("Ilya lives in Bristol");
        browser.shows("dialog", "says already");
        refusedOnce();
        browser.submit("Ilya lives in York");
        browser.shows("#memory-1", "York");
        browser.unfold("#memory-1");

        browser.shows("#memory-1", "A person gave this wording");
        browser.lacks("#memory-1", "Leeds", "any more", "last confirmed");
        assertThat(onDisk()).containsExactly("Ilya lives in York");
    }

    @Test
    void anUndoneCorrectionIsSettledAndOurEntryStaysOurs() {
        beesAreConfirmed();
        live("ask", "memory");
        browser.click("#D-1", "Accept");
        correctTheEntry(ROOF);
        browser.shows("#memory-1", ROOF, "in a person’s words");

        browser.click("#memory-1", "Undo D-3");

        browser.shows("#memory-1", BEES, "Written by Dreamlog");
        browser.shows("#settled-D-3", "Undone");
        browser.lacks("main", "On its way", "by the agent");
        assertThat(statuses()).containsExactly("applied", "undone", "undone");
        assertThat(onDisk()).containsExactly(BEES);
    }

    @Test
    void aCorrectedOrRejectedFactLosesItsAddCard() {
        beesAreConfirmed();
        fact(STUDIO);
        said("Noor", STILL, 1, 2);
        live("ask", "facts");
        long copy = fact("Noor rents the pottery studio on Alder Street");
        browser.shows("#waiting", "2");

        browser.click("li:has(#menu-" + bees + ")", "⋯");
        browser.click("dialog", "Correct");
        browser.submit(ROOF);
        browser.shows("#toast", "the fact is corrected");
        open("facts/" + copy);
        browser.click("main", "Reject");
        browser.submit("");
        browser.shows("#toast", "is rejected");

        open("memory");
        browser.shows(".proposals", "No change waits");
        Stream.of("D-1", "D-2")
                .forEach(
                        card -> assertThat(cli.run("answer", card, "yes").out()).contains("nothing was written"));
        assertThat(onDisk()).isEmpty();
    }

    @Test
    void forgettingAContradictedEntryTakesTheMessageAboutIt() throws IOException {
        home.memory(List.of("Ilya drinks coffee every morning. " + BEES + "."));
        said("Ilya", "I don't drink coffee any more", 2);
        said("Ilya", "I keep bees behind the garage", 2);
        live("ask", "memory");

        browser.click("#D-1", "Forget");
        browser.shows("dialog", "Message: I don't drink coffee any more");
        browser.lacks("dialog", "I keep bees");
        browser.click("dialog", "Erase for good");
        browser.shows("dialog", "1 claim went");
        closeDialog();

        browser.shows("#memory-1", BEES);
        assertThat(onDisk()).containsExactly(BEES + ".");
        open("nights/1");
        browser.shows("main", "Night 1", "Verified");
        assertThat(browser.source()).doesNotContain("coffee");
        assertThat(ourFilesHolding("coffee")).isEmpty();

        open("memory");
        browser.click("main", "Forget a phrase");
        browser.submit("purple zeppelin");
        browser.shows("dialog", "Nothing to erase");
        browser.lacks("dialog", "Erase for good");
    }

    @Test
    void eachClaimOfAnEntryWithNoFactBehindItIsCorrectedOrForgottenAlone() {
        home.memory(List.of(CHESS + ". " + BEES + ". The boiler was serviced by the people from the valley."));
        live("ask", "memory");

        browser.unfold("#memory-1");
        browser.click("#memory-1 .lines li:nth-child(2)", "⋯");
        browser.click("dialog", "Correct");
        browser.submit(ROOF);
        browser.shows("#memory-1 .lines", ROOF);
        browser.click("#memory-1 .lines li:nth-child(3)", "⋯");
        browser.click("dialog", "Forget");
        browser.click("dialog", "Erase for good");
        browser.shows("dialog", "1 claim went");

        assertThat(onDisk()).containsExactly(CHESS + ". " + ROOF + ".");
    }
}
