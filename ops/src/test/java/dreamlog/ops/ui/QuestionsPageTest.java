package dreamlog.ops.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.ops.sample.SampleBridge;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A contradiction takes every answer that the chat has, and an answer counts at once and on the next night. */
class QuestionsPageTest extends InBrowser {
    private static final String GAVE_UP = "I don't play chess any more";
    private static final String GO = "Ilya plays go at the library club";

    private void live() {
        SampleBridge.serve(home);
        home.configure("\"owner\": \"Ilya\", \"people\": [{\"name\": \"Ilya\"}], \"apply\": {\"mode\": \"ask\"}");
        said("Ilya", GAVE_UP, 2);
        night(2);
        open("questions");
    }

    private void nothingWaitsNowOrAfterTheNextNight() {
        browser.shows("main", "Nothing waits for you");
        browser.holds("document.querySelector('#waiting').hidden", true);
        night(3);
        assertThat(page.get("waiting").json().path("waiting").asInt()).isZero();
    }

    private void misread(String within) {
        browser.click(within, "Misread?");
        browser.click("dialog", "It was misread");
        browser.shows("#toast", "no longer counts");
    }

    @Test
    void theBadgeCountsEachChangeMergeAndContradictionOnce() {
        home.memory(List.of(CHESS));
        List.of(CHESS, BEES, CAT, "Noor's cat is named Quillibet").forEach(this::fact);
        said("Ilya", "I don't keep bees any more", 2);
        live();

        browser.shows("#waiting", "3");
        browser.shows("main", "Remove from MEMORY.md", "Are these the same fact?", "Contradicted", BEES);
        assertThat(browser.texts("article")).hasSize(3);

        browser.click(".change", "Accept");

        browser.shows("#toast", "is applied");
        browser.shows("#waiting", "2");
        browser.lacks("main", CHESS);
        assertThat(onDisk()).isEmpty();
    }

    @Test
    void aFactStillHolds() {
        chess = fact(CHESS);
        live();

        browser.click("#doubt-" + chess, "It still holds");

        browser.shows("#toast", "it still holds");
        open("facts/" + chess);
        browser.shows("aside", "Not promoted");
        browser.lacks("aside .lacks", "contradicted");
        browser.lacks(".heading", "Contradicted");
        open("questions");
        nothingWaitsNowOrAfterTheNextNight();
        assertThat(cli.json("why", Long.toString(chess)).path("missing").findValuesAsText("gate"))
                .doesNotContain("contradicted");
    }

    @Test
    void aFactHasChangedAndTheCorrectionCanBeUndone() {
        chess = fact(CHESS);
        live();

        browser.click("#doubt-" + chess, "It changed");
        browser.submit(GO);
        browser.shows("#toast", "the fact is corrected");
        browser.shows("main", "Nothing waits for you");
        assertThat(cli.json("facts", "library").findValuesAsText("content")).contains(GO);
        open("memory");
        browser.unfold("#settled-D-1");
        browser.shows("#D-1", "Correct a fact", CHESS, GO);
        browser.click("#D-1", "Undo");
        browser.shows("#toast", "is undone");
        assertThat(cli.json("facts", "library").findValuesAsText("content")).containsExactly(CHESS);
    }

    @Test
    void aMessageAboutAFactWasMisread() {
        chess = fact(CHESS);
        live();

        misread("#doubt-" + chess);

        nothingWaitsNowOrAfterTheNextNight();
        open("facts/" + chess);
        browser.shows(".timeline", "Misread, as a person has said", "play chess");

        open("memory");
        browser.unfold("#settled-D-1");
        browser.shows("#D-1", "Set a message aside", CHESS, "play chess", "neither for it nor against it");
        browser.lacks("#D-1", "After", "corrected");
        browser.click("#D-1", "Undo");
        browser.shows("#waiting", "1");
    }

    @Test
    void aMessageAboutAnEntryWasMisreadAndItsProposalGoes() {
        home.memory(List.of(CHESS));
        live();

        misread("#D-1");

        browser.shows("main", "Nothing waits for you");
        open("memory");
        browser.unfold("#memory-1");
        browser.shows("#memory-1", "Not counted", "misread");
        open("questions");
        nothingWaitsNowOrAfterTheNextNight();
        assertThat(onDisk()).containsExactly(CHESS);
    }

    @Test
    void anEntryHasChanged() {
        home.memory(List.of(CHESS));
        live();

        browser.click("#D-1", "It changed");
        browser.submit(GO);

        browser.shows("#toast", "is applied to MEMORY.md");
        browser.shows("main", "Nothing waits for you");
        assertThat(onDisk()).containsExactly(GO);
    }

    @Test
    void anEntryThatAnotherMessageStillContradictsCanBeCorrectedWithoutAProposal() {
        home.memory(List.of(BEES + ". " + CHESS + "."));
        said("Ilya", GAVE_UP, 1);
        live();
        misread("#D-1");
        browser.shows("[id^=doubt]", CHESS, "The agent sees it in MEMORY.md");
        browser.shows("#waiting", "1");

        browser.click("[id^=doubt]", "It changed");
        browser.submit(GO + ".");

        browser.shows("#toast", "is applied to MEMORY.md");
        browser.shows("main", "Nothing waits for you");
        assertThat(onDisk()).containsExactly(BEES + ". " + GO + ".");
    }

    @Test
    void aContradictedEntryIsForgotten() {
        home.memory(List.of(BEES, CHESS));
        live();

        browser.click("#D-1", "Forget");
        browser.click("dialog", "Erase for good");

        browser.shows("dialog", "1 claim went");
        browser.shows("main", "Nothing waits for you");
        assertThat(onDisk()).containsExactly(BEES);
    }

    @Test
    void correctingAFactOnItsOwnPageRewritesItsEntry() {
        home.memory(List.of(BEES));
        bees = fact(BEES);
        live();
        open("facts/" + bees);

        browser.click("main", "Correct");
        browser.submit("Ilya keeps bees on the roof");

        browser.shows("#toast", "is applied to MEMORY.md");
        browser.shows("aside", "a person has corrected it");
        assertThat(onDisk()).containsExactly("Ilya keeps bees on the roof");
    }
}
