package dreamlog.ops.answers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.ops.Cli;
import dreamlog.ops.HomeTest;
import dreamlog.projections.settings.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A forget takes all that states the fact, and nothing else. */
class ExactForgetTest extends HomeTest {
    private static final String DIABETES = "Ilya has diabetes and takes insulin every morning.";
    private static final String RECYCLING = "The recycling goes out on Monday morning";
    private static final String NOTES = "buy stamps\n\n## My own notes\n**Themes:** mine\n- insulin is in the fridge\n";

    private String log() {
        return cli.run("log", "--text").out();
    }

    private Path diary() {
        return root.resolve("memories/DREAMS.md");
    }

    @Test
    void onlyAnEntryThatStatesTheFactIsOfferedAndByReadableWords() {
        fact(DIABETES);
        home.memory(
                List.of(RECYCLING, DIABETES, "The vet sells insulin", "The wifi is slow upstairs. Ilya has diabetes."));
        said("Ilya", "Good morning everyone", 1);
        night(2);

        JsonNode report = cli.json("forget", "1");

        assertThat(report.findValues("call"))
                .map(JsonNode::toString)
                .filteredOn(call -> call.contains("old_text"))
                .containsExactly(
                        "{\"tool\":\"memory\",\"action\":\"remove\",\"target\":\"memory\",\"old_text\":\"and takes\"}",
                        "{\"tool\":\"memory\",\"action\":\"replace\",\"target\":\"memory\",\"old_text\":\"The wifi is slow upstairs. Ilya has\",\"content\":\"The wifi is slow upstairs.\"}");
        assertThat(log()).contains("Good morning everyone", RECYCLING).doesNotContain("insulin");
    }

    @Test
    void aTerminalSeesWhatWouldGoAndAProgramOnlyCounts() {
        fact(DIABETES);
        home.memory(List.of(DIABETES));
        said("Ilya", "Picked up the insulin", 1);
        night(2);

        assertThat(cli.run("forget", "1", "--dry-run").out()).doesNotContain("insulin");
        cli.interactive = true;
        assertThat(cli.json("forget", "1", "--dry-run").toString()).doesNotContain("insulin");
        assertThat(cli.run("forget", "1", "--dry-run").out()).contains("Picked up the insulin", "“" + DIABETES + "”");
        assertThat(cli.run("forget", "1", "--yes").out()).doesNotContain("insulin");
    }

    @ParameterizedTest
    @ValueSource(strings = {"rebuild", "forget 1", "gate sweep"})
    void whatAPersonAddedToTheDiaryStays(String command) throws IOException {
        fact(DIABETES);
        said("Ilya", "I have diabetes and take insulin every morning", 1, 2, 3);
        night(3);
        Files.writeString(diary(), "My insulin diary\n\n" + Files.readString(diary()) + NOTES);
        String before = Files.readString(diary());
        if (command.equals("gate sweep")) {
            home.store().forget(1, Cli.day(4));
        }

        assertThat(cli.run(command.split(" ", -1)).exit()).isZero();
        assertThat(Files.readString(diary()).equals(before)).isEqualTo(command.equals("rebuild"));
        night(4);
        cli.run("rebuild");

        assertThat(diary()).content(UTF_8).startsWith("My insulin diary\n").containsOnlyOnce(NOTES);
        assertThat(Files.readString(diary()).contains("diabetes")).isEqualTo(command.equals("rebuild"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Ilya has diabetes and takes insulin every morning",
                "Ilya has diabetes, and takes insulin every morning.",
                "Ilya has diabetes and takes insulin each morning.",
                "Every morning Ilya takes insulin; he has diabetes",
                "Ilya has diabetes and takes insulin every morning before school"
            })
    void aRewordingStaysOutUntilAPersonSaysIt(String reworded) {
        fact(DIABETES);
        night(1);
        home.store().forget(1, Cli.day(2));
        night(2);

        long again = home.store().add(reworded, Cli.day(3));
        night(3);
        assertThat(log()).doesNotContain("insulin");

        said("Ilya", "I have diabetes and take insulin every morning before school", 4);
        assertThat(Cli.ids(night(4), "new_facts")).containsExactly(again);
        home.memory(List.of(reworded));
        night(5);
        assertThat(cli.json("why", Long.toString(again)).path("memory")).isNotEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Ilya has diabetes and takes insulin every morning. He likes figs.",
                "Ilya has mild diabetes and takes insulin every morning"
            })
    void editingAnEntryDoesNotBringItsWordsBack(String edited) {
        fact(DIABETES);
        home.memory(List.of(DIABETES));
        night(1);
        cli.json("forget", "1");

        home.memory(List.of(edited));
        night(2);
        home.memory(List.of(edited, RECYCLING));
        night(3);

        assertThat(log()).contains(RECYCLING).doesNotContain("insulin");
    }

    @ParameterizedTest
    @ValueSource(strings = {"flag", "y\ny\n", "n\ny\n"})
    void aDuplicateIsOfferedInTheSameForget(String answers) {
        fact("Noor's cat is called Quillibet.");
        fact("Noor's cat is named Quillibet.");
        fact("Noor's cat is afraid of thunder");
        said("Noor", "Quillibet has been sick on the rug", 1);
        night(2);
        assertThat(cli.json("forget", "1", "--dry-run").path("duplicates").findValuesAsText("fact_id"))
                .containsExactly("2");

        cli.interactive = !answers.equals("flag");
        cli.input = answers;
        assertThat((cli.interactive ? cli.run("forget", "1") : cli.run("forget", "1", "--with-duplicates")).exit())
                .isZero();

        night(3);
        assertThat(log().contains("Quillibet")).isEqualTo(answers.startsWith("n"));
        assertThat(log()).contains("thunder");
    }

    @Test
    void aQueuedWriteThatHoldsItIsReported() {
        fact(DIABETES);
        home.write(
                "pending/memory/a1.json",
                "{\"payload\": {\"action\": \"remove\", \"old_text\": \"Ilya\", \"matched_entry\": \"" + DIABETES
                        + "\"}}");
        home.write(
                "pending/memory/b2.json", "{\"payload\": {\"action\": \"add\", \"content\": \"" + RECYCLING + "\"}}");
        night(1);

        assertThat(cli.json("forget", "1").toString())
                .contains("pending/memory/a1.json", "/memory reject a1")
                .doesNotContain("b2", "insulin");
    }

    @Test
    void aMessageGoesByItsRecordedLinkWhenTheRulesWouldNoLongerMakeIt() {
        fact("Noor drinks coffee at work");
        home.sessions()
                .row(
                        home.sessions().group(),
                        "assistant",
                        "Do you still drink coffee at work?",
                        Cli.day(1).minusSeconds(5));
        said("Noor", "Yes I do", 1);
        night(2);
        assertThat(cli.json("mentions")).hasSize(1);
        night(200);
        night(201);

        cli.json("forget", "1");

        assertThat(log()).doesNotContain("Yes I do");
    }

    @Test
    void withBothKeysLostAFactIsForgottenAgainAndRepairSaysWhatIsNot() throws IOException {
        fact(DIABETES);
        fact(STUDIO);
        said("Ilya", "Picked up the insulin", 1);
        night(2);
        cli.json("forget", "1");
        Files.delete(root.resolve("dreamlog/keys.db"));
        Files.delete(root.resolve("dreamlog/digest.key"));

        assertThat(cli.run("repair").out()).contains("forget --text").doesNotContain("Forgets and D-numbers stand");

        night(3);
        assertThat(log()).contains(STUDIO).doesNotContain("insulin");
    }

    /** They lie before the window, so that only the search of {@code state.db} can keep them out once it is widened. */
    @ParameterizedTest
    @ValueSource(strings = {"plain", "long", "structured", "after a row that is not UTF-8"})
    void aMessageThatWasNeverCopiedStaysOutInEveryForm(String form) {
        fact(DIABETES);
        String group = home.sessions().group();
        long first = home.sessions().row(group, "user", "[Noor] Good morning everyone", Cli.day(-100));
        if (form.endsWith("UTF-8")) {
            home.sessions()
                    .db()
                    .run("UPDATE messages SET content = content || CAST(x'ff' AS TEXT) WHERE id = ?", first);
        }
        String content = switch (form) {
            case "long" -> "[Ilya] " + "So it goes. ".repeat(500) + "Picked up the insulin";
            case "structured" -> "\0json:[{\"text\": \"[Ilya] Picked up the \\u0069nsulin\"}]";
            default -> "[Ilya] Picked up the insulin";
        };
        home.sessions().row(group, "user", content, Cli.day(-99));
        night(1);

        cli.json("forget", "1");
        home.configure("\"%s\": 200".formatted(Setting.CORROBORATION_DAYS.key()));
        night(2);

        assertThat(log()).contains("Good morning everyone").doesNotContain("insulin");
    }

    /** Each home has facts from one frame and one pool of everyday words, so that only a made-up name tells them apart. */
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
    void forgettingOneFactOfAGeneratedHomeTakesItsOwnTextsAndNoOthers(long seed) throws IOException {
        Random dice = new Random(seed);
        List<String> people = List.of("Noor", "Ilya", "Mara");
        List<String> deeds = new ArrayList<>(List.of(
                "take %s every morning",
                "work at %s on Monday",
                "play %s after dinner",
                "keep the car at %s",
                "read %s at night",
                "call %s from the office"));
        Collections.shuffle(deeds, dice);
        List<List<String>> texts = new ArrayList<>();
        List<String> entries = new ArrayList<>();
        for (String deed : deeds.subList(0, 1 + dice.nextInt(deeds.size()))) {
            String who = people.get(dice.nextInt(people.size()));
            String name = dice.nextInt(4) == 0
                    ? "Z" + (1000 + dice.nextInt(9000))
                    : "Q"
                            + dice.ints(4, 0, 5)
                                    .mapToObj(List.of("ub", "ar", "ix", "ol", "em")::get)
                                    .collect(Collectors.joining())
                            + "v" + (char) ('a' + texts.size());
            String fact = who + " " + deed.formatted(name).replaceFirst(" ", "s ");
            List<String> messages = List.of(
                    "I " + deed.formatted(name),
                    "what about " + name.toLowerCase(Locale.ROOT) + "?!",
                    name.substring(0, 3) + "\u00ad" + name.substring(3) + " again");
            fact(fact);
            messages.forEach(message -> said(who, message, 1 + dice.nextInt(5)));
            entries.add(fact.replace("every", "each") + ".");
            texts.add(List.of(
                    name, fact, entries.get(entries.size() - 1), messages.get(0), messages.get(1), messages.get(2)));
        }
        List<String> smallTalk = List.of(
                "Good morning everyone",
                "Dinner takes ages",
                "Who has the car on Monday?",
                "Ilya, call me at the office",
                "Good night, Noor and Mara",
                "Work was fine");
        smallTalk.forEach(words -> said(people.get(dice.nextInt(people.size())), words, 1 + dice.nextInt(5)));
        people.forEach(who -> said(who, "hello", 1));
        home.memory(Stream.concat(entries.stream(), Stream.of(RECYCLING)).toList());
        night(6);
        String own = "## Mine\n" + String.join("\n", smallTalk) + "\n";
        Files.writeString(diary(), Files.readString(diary()) + own);
        int chosen = dice.nextInt(texts.size());

        // What the rules took for evidence of the fact goes with it, rightly or not.
        List<String> linked = cli.json("mentions", Integer.toString(chosen + 1)).findValuesAsText("text");

        JsonNode report = cli.json("forget", Integer.toString(chosen + 1));
        night(7);

        assertThat(log() + Files.readString(diary())).doesNotContain(texts.remove(chosen));
        texts.forEach(other -> assertThat(log()).contains(other));
        assertThat(log())
                .contains(smallTalk.stream()
                        .filter(words -> linked.stream().noneMatch(words::contains))
                        .toList())
                .contains(RECYCLING);
        assertThat(diary()).content(UTF_8).contains(own);
        assertThat(report.path("duplicates")).isEmpty();
        assertThat(report.findValuesAsText("old_text"))
                .singleElement()
                .satisfies(piece -> assertThat(entries)
                        .filteredOn(entry -> entry.contains(piece))
                        .containsExactly(entries.get(chosen)));
    }
}
