package dreamlog.ops.cases;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.ops.Cli;
import dreamlog.ops.reader.ScriptedModel;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Settings;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a night's reading brings to the note and to {@code /dream}. The note goes to the family's group. */
class NoteTest extends SharedHome {
    private static final String BEES = "Noor keeps bees";

    /** The model reads each message that holds a key's words as the new item beside them: its text, and further keys. */
    private void learning(String... cueTextAndKeys) {
        model.script = request -> {
            ObjectNode answer = Json.object();
            answer.putArray("known");
            for (JsonNode message : request.path("messages")) {
                for (String item : cueTextAndKeys) {
                    String[] parts = item.split(" \\| ", -1);
                    if (!message.has("context") && message.path("text").asText().contains(parts[0])) {
                        answer.withArrayProperty("new")
                                .addObject()
                                .put("text", parts[1])
                                .put("about", message.path("from").asText())
                                .<ObjectNode>setAll((ObjectNode) Settings.json("{" + parts[2].replace('\'', '"') + "}")
                                        .orElseThrow())
                                .putArray("evidence")
                                .addObject()
                                .put("message", message.path("id").asText())
                                .put("quote", parts[0]);
                    }
                }
            }
            return Json.line(answer);
        };
    }

    private static String event(int weight, int day) {
        return "'kind': 'event', 'weight': " + weight + ", 'on': '" + date(day) + "'";
    }

    @Test
    void whatWasLearnedGetsOneLineWeightiestFirstAndOnlyWhereItWasHeard() {
        learning(
                "keep bees | Noor keeps bees | 'weight': 2",
                "like Wordle | Noor likes Wordle | 'weight': 1",
                "allergic to nuts | Ilya is allergic to nuts | 'weight': 3",
                "have diabetes | Ilya has diabetes | 'weight': 3",
                "saw the dentist | Noor saw the dentist | " + event(2, 1));
        said("Noor", "I like Wordle, I keep bees and I saw the dentist", 1);
        said("Ilya", "I'm allergic to nuts", 1);
        saidInPrivate(ILYA, "I have diabetes", 1);

        assertThat(note(1)).isEqualTo("Learned: Ilya is allergic to nuts; Noor keeps bees; Noor likes Wordle.");
        assertThat(note(2)).isEmpty();
        assertThat(dream(ILYA, "")).contains("Ilya has diabetes");
    }

    @Test
    void triviaAndPastEventsAreWorthNoNote() {
        learning(
                "like Wordle | Noor likes Wordle | 'weight': 1",
                "saw the dentist | Noor saw the dentist | " + event(2, 1));
        said("Noor", "I like Wordle and I saw the dentist", 1);

        assertThat(note(1)).isEmpty();
        assertThat(facts()).contains("Noor likes Wordle");
    }

    @Test
    void theOwnerIsCalledByTheNameThatHerProfileGives() {
        settings("", "auto");
        deliverTo(NOOR);
        learning("keep bees | User keeps bees | 'weight': 2");
        saidInPrivate(NOOR, "I keep bees", 1);
        assertThat(note(1)).isEqualTo("Learned: User keeps bees.");

        profile("Name: Maya Okafor. Solo developer.");
        saidInPrivate(NOOR, "I keep bees, as you know", 2);

        assertThat(note(2)).startsWith("Remembered: Maya keeps bees");
        assertThat(memory()).contains("Maya keeps bees");
        assertThat(note(3) + note(4)).isEmpty();
        assertThat(dream(NOOR, "list bees").lines()).hasSize(1);
    }

    @Test
    void aNameThatSheOnlySaidNamesHerEarlierAndHerFixedFactsEverywhere() {
        settings("", "auto");
        deliverTo(NOOR);
        learning(
                "in Bristol | User lives in Bristol | 'weight': 2",
                "server runs | User's server runs Debian | 'weight': 2");
        saidInPrivate(NOOR, "I live in Bristol, and my server runs Debian", 1);
        note(1);
        dream(NOOR, "fix Bristol = Leeds");

        learning("name is Maya | User's name is Maya | 'weight': 2");
        saidInPrivate(NOOR, "My name is Maya", 2);
        note(2);

        assertThat(dream(NOOR, "brief"))
                .contains("Maya:\n- lives in Leeds", "- Maya's server runs Debian")
                .containsOnlyOnce("User");
        assertThat(dream(NOOR, "fix Debian = Ubuntu"))
                .contains("(was “Debian”)")
                .doesNotContain("User");
        assertThat(dream(NOOR, "undo 2")).startsWith("Restored: Maya's server runs Debian");
        assertThat(dream(NOOR, "undo 2")).startsWith("That was taken back already.");
        dream(NOOR, "forget Debian");
        assertThat(dream(NOOR, "no")).startsWith("Kept: Maya's server runs Debian");
        assertThat(cli.run("proposals").out())
                .contains("Maya's server runs Debian")
                .doesNotContain("User");
    }

    @Test
    void aFactThatEndsOutsideMemoryIsNamedOnce() {
        learning("keep bees | " + BEES + " | 'weight': 2");
        said("Noor", "I keep bees", 1);
        note(1);
        model.script = reading("sold my hives", "contradicts", BEES, "");
        said("Noor", "I sold my hives", 2);

        assertThat(note(2)).startsWith("No longer true: " + BEES).contains("/dream holds");
        assertThat(note(3)).isEmpty();
        assertThat(dream(NOOR, "holds bees")).contains(BEES);
    }

    @Test
    void whyPrefersAnEndedFactWithTheWordToAGuessAmongTheLiveOnes() {
        learning(
                "Harry Potter | Noor loves Harry Potter | 'weight': 2",
                "make baskets | Noor makes baskets | 'weight': 2");
        said("Noor", "I make baskets", 1);
        said("Noor", "I love Harry Potter", 1);
        note(1);
        dream(NOOR, "fix baskets = Noor makes pottery");
        dream(NOOR, "fix pottery = Noor makes candles");
        dream(NOOR, "undo 1");
        assertThat(cli.run("facts").out()).contains("Harry").doesNotContain("pottery");

        assertThat(cli.run("why", "pottery").out())
                .contains("Noor makes pottery")
                .doesNotContain("Harry");
    }

    @Test
    void aSlipOfTheFingerDoesNothingAndSaysSo() {
        said("Noor", "Good morning", 1);
        note(1);

        assertThat(dream(NOOR, "forgt bees"))
                .startsWith("I do not know that command")
                .contains("/dream list");
        assertThat(cli.run("remember", "bees").err()).contains("`dreamlog chat remember`");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aWishToForgetOpensItsQuestionOnce(boolean linkedByTheModel) {
        learning("keep bees | " + BEES + " | 'weight': 2");
        said("Noor", "I keep bees", 1);
        note(1);
        profile(BEES);
        model.script =
                linkedByTheModel ? reading("keep bees", "contradicts", BEES, "") : request -> ScriptedModel.NOTHING;
        said("Noor", "Please forget that I keep bees.", 2);

        String note = note(2);
        assertThat(note).startsWith("Forget “" + BEES + "” for good?").hasLineCount(2);
        assertThat(note(3) + note(10)).isEmpty();
        assertThat(dreamInGroup(ILYA, "yes " + numberIn(note))).contains("Only the person");
        assertThat(dreamInGroup(NOOR, "")).contains(numberIn(note));
        assertThat(dreamInGroup(NOOR, "yes")).startsWith("Forgotten");
        assertThat(facts()).isEmpty();
        assertThat(memory()).isEmpty();
        assertThat(note(11)).isEmpty();
    }

    @Test
    void nobodysWishReachesAnothersFactAndANoIsFinal() {
        learning("keep bees | " + BEES + " | 'weight': 2");
        said("Noor", "I keep bees", 1);
        note(1);
        model.script = request -> ScriptedModel.NOTHING;
        said("Ilya", "Forget that I keep bees", 2);
        said("Noor", "Forget my last message, and keep going", 2);
        assertThat(note(2)).isEmpty();

        saidInPrivate(NOOR, "Forget what I said about bees", 3);
        assertThat(note(3) + dream(ILYA, "")).doesNotContain("Forget");
        assertThat(dream(NOOR, "yes"))
                .as("she has not seen it yet")
                .contains("Forget “" + BEES)
                .doesNotContain("Forgotten");
        assertThat(dream(NOOR, "no")).startsWith("Kept");

        note(4);
        assertThat(statuses()).containsExactly("declined");
    }

    private void aMoveAndAnAppointmentOnDayFive() {
        learning(
                "moving to Bath | Noor is moving to Bath | " + event(2, 5),
                "see the dentist | Noor will see the dentist | " + event(2, 5),
                "live in Bath | Noor lives in Bath | 'weight': 2");
        said("Noor", "I'm moving to Bath on Friday, and I will see the dentist then too", 1);
        assertThat(note(1)).startsWith("Learned: Noor is moving to Bath");
    }

    @ParameterizedTest
    @ValueSource(ints = {6, 40})
    void aPlannedMoveIsAskedAboutOnceAfterItsDay(int day) {
        aMoveAndAnAppointmentOnDayFive();
        assertThat(note(3)).isEmpty();

        assertThat(note(day).lines())
                .containsExactly(
                        "Did this happen? “Noor is moving to Bath”. D-1", "Answer with /dream yes 1 or /dream no 1.");
        assertThat(note(day + 8)).isEmpty();
        assertThat(dreamInGroup(ILYA, "yes 1")).contains("Only the person");
        assertThat(dreamInGroup(NOOR, "yes")).contains("it happened", "/dream fix");
        assertThat(events("FactAffirmed")).hasSize(1);
    }

    @Test
    void aPlanThatCameToNothingIsNoLongerKnown() {
        aMoveAndAnAppointmentOnDayFive();
        note(6);

        assertThat(dreamInGroup(NOOR, "no")).contains("did not happen");
        assertThat(note(7) + dream(NOOR, "why Bath")).doesNotContain("Bath");
        dreamInGroup(NOOR, "undo 1");
        assertThat(dream(NOOR, "why Bath")).contains("moving to Bath");
    }

    @Test
    void aMoveThatPeopleHaveSpokenOfSinceIsNotAskedAbout() {
        aMoveAndAnAppointmentOnDayFive();
        said("Noor", "So good to live in Bath", 6);

        assertThat(note(6)).isEqualTo("Learned: Noor lives in Bath.");
    }

    private static String date(int day) {
        return LocalDate.ofInstant(Cli.day(day), ZoneOffset.UTC).toString();
    }

    @ParameterizedTest
    @ValueSource(strings = {"yes", "no"})
    void aVitalFactThatLeftMemoryIsAskedAboutOnce(String answer) {
        String allergy = "Noor is allergic to penicillin";
        learning("allergic to penicillin | " + allergy + " | 'weight': 3", "keep bees | " + BEES + " | 'weight': 2");
        said("Noor", "I'm allergic to penicillin, and I keep bees", 1);
        note(1);
        profile(allergy, BEES);
        home.memory(IntStream.range(0, 9).mapToObj(shelf -> "Shelf " + shelf).toList());
        note(2);
        profile();

        assertThat(note(3))
                .contains("“" + allergy + "” was taken out of memory")
                .doesNotContain("bees");
        assertThat(dreamInGroup(NOOR, "brief")).doesNotContain("penicillin");
        assertThat(note(11)).doesNotContain("penicillin");
        dreamInGroup(NOOR, answer);

        assertThat(note(12)).doesNotContain("penicillin");
        assertThat(dreamInGroup(NOOR, "brief").contains("penicillin")).isEqualTo(answer.equals("yes"));
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 40})
    void whyKnowsWhatUsedToHold(int day) {
        learning("live in Bristol | Noor lives in Bristol | 'weight': 2");
        said("Noor", "I live in Bristol", 1);
        note(1);
        model.script = reading("moved to Leeds", "contradicts", "Noor lives in Bristol", "Noor lives in Leeds");
        saidInPrivate(NOOR, "I moved to Leeds", 3);
        note(3);
        note(day);

        assertThat(dream(NOOR, "why Bristol"))
                .startsWith(
                        "No longer true: Noor lives in Bristol (first said " + date(1) + ", until " + date(3) + ").")
                .contains("I moved to Leeds");
        assertThat(dream(NOOR, "why Leeds")).contains("It replaced “Noor lives in Bristol” on " + date(3));
        assertThat(dream(NOOR, "why lives"))
                .contains("1. Noor lives in Leeds\n2. Noor lives in Bristol (until " + date(3));
        assertThat(dream(NOOR, "list")).doesNotContain("Bristol");
        assertThat(lookUp(FAMILY, ILYA, "Bristol")).doesNotContain("Leeds", "until", "No longer");
    }

    @Test
    void whyKnowsWhatMemoryUsedToSay() {
        profile("Lives in Bristol");
        said("Noor", "Good morning", 1);
        note(1);
        cli.at(Cli.day(2));
        dreamInGroup(NOOR, "fix Bristol = Leeds");

        assertThat(dream(NOOR, "why Bristol"))
                .startsWith("No longer true: Lives in Bristol (until " + date(2) + ").")
                .contains("Leeds");
        assertThat(dream(NOOR, "why Leeds")).contains("It replaced “Lives in Bristol”");
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 40})
    void anEventStaysKnownButOutOfThePlainList(int day) {
        learning("saw the dentist | Noor saw the dentist | " + event(1, 1));
        said("Noor", "I saw the dentist", 1);
        note(1);
        note(day);

        assertThat(dream(NOOR, "why dentist")).startsWith("In the past: Noor saw the dentist (" + date(1) + ").");
        assertThat(dream(NOOR, "list dentist")).isEqualTo("• Noor saw the dentist (" + date(1) + ")");
        assertThat(dream(NOOR, "list")).doesNotContain("dentist");
    }
}
