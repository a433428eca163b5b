package dreamlog.ops.chat;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.ops.Cli;
import dreamlog.ops.memory.WritingHome;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The note and the replies, as a person reads and answers them. */
class OnAPhoneTest extends WritingHome {
    @BeforeEach
    void noorHasSpoken() {
        mode("ask");
        said("Noor", "Good morning to all of you", 1);
        cli.at(Cli.day(2));
    }

    @Test
    void aQuestionIsAskedOnceMoreAfterAWeek() {
        fact(STUDIO);
        said("Noor", STILL, 1, 2);

        assertThat(Stream.of(2, 8, 9, 10, 17).map(day -> note(day).contains("Remember this?")))
                .containsExactly(true, false, true, false, false);
    }

    @Test
    void yesNeedsANumberOnlyAmongSeveralQuestions() {
        home.write("memories/MEMORY.md", "Noor drives a Golf\n§\nThe gate is green");
        dream(NOOR, "forget Golf");
        dream(NOOR, "forget gate");
        assertThat(dream(NOOR, "yes")).contains("number", "D-1", "D-2");
        dream(NOOR, "no 2");

        assertThat(dream(NOOR, "yes", "--tool")).startsWith("Nothing was done");
        assertThat(dream(NOOR, "Yes!")).startsWith("Forgotten");
        assertThat(memory()).containsExactly("The gate is green");
    }

    @Test
    void aLongListHasANextPage() {
        home.write(
                "memories/MEMORY.md",
                IntStream.range(100, 130)
                        .mapToObj(shelf -> "Shelf " + shelf + " is full")
                        .collect(Collectors.joining("\n§\n")));

        assertThat(dream(NOOR, "list")).endsWith("…and 18 more: /dream list page 2");
        assertThat(dream(NOOR, "list shelf page 2"))
                .startsWith("• Shelf 112")
                .endsWith("…and 6 more: /dream list shelf page 3");
        assertThat(dream(NOOR, "list 3").lines()).hasSize(6);
    }

    @Test
    void textThatWasShownCanBeCopiedBack() {
        String entry = "The check at /healthz reads `~/app/state.json` with PORT=80";
        home.write("memories/MEMORY.md", entry);

        String shown = dream(NOOR, "list").replaceAll("^• | \\(in memory\\)$", "");
        dream(NOOR, "fix " + shown + " = " + shown.replace("80", "81"));

        assertThat(shown).contains("/healthz");
        assertThat(memory()).containsExactly(entry.replace("80", "81"));
    }

    @Test
    void eachIsAnsweredInTheirOwnLanguage() {
        said("Ilya", "Доброе утро, как у вас дела?", 1);

        assertThat(dreamInGroup(ILYA, "")).startsWith("Ничего не изменилось");
        assertThat(dreamInGroup(NOOR, "")).startsWith("Nothing has changed");
    }
}
