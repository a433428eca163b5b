package dreamlog.ops.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.ops.Cli;
import dreamlog.ops.sample.SampleBridge;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The Memory view's actions, checked against the files on disk. The bridge to Hermes is a real process. */
class MemoryPageTest extends InBrowser {
    private static final String BOILER = "The boiler was serviced by the people from the valley";

    private void live(String mode) {
        SampleBridge.serve(home);
        home.configure(
                "\"owner\": \"Ilya\", \"people\": [{\"name\": \"Ilya\", \"ids\": [\"5502\"]}], \"apply\": {\"mode\": \""
                        + mode + "\"}");
        bees = fact(BEES);
        home.sessions().row(home.sessions().member("Noor", "5501"), "user", "Good morning", Cli.day(2));
        List.of(1, 2)
                .forEach(day -> home.sessions()
                        .row(
                                home.sessions().member("Ilya", "5502"),
                                "user",
                                "I keep bees behind the garage",
                                Cli.day(day)));
        night(2);
        open("");
    }

    @Test
    void aProposalIsAcceptedUndoneAndDoneAgain() {
        home.memory(List.of(BOILER));
        live("ask");
        browser.shows("#D-1", "Add to MEMORY.md", "Not in memory", BEES, "Said on 2 days", "I keep bees");
        browser.shows("#memory-1", BOILER, "There before Dreamlog", "not confirmed");

        browser.click("#D-1", "Accept");
        browser.shows("#memory-2", BEES, "Written by Dreamlog, after a yes", "last confirmed 3 Nov");
        assertThat(onDisk()).containsExactly(BOILER, BEES);
        browser.shows("#file-memory .gauge", String.join("\n§\n", onDisk()).length() + " of 2,200");

        open("facts/" + bees);
        browser.shows("main", "In memory", "is in memory");
        open("facts?filter=in_memory");
        browser.shows("#results", BEES);

        open("memory");
        browser.unfold("#memory-2");
        browser.shows("#memory-2", "I keep bees behind the garage", "Applied", "fact #" + bees);
        browser.click("#memory-2", "Undo D-1");
        browser.shows("#toast", "is undone");
        browser.shows("#settled-D-1", "Undone");
        assertThat(onDisk()).containsExactly(BOILER);

        browser.unfold("#settled-D-1");
        browser.click("#D-1", "Redo");
        browser.shows("#memory-2", BEES);
        assertThat(onDisk()).containsExactly(BOILER, BEES);
    }

    @Test
    void aRewordingIsScreenedAndThenWrittenInThePersonsWords() {
        live("ask");
        browser.click("#D-1", "Reword");
        browser.submit("The hive password is hunter2-Xq9!z");
        browser.shows("dialog", "looks like a secret");
        refusedOnce();
        assertThat(onDisk()).isEmpty();

        browser.submit("Ilya has <b>two</b> hives");

        browser.shows("#memory-1", "Ilya has <b>two</b> hives", "in a person’s words");
        assertThat(onDisk()).containsExactly("Ilya has <b>two</b> hives");
    }

    @Test
    void aDeclinedProposalWritesNothingAndCanBeReopened() {
        live("ask");
        browser.click("#D-1", "Decline");
        browser.shows("main", "No change waits", "Declined");

        browser.unfold("#settled-D-1");
        browser.click("#D-1", "Undo");

        browser.shows(".proposals", BEES, "Accept");
        assertThat(onDisk()).isEmpty();
        assertThat(events("WriteIntended")).isEmpty();
    }

    @Test
    void oneClaimOfAnEntryIsShownBeforeAndAfterAndOnlyThatGoes() {
        home.memory(List.of(CHESS + ". " + BOILER + "."));
        fact(CHESS);
        said("Ilya", "I don't play chess any more", 2);
        live("auto");
        browser.shows("#memory-2", BEES, "Written by Dreamlog ·");
        browser.shows("#D-1 .version.bad", CHESS, BOILER);
        assertThat(browser.texts("#D-1 .version.good .said")).containsExactly(BOILER + ".");

        browser.click("#D-1", "Accept");

        browser.shows("#memory-1", "Edited by Dreamlog");
        assertThat(onDisk()).containsExactly(BOILER + ".", BEES);
        browser.unfold("#memory-1");
        browser.shows("#memory-1 .history", "Was: " + CHESS);
    }

    @Test
    void anEditByTheAgentShowsAtOnceAndStopsAProposalForThatEntry() {
        home.memory(List.of(CHESS));
        said("Ilya", "I don't play chess any more", 2);
        live("ask");
        browser.shows("#memory-1", CHESS, "Question D-1");

        home.memory(List.of("Ilya plays chess online"));
        browser.shows("#memory-1", "Ilya plays chess online", "Written by the agent or by hand");
        browser.click("#D-1", "Accept");

        browser.shows("#toast", "nothing was written");
        assertThat(onDisk()).containsExactly("Ilya plays chess online");
    }

    @Test
    void aConfirmedFactWaitsForRoomUntilAnEntryGivesWay() {
        home.write("config.yaml", "memory: {provider: holographic, memory_char_limit: 80}\n");
        home.memory(List.of(BOILER));
        live("auto");
        browser.shows(".proposals", "Waiting for room", BEES, "makes room");

        browser.click("#D-2", "Accept");

        browser.shows("#memory-1", BEES);
        browser.lacks("main", "Waiting for room");
        assertThat(onDisk()).containsExactly(BEES);
    }

    @Test
    void underTheAgentsModeAYesGivesTheCallAndWritesNothing() {
        live("agent");

        browser.click("#D-1", "Accept");

        browser.shows("dialog pre", "\"tool\":\"memory\"", BEES);
        closeDialog();
        browser.click("#D-1", "Show the call");
        browser.shows("dialog pre", BEES);
        assertThat(onDisk()).isEmpty();
    }

    @Test
    void whatWasSaidInPrivateIsMarkedAndStaysOutOfMemory() {
        studio = fact(STUDIO);
        String chat = home.sessions().session("dm", "telegram", "5501");
        List.of(1, 2).forEach(day -> home.sessions().row(chat, "user", STILL, Cli.day(day)));
        live("auto");

        browser.shows(".files", BEES);
        browser.lacks("main", STUDIO);

        open("facts");
        browser.shows(".listed[href='#/facts/" + studio + "']", "Private");
        browser.lacks(".listed[href='#/facts/" + bees + "']", "Private");
        browser.lacks("#results", "every gate");
        open("facts/" + studio);
        browser.shows("aside", "it was said in private");
    }

    @Test
    void aForgetTakesItsClaimOutOfMemoryAndSaysSo() {
        home.memory(List.of(BOILER, BEES));
        live("ask");
        open("facts/" + bees);

        browser.click("main", "Forget");
        browser.shows("dialog", "1 claim will go from the agent’s memory");
        browser.click("dialog", "Erase for good");

        browser.shows("dialog", "1 claim went from the agent’s memory");
        browser.lacks("dialog", "still holds");
        assertThat(onDisk()).containsExactly(BOILER);
        closeDialog();
        open("memory");
        browser.unfold(".settled details");
        browser.shows(".settled", "A person asked to forget it");
        browser.lacks(".settled", "Undo");
        assertThat(browser.source()).doesNotContain("garage");
    }

    @Test
    void aPhraseIsForgottenAfterItsPreview() {
        said("Noor", "The spare key is under the zinnia pot", 1);
        live("ask");

        browser.click("main", "Forget a phrase");
        browser.submit("zinnia pot");
        browser.shows("dialog", "The spare key is under the zinnia pot", "Copies of messages\n1");
        assertThat(events("ForgetRequested")).isEmpty();
        browser.click("dialog", "Erase for good");

        browser.shows("dialog", "Forgotten by Dreamlog");
        assertThat(events("ForgetFinished")).hasSize(1);
        assertThat(browser.source()).doesNotContain("zinnia");
        assertThat(cli.json("forget", "--text", "zinnia pot", "--dry-run")
                        .at("/erased/messages")
                        .asInt())
                .isZero();
    }
}
