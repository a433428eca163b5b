package dreamlog.ops.cases;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.ops.reader.ScriptedModel;
import dreamlog.pipeline.journal.Journal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Shared words never choose what to change, and a doubtful match is asked. Noor is alone here, in her own chat. */
class NoGuessTest extends SharedHome {
    @BeforeEach
    void theNoteGoesToHer() {
        deliverTo(NOOR);
    }

    @ParameterizedTest
    @CsvSource({
        "Noor works at a bakery, Noor takes the bus to work, I left the bakery",
        "Noor plays tennis, Noor plays the cello, I gave up tennis",
        "Noor drives a Golf, Noor drives her mother to church, I sold the Golf"
    })
    void anEntryThatOnlySharesWordsWithAnEndedFactIsLeftAlone(String fact, String entry, String ending) {
        fact(fact);
        profile(entry);
        says(NOOR, NOOR, "Noor", "Good morning", 0);
        note(0);
        model.script = reading(ending, "contradicts", fact, "");
        says(NOOR, NOOR, "Noor", ending, 1);
        note(1);

        assertThat(cli.json("replay", "last").path("contradicted").toString()).contains(fact);
        assertThat(memory()).containsExactly(entry);
        assertThat(statuses()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "Name: Maya Okafor, Maya has a cat called Biscuit, my cat is called Waffle now, Maya has a cat called Waffle",
        "Town: Bristol, Maya teaches at a school in Bristol, I teach at a college in Bristol now, Maya teaches at a college in Bristol"
    })
    void oneContradictedEntryIsOneChange(String other, String wrong, String words, String now) {
        settings("", "ask");
        fact(wrong);
        profile(other, wrong);
        says(NOOR, NOOR, "Maya", "Good morning", 0);
        note(0);
        model.script = reading(words, "contradicts", wrong, now);
        says(NOOR, NOOR, "Maya", words, 1);
        note(1);

        assertThat(statuses()).containsExactly("open");
        yesToAll(NOOR, NOOR);
        assertThat(memory()).containsExactly(other, now);
    }

    @ParameterizedTest
    @CsvSource({
        "Noor is a teacher at Oakfield, teacher = head teacher, Noor is a head teacher at Oakfield",
        "Noor drives a van to work, van = red estate car, Noor drives a red estate car to work"
    })
    void aFixSwapsTheWordAndCanBeUndone(String entry, String fix, String fixed) {
        profile(entry);
        says(NOOR, NOOR, "Noor", "Good morning", 0);
        note(0);

        String reply = reply(NOOR, NOOR, "fix " + fix);
        assertThat(reply).contains(fixed);
        reply = reply.contains("?") ? reply(NOOR, NOOR, "yes " + numberIn(reply)) : reply;
        assertThat(memory()).containsExactly(fixed);

        reply(NOOR, NOOR, "undo " + numberIn(reply));
        assertThat(memory()).containsExactly(entry);
    }

    @ParameterizedTest
    @ValueSource(strings = {"pottery studio", "studio flat"})
    void halfAMatchIsAskedBeforeAMessageIsSetAsideAndCanBeUndone(String words) {
        model.script = ScriptedModel.finding(Map.of("I rent a studio", "Noor rents a studio"));
        says(NOOR, NOOR, "Noor", "I rent a studio", 1);
        note(1);

        String question = reply(NOOR, NOOR, "misread " + words);
        assertThat(reply(NOOR, NOOR, "list")).contains("said on 1 day");
        reply(NOOR, NOOR, "yes " + numberIn(question));
        assertThat(reply(NOOR, NOOR, "list")).doesNotContain("said on 1 day");
        reply(NOOR, NOOR, "undo " + numberIn(question));
        assertThat(reply(NOOR, NOOR, "list")).contains("said on 1 day");
    }

    @Test
    void forgetFindsAnEntryThatHasBeenRemoved() {
        profile("Noor is a patient at Brightwell", "Noor keeps bees");
        says(NOOR, NOOR, "Noor", "Good morning", 0);
        note(0);
        profile("Noor keeps bees");
        note(1);

        forgetsAsTheCommandDoes("Brightwell");
    }

    @ParameterizedTest
    @CsvSource({"the wifi password is on the fridge, wifi password", "Quillibet was sick on the rug, Quillibet"})
    void forgetFindsWordsThatOnlyAMessageHolds(String message, String words) {
        says(NOOR, NOOR, "Noor", message, 1);
        note(1);

        forgetsAsTheCommandDoes(words);
    }

    private void forgetsAsTheCommandDoes(String words) {
        assertThat(textsHolding(words)).isNotEmpty();
        reply(NOOR, NOOR, "yes " + numberIn(reply(NOOR, NOOR, "forget " + words)));
        assertThat(textsHolding(words)).isEmpty();
    }

    private List<String> textsHolding(String words) {
        List<String> texts = new ArrayList<>();
        try (Journal journal = Journal.rehearse(cli.context(cli.now, point -> {}))) {
            journal.log().forEachText(bytes -> true, (id, text) -> texts.add(text));
        }
        return texts.stream().filter(text -> text.contains(words)).toList();
    }
}
