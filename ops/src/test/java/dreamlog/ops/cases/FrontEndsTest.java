package dreamlog.ops.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dreamlog.ops.Cli;
import dreamlog.ops.reader.ScriptedModel;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Viewer × evidence × front end, on one home. Each piece of evidence is a fact with a word of its own, and its messages hold a
 * second word that only a quote can show. A front end that lists must show exactly what the table gives; any other, nothing more.
 */
class FrontEndsTest extends SharedHome {
    private static final String TOM = "5504";
    private static final int TODAY = 6;

    private enum Evidence {
        FAMILY_EARLY(FAMILY, ILYA, "Ilya", "accordion", "porch", 1),
        FAMILY_LATE(FAMILY, NOOR, "Noor", "trombone", "attic", 4),
        IN_THE_CLUB(CLUB, STRANGER, "The band", "bassoon", "cellar", 1),
        OWNER_IN_PRIVATE(NOOR, NOOR, "Noor", "ukulele", "pantry", 1),
        ILYA_IN_PRIVATE(ILYA, ILYA, "Ilya", "harmonica", "garage", 1),
        SAM_IN_PRIVATE(SAM, SAM, "Sam", "clarinet", "balcony", 4),
        STORED("", "", "Noor", "mandolin", "", 0);

        final String chat;
        final String account;
        final String name;
        final String word;
        final String aside;
        final int day;

        Evidence(String chat, String account, String name, String word, String aside, int day) {
            this.chat = chat;
            this.account = account;
            this.name = name;
            this.word = word;
            this.aside = aside;
            this.day = day;
        }

        String cue() {
            return "I play the " + word;
        }

        String fact() {
            return name + " plays the " + word;
        }
    }

    /** @param sees a mark for each {@link Evidence}, in its order */
    private record Viewer(String name, String chat, String account, String sees) {
        List<Evidence> seen() {
            return Arrays.stream(Evidence.values())
                    .filter(one ->
                            sees.split(" ", -1)[List.of(Evidence.values()).indexOf(one)].equals("x"))
                    .toList();
        }
    }

    private static final List<Viewer> VIEWERS = List.of(
            new Viewer("the family, when the owner asks", FAMILY, NOOR, "x x - - - - -"),
            new Viewer("the club", CLUB, STRANGER, "- - x - - - -"),
            new Viewer("the owner", NOOR, NOOR, "x x x x - - x"),
            new Viewer("Ilya", ILYA, ILYA, "x x - - x - -"),
            new Viewer("Sam, who left the family on day 2", SAM, SAM, "x - - - - x -"),
            new Viewer("a silent member", TOM, TOM, "- - - - - - -"),
            new Viewer("a stranger called Ilya", STRANGER, STRANGER, "- - x - - - -"));

    private final List<DynamicTest> cells = new ArrayList<>();

    @TestFactory
    List<DynamicTest> eachFrontEndShowsAViewerOnlyTheEvidenceThatTheyMaySee() throws IOException {
        everybodySpeaks();
        for (Viewer viewer : VIEWERS) {
            askInTheChat(viewer);
            lists(
                    viewer,
                    "the plugin's file",
                    recalled(viewer.chat(), viewer.account()),
                    one -> one != Evidence.STORED);
        }
        readEachChat();
        deliverPayloads();
        deliverNotes();
        return cells;
    }

    private void everybodySpeaks() {
        settings(PEOPLE + ",", "ask");
        model.script = ScriptedModel.finding(
                Arrays.stream(Evidence.values()).collect(Collectors.toMap(Evidence::cue, Evidence::fact)));
        fact(Evidence.STORED.fact());
        says(TOM, TOM, "Tom", "Hello", 0);
        says(STRANGER, STRANGER, "Ilya", "Hello", 0);
        says(FAMILY, SAM, "Sam", "bye all", 2);
        EnumSet.complementOf(EnumSet.of(Evidence.STORED))
                .forEach(one -> says(
                        one.chat,
                        one.account,
                        nameOf(one.account),
                        one.cue() + " in the " + one.aside,
                        one.day,
                        one.day + 1));
        says(FAMILY, ILYA, "Ilya", "Good evening", TODAY);
        night(TODAY);
    }

    private void askInTheChat(Viewer viewer) {
        String chat = viewer.chat();
        lists(viewer, "/dream list", reply(chat, viewer.account(), "list"), one -> true);
        lists(viewer, "the tool", reply(chat, viewer.account(), "list", "--tool"), one -> true);
        keepsTo(viewer, "/dream", reply(chat, viewer.account(), ""));
        keepsTo(viewer, "/dream status", reply(chat, viewer.account(), "status"));
        String why = Arrays.stream(Evidence.values())
                .map(one -> reply(chat, viewer.account(), "why " + one.word))
                .collect(Collectors.joining("\n"));
        lists(viewer, "/dream why", why, one -> true);
        cells.add(dynamicTest(
                viewer.name() + " × quotes",
                () -> viewer.seen().forEach(one -> assertThat(why).contains(one.aside))));
    }

    /** A stored fact that nobody has told goes to the model in a request apart, which has no say in any text. */
    private void readEachChat() {
        model.calls.clear();
        VIEWERS.forEach(viewer -> says(
                viewer.chat(),
                viewer.account(),
                nameOf(viewer.account()),
                "What shall I play in chat " + viewer.chat() + "?",
                TODAY + 1));
        cli.at(Cli.night(TODAY + 1));
        for (Viewer viewer : VIEWERS) {
            String status = reply(viewer.chat(), viewer.account(), "status");
            // The owner hears both groups, and those who spoke in a group today hear that one.
            int unread = viewer.chat().equals(NOOR) ? 3 : viewer.chat().equals(STRANGER) ? 2 : 1;
            cells.add(dynamicTest(
                    viewer.name() + " × the backlog",
                    () -> assertThat(status).containsPattern("Unread messages( here)?: " + unread + "\\.")));
        }
        night(TODAY + 1);
        for (Viewer viewer : VIEWERS) {
            String sent = model.calls.stream()
                    .filter(call -> call.text().contains("chat " + viewer.chat() + "?")
                            && !call.text().contains("Leave \"new\" empty"))
                    .map(call -> call.data().toString())
                    .collect(Collectors.joining("\n"));
            lists(viewer, "the reader's requests", sent, one -> true);
        }
    }

    private static String nameOf(String account) {
        return Map.of(NOOR, "Noor", SAM, "Sam", TOM, "Tom").getOrDefault(account, "Ilya");
    }

    /** A note says each thing once, so each chat is sent the one that a lost delivery would repeat. */
    private void deliverNotes() {
        settings(PEOPLE + ",", "ask");
        for (Viewer viewer : VIEWERS) {
            home.write("cron/jobs.json", """
                {"jobs": [{"id": "0123456789ab", "script": "dream-precheck.py", "deliver": "telegram:%s", "last_delivery_error": "timeout"}]}""".formatted(viewer.chat()));
            String note = note(TODAY + 2 + VIEWERS.size());
            keepsTo(viewer, "the note", note);
            if (viewer.chat().startsWith("-") || viewer.chat().equals(NOOR)) {
                cells.add(dynamicTest(
                        viewer.name() + " is asked", () -> assertThat(note).contains("Remember this?")));
            }
        }
    }

    /** No agent answers, so each night offers the same again. */
    private void deliverPayloads() {
        settings(PEOPLE + ",", "agent");
        for (Viewer viewer : VIEWERS) {
            deliverTo(viewer.chat());
            lists(
                    viewer,
                    "the agent's payload",
                    cli.at(Cli.night(TODAY + 2 + VIEWERS.indexOf(viewer)))
                            .run("gate", "night")
                            .out(),
                    one -> one != Evidence.STORED);
        }
    }

    /** @param listed the evidence that this front end would show to somebody who may see it all */
    private void lists(Viewer viewer, String frontEnd, String shown, Predicate<Evidence> listed) {
        keepsTo(viewer, frontEnd, shown);
        cells.add(dynamicTest(
                viewer.name() + " × " + frontEnd + " shows",
                () -> assertThat(viewer.seen().stream().filter(listed))
                        .as("%s × %s", viewer.name(), frontEnd)
                        .allSatisfy(one -> assertThat(shown).contains(one.word))));
    }

    private void keepsTo(Viewer viewer, String frontEnd, String shown) {
        Stream<String> hidden = Arrays.stream(Evidence.values())
                .filter(one -> !viewer.seen().contains(one))
                .flatMap(one -> Stream.of(one.word, one.aside))
                .filter(word -> !word.isEmpty());
        cells.add(dynamicTest(
                viewer.name() + " × " + frontEnd + " hides",
                () -> assertThat(shown).as("%s × %s", viewer.name(), frontEnd).doesNotContain(hidden.toList())));
    }
}
