package dreamlog.projections.report.deciding;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.events.FileEvent.PendingWrite;
import dreamlog.events.Section;
import dreamlog.projections.settings.Setting;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MemorySectionsTest {
    private static final String CHESS = "Ilya plays chess at the library club";
    private static final String BEES = "Tomas keeps bees behind the old garage";
    private static final String CHOIR = "Maureen sings in the community choir";
    private static final String VESPA = "Noor rides a green Vespa to work";

    private final Given given = new Given();

    private static List<String> stale(Given.Outcome night) {
        return night.report().path("md_decays").findValuesAsText("entry");
    }

    @Test
    void anUnmentionedEntryIsAskedAboutAndThenRests() {
        given.said("Noor", "hello", -70)
                .memory(0, CHESS, VESPA, "📌 " + BEES, "Short")
                .said("Ilya", "I play chess at the library", 0);

        assertThat(stale(given.decide(1))).containsExactly(VESPA);
        assertThat(stale(given.decide(20))).isEmpty();
        assertThat(stale(given.decide(106))).containsExactly(CHESS, VESPA);
    }

    @Test
    void aNewEntryIsNotQuestionedTheNextNight() {
        given.memory(0).decide(0);

        assertThat(stale(given.memory(1, CHESS).decide(2))).isEmpty();
        assertThat(stale(given.decide(62))).containsExactly(CHESS);
    }

    @Test
    void rewritingAnEntryAnswersTheQuestion() {
        given.said("Noor", "hello", -70).memory(0, BEES + " since 2024").decide(1);

        given.memory(2, BEES + " since 2025").decide(2);

        assertThat(stale(given.decide(80))).isEmpty();
        assertThat(stale(given.decide(95))).hasSize(1);
    }

    @Test
    void anEntryThatAPersonContradictsIsReportedWithoutAnyFact() {
        Given.Outcome night = given.memory(0, CHESS)
                .said("Ilya", "I don't play chess any more", 1)
                .decide(2);

        assertThat(night.at("/contradicted/0/nearest_entry/full_entry")).isEqualTo(CHESS);
        assertThat(stale(night)).isEmpty();
        assertThat(given.decide(3).decisions().wakes()).isFalse();
    }

    @Test
    void anAnchorMatchesTheEntryAsItNowIs() {
        given.fact("Ilya's chess lessons cost 150 a month", 0)
                .memory(0, "Ilya's  chess lessons cost 100 a month")
                .unanswered(1);

        Given.Outcome night = given.memory(2, "Ilya's  chess lessons cost 120 a month\nPaid in cash", VESPA)
                .decide(2);

        assertThat("Ilya's  chess lessons cost 120 a month\nPaid in cash")
                .isEqualTo(night.at("/conflicts/0/nearest_entry/full_entry"))
                .contains(night.at("/conflicts/0/nearest_entry/old_text"));
    }

    @Test
    void aFullFileWakesOnceAFortnightOrWhenItGrows() {
        given.memory(0, "📌" + "x".repeat(1900));

        assertThat(given.decide(1).decisions().wakes()).isTrue();
        assertThat(given.decide(2).decisions().wakes()).isFalse();
        assertThat(given.memory(3, "📌" + "x".repeat(1900), "📌" + "y".repeat(260))
                        .decide(3)
                        .decisions()
                        .wakes())
                .isTrue();
        assertThat(given.decide(16).decisions().wakes()).isFalse();
        assertThat(given.decide(17).decisions().wakes()).isTrue();
    }

    @Test
    void aLossIsRaisedUntilTheAgentHasHeardOfIt() {
        given.memory(0, CHESS, BEES, CHOIR, VESPA).decide(0);

        Given.Outcome night = given.memory(1, CHESS, BEES).unanswered(1);

        assertThat(night.at("/alerts/0/lost")).isEqualTo("2");
        assertThat(night.at("/alerts/0/entries/0")).isEqualTo(CHOIR);
        assertThat(given.decide(2).alerts()).containsExactly("memory_loss");
        assertThat(given.decide(3).alerts()).isEmpty();
    }

    @Test
    void theAgentsOwnTidyingIsNoLoss() {
        given.memory(0, CHESS, BEES, CHOIR, VESPA).decide(0);

        assertThat(given.memory(1, CHESS + "; " + BEES, CHOIR + ". " + VESPA)
                        .decide(1)
                        .alerts())
                .isEmpty();
    }

    @Test
    void anEntryCutToItsBeginningIsAnAlert() {
        String whole =
                "The boiler is serviced by the landlord each autumn, and the spare valve is under the sink; the thermostat resets "
                        + "after a power cut, the meter is behind the shed, and the engineer needs two days of notice.";
        given.memory(0, whole, BEES, CHOIR, VESPA).decide(0);

        assertThat(given.memory(1, whole.substring(0, 65), BEES, CHOIR, VESPA)
                        .decide(1)
                        .alerts())
                .containsExactly("entry_truncated");
    }

    @Test
    void aProbeIsRaisedOncePerDisappearance() {
        given.personal(Setting.PROBES, "\"green Vespa\"").memory(0, CHESS);

        assertThat(given.decide(0).at("/alerts/0/probe")).isEqualTo("green Vespa");
        assertThat(given.decide(1).alerts()).isEmpty();
        given.memory(2, CHESS, VESPA).decide(2);
        assertThat(given.memory(3, CHESS).decide(3).alerts()).containsExactly("probe_missing");
    }

    @Test
    void queuedWritesCountAsMemoryAndAnOldQueueIsAnAlert() {
        given.fact(BEES, 8);
        List<PendingWrite> queue = new ArrayList<>(
                Collections.nCopies(4, new PendingWrite(0, Given.noon(0), "memory", given.entry(BEES), null)));
        queue.add(new PendingWrite(1, Given.noon(0), "memory", null, given.entry("plays chess")));

        Given.Outcome night = given.memory(0, queue, CHESS).decide(9);

        assertThat(night.ids(Section.NEW_FACTS)).isEmpty();
        assertThat(stale(night)).isEmpty();
        assertThat(night.alerts()).containsExactly("pending_writes");
        assertThat(given.decide(10).alerts()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"Noor rides a green Vespa,day window", "Гоша пьёт кофе без сахара,окно", "小岚每周三去学陶艺,天窗口"})
    void theDiaryIsInTheLanguageOfMostFacts(String fact, String wording) {
        assertThat(given.fact(fact, 0).decide(1).at("/diary"))
                .startsWith("## Dream 2026-11-03\n")
                .contains(wording);
    }
}
