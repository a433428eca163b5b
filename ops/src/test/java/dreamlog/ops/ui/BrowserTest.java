package dreamlog.ops.ui;

import static dreamlog.ops.ui.Chromium.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** A person's ways through the page, checked against the events that they leave. */
class BrowserTest extends InBrowser {
    @Test
    void aNightOpensToItsReportAndAFactToItsEvidence() {
        liveTwoNights();
        open("nights");

        browser.shows(".legend", "4\nConfirmations", "1\nContradictions", "1\nVetoes", "2\nPromotions");
        browser.click(".rows", "2 promotions");
        browser.shows("main", "Night 2", "Promotions", STUDIO, "Reported as contradicted", CHESS);
        browser.shows("#audit", "Verified");

        browser.click("#confirmations", STUDIO);
        browser.shows(".timeline", "Confirmed", STILL, "Stored");
        browser.shows(".timeline mark", "pottery studio", "Alder Street");
        browser.shows("#near-misses", "Does anyone know a pottery studio");
        browser.shows("aside", "It is not in memory: D-", "waits for an answer");

        browser.open(page.address + "#/facts/" + studio + "/1");
        browser.shows("aside", "it needs a confirmation on a second day");
    }

    @Test
    void aProposalIsAnsweredAndTheAnswerUndone() {
        liveTwoNights();
        open("questions");
        eventually(() -> assertThat(browser.texts("#D-1 mark")).containsExactlyInAnyOrder("called", "named"));

        browser.click("#D-1", "Yes");
        browser.click("dialog", "Done");
        browser.shows("#D-1", "Approved");
        browser.click("#D-1", "Undo");
        browser.focus("#no-D-1");
        browser.press(Keys.ENTER);
        browser.shows("#D-1", "Declined");

        assertThat(recorded("ProposalAnswered", "answer"))
                .map(answer -> answer.toLowerCase(Locale.ROOT))
                .containsExactly("yes", "undo", "no");
        assertThat(recorded("ProposalAnswered", "proposal")).containsOnly("1");
    }

    @Test
    void aContradictedFactIsRejectedWithAReason() {
        liveTwoNights();
        open("questions");

        browser.click("main", "Reject");
        browser.shows("dialog", CHESS);
        browser.isReady("dialog .primary");
        browser.press("gave up in 2025", Keys.ENTER);

        browser.shows("main", "Rejected on", "gave up in 2025");
        assertThat(recorded("FactRejected", "ref")).containsExactly(Long.toString(chess));
    }

    @Test
    void pairsAreLabelledByKeyboardAloneAndASlipCanBeCorrected() {
        liveTwoNights();
        open("nights");
        browser.shows("h1", "Nights");
        List<String> facts = page.get("sample").json().path("pairs").findValuesAsText("fact");

        browser.press("7");
        browser.shows("#pair-fact", facts.get(0));
        browser.press("c");
        browser.shows("#pair-fact", facts.get(1));
        browser.press("b", "s", "u");

        browser.shows("#desk", "2 pairs labelled", "saved");
        browser.shows("#progress", "Continue", "True confirmations\n1 of", "Labels\n2");
        assertThat(recorded("PairLabelled", "label")).containsExactly("C", "S", "U");
        Map<String, String> factByRequest = cli.json("judge", "sent")
                .valueStream()
                .collect(Collectors.toMap(
                        sent -> sent.path("seq").asText(),
                        sent -> sent.path("fact").asText()));
        assertThat(recorded("PairLabelled", "request"))
                .map(factByRequest::get)
                .containsExactly(facts.get(0), facts.get(0), facts.get(1));
    }

    @Test
    void aFactIsForgottenOnlyAfterItsPreviewIsConfirmed() throws IOException {
        liveTwoNights();
        open("facts");
        browser.shows("#results", STUDIO);
        browser.press("/", "garage");
        eventually(() -> assertThat(browser.texts(".listed .said")).containsExactly(BEES));
        browser.click("#results", BEES);

        browser.click("main", "Forget");
        browser.shows("dialog", BEES, "Copies of messages\n2", "Beyond Dreamlog");
        browser.press(Keys.ENTER);
        eventually(() -> assertThat(browser.texts("dialog[open]")).isEmpty());
        assertThat(events("ForgetRequested")).isEmpty();

        browser.click("main", "Forget");
        browser.click("dialog", "Erase for good");
        browser.shows("dialog", "Forgotten", "fact_store");
        browser.click("dialog", "Done");
        browser.shows("main", "is forgotten");

        assertThat(events("ForgetRequested"))
                .singleElement()
                .satisfies(event -> assertThat(event.at("/refs/0").asText()).startsWith(bees + "@"));
        assertThat(events("Purged")).hasSize(1);
        assertThat(events("ForgetFinished")).hasSize(1);
        assertThat(ourFilesHolding("garage")).isEmpty();
        assertThat(browser.source()).doesNotContain("garage");
        browser.click("main", "All facts");
        browser.shows("#results", STUDIO);
        assertThat(browser.evaluate("document.querySelector('.search').value")).isEqualTo("");
    }

    @Test
    void aForgetElsewhereClearsTheOpenPageAndItsDialog() {
        liveTwoNights();
        open("facts/" + bees);
        browser.click("main", "Reject");
        browser.shows("dialog", BEES);

        cli.json("forget", Long.toString(bees));

        browser.shows("main", "is forgotten");
        eventually(() -> assertThat(browser.source()).doesNotContain("garage"));
    }

    @Test
    void markupAndScriptsShowAsText() {
        String markup =
                "Ilya's banner says <b>hello</b> <img src=x onerror=window.ran=1> <script>window.ran=1</script>";
        long banner = fact(markup);
        night(1);
        open("facts");

        for (String view : List.of("facts", "nights/1", "facts/" + banner)) {
            browser.open(page.address + "#/" + view);
            browser.shows(
                    "main",
                    view.equals("facts") ? "Facts" : view.equals("nights/1") ? "New facts" : "Timeline",
                    markup);
            assertThat(browser.texts("main :is(b, img, script)")).isEmpty();
        }
        browser.click("main", "Forget");
        browser.shows("dialog", markup, "This erases");

        assertThat(browser.texts("dialog :is(b, img, script)")).isEmpty();
        assertThat(browser.evaluate("window.ran")).isNull();
    }

    @Test
    void shadowStandsBesideVetoAndTheThresholdCanBeMoved() {
        liveTwoNights();
        open("compare");

        browser.shows("#results", "Shadow", "Veto", BEES, "Vetoed pairs", "swarmed today");
        assertThat(browser.texts("tbody td:nth-child(3) s")).contains("Promoted");

        browser.click("main", "What if");
        browser.shows("#results", "Both ways give the same decisions");
        browser.focus("#threshold");
        browser.press(Keys.END);
        browser.shows("#results", "With 1.00", STUDIO);
    }

    @Test
    void anEmptyPageFillsInAsEventsArrive() {
        open("nights");
        browser.shows("main", "There is no log");

        cli.run("tail", "--once");
        browser.shows("main", "No night has run yet");

        night(1);
        browser.shows("main", "1 night");
        Map.of(
                        "1",
                        "No change waits",
                        "2",
                        "Recall is off",
                        "6",
                        "The judge was off",
                        "3",
                        "Nothing waits for you",
                        "7",
                        "Nothing to label yet")
                .forEach((key, words) -> {
                    browser.press(key);
                    browser.shows("main", words);
                });
        browser.press("4");
        browser.shows("main", "No facts yet");

        fact(STUDIO);
        cli.run("tail", "--once");
        browser.shows("#results", STUDIO, "New since last night");
    }

    @Test
    void everyViewFitsAPhoneAndLoadsOnlyFromTheServer() {
        liveTwoNights();
        open("");
        browser.resize(360);
        try {
            Map.of(
                            "told",
                            "Recall is off",
                            "memory",
                            "Accept",
                            "nights",
                            "Night by night",
                            "nights/2",
                            "Verified",
                            "facts",
                            STUDIO,
                            "facts/" + studio,
                            "Does anyone",
                            "compare",
                            "Vetoed pairs",
                            "questions",
                            "Yes, the same",
                            "label",
                            "Cannot tell")
                    .forEach((view, words) -> {
                        browser.open(page.address + "#/" + view);
                        browser.shows("main", words);
                        assertThat(browser.evaluate(
                                        "document.documentElement.scrollWidth - document.documentElement.clientWidth"))
                                .as(view)
                                .isEqualTo(0L);
                    });
            browser.holds(
                    "[...document.querySelectorAll('nav a')].map(tab => tab.getBoundingClientRect()).every(box => box.height >= 44 && box.width >= 44 && box.left >= 0 && box.right <= innerWidth)",
                    true);
            open("compare");
            browser.holds(
                    "[...document.querySelectorAll('select')].filter(field => { const whole = field.cloneNode(true); field.after(whole); whole.style.width = 'max-content'; const fits = whole.offsetWidth <= field.offsetWidth; whole.remove(); return fits; }).length",
                    2L);
            open("questions");
            browser.click("#D-1", "No, different");
            browser.shows("#toast", "is declined");
            browser.holds(
                    "document.querySelector('#toast p').getBoundingClientRect().bottom <= document.querySelector('.brand').getBoundingClientRect().bottom",
                    true);
        } finally {
            browser.resize(1280);
        }
        assertThat((List<?>) browser.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)"))
                .isNotEmpty()
                .allMatch(address -> address.toString().startsWith(page.address.toString()));
    }

    @Test
    void aPageThatHasLostItsServerShowsNoText() {
        liveTwoNights();
        open("facts");
        browser.shows("#results", STUDIO);

        page.close();

        browser.shows("main", "Start dreamlog ui --home");
        assertThat(browser.source()).doesNotContain(STUDIO);
        browser.open("about:blank");
        assertThat(browser.complaints()).allMatch(complaint -> complaint.contains("net::ERR_"));
    }
}
