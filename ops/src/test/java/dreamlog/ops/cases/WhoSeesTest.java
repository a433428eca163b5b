package dreamlog.ops.cases;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.ops.Cli;
import dreamlog.ops.reader.ScriptedModel;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What was said in one chat reaches nobody who was not there. */
class WhoSeesTest extends SharedHome {
    @ParameterizedTest
    @CsvSource({
        "I am having IVF at the Harley clinic, Noor is having IVF at the Harley clinic, Harley",
        "I am learning the accordion, Noor is learning the accordion, accordion"
    })
    void aGroupInWhichOnlyTheOwnerHasSpokenSeesNothingPrivate(String words, String fact, String word)
            throws IOException {
        model.script = ScriptedModel.finding(Map.of(words, fact));
        says(FAMILY, NOOR, "Noor", "Good morning", 0);
        says(NOOR, NOOR, "Noor", words, 1, 2);

        assertThat(note(2) + lookUp(FAMILY, NOOR, word) + recalled(FAMILY, NOOR) + memory())
                .doesNotContain(word);
        assertThat(lookUp(NOOR, NOOR, word)).contains(fact, words);
    }

    @ParameterizedTest
    @ValueSource(ints = {50, 2})
    void somebodyWhoLeftSeesNothingAfterHisLastDay(int day) {
        String owes = "Sam owes Noor a ladder";
        model.script = ScriptedModel.finding(Map.of("Sam owes me a ladder", owes, "I keep bees", "Noor keeps bees"));
        settings(
                "\"owner\": \"Noor\", \"people\": [{\"name\": \"Noor\", \"ids\": [\"5501\"]}, {\"name\": \"Sam\", \"ids\": [\"5503\"]}],",
                "ask");
        says(FAMILY, NOOR, "Noor", "I keep bees", 0);
        says(FAMILY, SAM, "Sam", "bye all", 0);
        note(0);
        says(FAMILY, NOOR, "Noor", "Sam owes me a ladder", day - 1, day);
        says(FAMILY, NOOR, "Noor", "I keep bees by the shed", day);
        note(day);

        assertThat(lookUp(SAM, SAM, "ladder") + reply(SAM, SAM, "why bees"))
                .contains("Noor keeps bees (said on 1 day)")
                .doesNotContain("ladder", "shed", "2 days");
        assertThat(reply(SAM, SAM, "forget ladder")).doesNotContain("owes");
        yesToAll(SAM, SAM);
        assertThat(facts()).contains(owes);
    }

    @Test
    void aModelThatCitesHisLastWordsForLaterOnesShowsHimNothing() {
        model.script = ScriptedModel.finding(Map.of("bye all", "Sam owes a ladder", "I keep bees", "Sam keeps bees"));
        says(FAMILY, SAM, "Sam", "I keep bees, bye all", 1);
        says(FAMILY, NOOR, "Noor", "He still has our ladder", 3);
        note(3);

        assertThat(reply(SAM, SAM, "list")).contains("Sam keeps bees").doesNotContain("ladder");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Sam", "Noor"})
    void aStrangerWithAMembersNameSeesNothingOfTheGroup(String name) throws IOException {
        model.script = ScriptedModel.finding(Map.of("I keep bees", name + " keeps bees"));
        settings(PEOPLE + ",", "ask");
        saysByName(FAMILY, "Ilya", "Good morning", 0);
        saysByName(FAMILY, name, "I keep bees", 1, 2);
        says(STRANGER, STRANGER, name, "Hello", 2);
        note(2);

        assertThat(lookUp(STRANGER, STRANGER, "bees") + recalled(STRANGER, STRANGER))
                .doesNotContain("bees");
        assertThat(reply(FAMILY, ILYA, "list")).contains("keeps bees");
    }

    @ParameterizedTest
    @CsvSource({
        "I take epilepsy tablets, Ilya takes epilepsy tablets, fetching my tablets from Boots, Ilya gets his epilepsy tablets from Boots, epilepsy",
        "I am building a canoe, Ilya is building a canoe, fetching wood for it from Wickes, Ilya gets wood for his canoe from Wickes, canoe"
    })
    void aGroupsRequestHoldsNoPrivateFactForTheModelToRepeat(
            String told, String secret, String alluded, String blended, String word) {
        model.script = ScriptedModel.finding(Map.of(told, secret));
        says(FAMILY, NOOR, "Noor", "Good morning", 0);
        says(ILYA, ILYA, "Ilya", told, 1);
        note(1);
        model.requests.clear();
        model.script = request -> ScriptedModel.finding(
                        request.toString().contains(word) ? Map.of(alluded, blended) : Map.of())
                .apply(request);
        says(FAMILY, ILYA, "Ilya", alluded, 2, 3);

        assertThat(note(3) + lookUp(FAMILY, NOOR, word)).doesNotContain(word);
        assertThat(model.requests)
                .filteredOn(request -> request.contains(alluded))
                .isNotEmpty()
                .noneMatch(request -> request.contains(word));
        assertThat(reply(ILYA, ILYA, "list")).contains(secret);
    }

    @Test
    void aGroupCountsOnlyItsOwnDays() {
        model.script = ScriptedModel.finding(Map.of("I keep bees", "Ilya keeps bees"));
        says(FAMILY, NOOR, "Noor", "Good morning", 0);
        says(ILYA, ILYA, "Ilya", "I keep bees", 1, 2, 3);
        says(FAMILY, ILYA, "Ilya", "I keep bees", 4);

        assertThat(note(4) + lookUp(FAMILY, NOOR, "bees") + lookUp(NOOR, NOOR, "bees"))
                .contains("said on 1 day")
                .doesNotContainPattern("\\d days");
        assertThat(reply(ILYA, ILYA, "list")).contains("said on 4 days");
    }

    @ParameterizedTest
    @CsvSource({
        "Noor is interviewing at Brightwater, wish me luck for Thursday, Brightwater",
        "Noor has bought Ilya a telescope, I have bought it at last, telescope"
    })
    void anAllusionDoesNotMakeAStoredFactTheGroups(String stored, String allusion, String word) throws IOException {
        fact(stored);
        model.script = reading(allusion, "confirms", stored, "");
        says(FAMILY, ILYA, "Ilya", "Good morning", 0);
        says(FAMILY, NOOR, "Noor", allusion, 1, 2);

        assertThat(note(2) + lookUp(FAMILY, ILYA, word) + recalled(FAMILY, ILYA) + memory())
                .doesNotContain(word);
        assertThat(reply(NOOR, NOOR, "list")).contains(stored);
    }

    @Test
    void aMessageThatStatesAStoredFactMakesItTheGroups() {
        fact(STUDIO);
        model.script = reading(STILL, "confirms", STUDIO, "");
        says(FAMILY, ILYA, "Ilya", "Good morning", 0);
        says(FAMILY, NOOR, "Noor", STILL, 1);
        note(1);

        assertThat(reply(FAMILY, ILYA, "list")).contains(STUDIO);
    }

    @ParameterizedTest
    @CsvSource({
        "5504, Galina, I have diabetes, Galina has diabetes",
        "5501, Noor, I collect stamps, Noor collects stamps"
    })
    void nobodyIsAskedToPublishAPrivateFactAndItsOwnChatKnowsIt(String account, String name, String words, String fact)
            throws IOException {
        model.script = ScriptedModel.finding(Map.of(words, fact));
        says(FAMILY, ILYA, "Ilya", "Good morning", 0);
        says(account, account, name, words + ", don't tell Anna", 1, 2);
        deliverTo(account);

        assertThat(note(2) + reply(account, account, "")).doesNotContain("D-");
        assertThat(statuses()).isEmpty();
        assertThat(memory()).isEmpty();
        assertThat(recalled(account, account)).contains(fact);
        assertThat(recalled(FAMILY, ILYA)).doesNotContain(fact);
    }

    @Test
    void decliningAWriteLeavesTheFactToItsOwnChat() throws IOException {
        model.script = ScriptedModel.finding(Map.of("I keep bees", "Noor keeps bees"));
        settings(PEOPLE + ",", "ask");
        says(FAMILY, NOOR, "Noor", "I keep bees", 1, 2);
        reply(FAMILY, NOOR, "no " + numberIn(note(2)));

        assertThat(statuses()).containsExactly("declined");
        assertThat(recalled(FAMILY, NOOR)).contains("Noor keeps bees");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theNoteReachesTheOwnersChatBeforeSheHasSpokenThere(boolean atTheTerminal) {
        model.script = ScriptedModel.finding(Map.of("I keep bees", "Noor keeps bees"));
        if (atTheTerminal) {
            String session = home.sessions().session("terminal", "cli", null);
            home.sessions().row(session, "user", "I keep bees", Cli.day(1));
            home.sessions().row(session, "user", "I keep bees", Cli.day(2));
        } else {
            says(FAMILY, ILYA, "Ilya", "Good morning", 0);
            says(FAMILY, NOOR, "Noor", "I keep bees", 1, 2);
        }
        deliverTo(NOOR);

        assertThat(note(2)).contains("Remembered: Noor keeps bees");
        assertThat(memory()).containsExactly("Noor keeps bees");
    }

    @Test
    void theNoteReachesTheOwnersChatWhereTheGroupGivesOnlyNames() {
        model.script = ScriptedModel.finding(Map.of("I keep bees", "Noor keeps bees"));
        saysByName(FAMILY, "Ilya", "Good morning", 0);
        saysByName(FAMILY, "Noor", "I keep bees", 1, 2);
        deliverTo(NOOR);

        assertThat(note(2)).contains("Noor keeps bees");
    }
}
