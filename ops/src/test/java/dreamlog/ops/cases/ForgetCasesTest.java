package dreamlog.ops.cases;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.ops.Cli;
import dreamlog.ops.reader.ScriptedModel;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A forget takes what it was asked for and no more, and that does not come back. */
class ForgetCasesTest extends ReadHome {
    private static final String BOTH = "Noor is allergic to penicillin and lives in Bristol";
    private static final String CAT = "Noor's cat is called Quillibet";

    @ParameterizedTest
    @CsvSource(delimiter = '>', textBlock = """
        Noor is allergic to penicillin and lives in Bristol   > Bristol > Noor is allergic to penicillin
        Noor lives in Bristol and is allergic to penicillin.  > Bristol > Noor lives in […] and is allergic to penicillin.
        Likes tea. Drives a Golf, and lives in Bristol. Swims > Bristol > Likes tea. Drives a Golf. Swims
        Name: Noor | City: Bristol | Role: nurse              > Bristol > Name: Noor | Role: nurse
        Noor sees a Bristol doctor for her diabetes           > Bristol > Noor sees a […] doctor for her diabetes
        У Нур аллергия на пенициллин, живёт в Твери           > Тверь   > У Нур аллергия на пенициллин
        小岚对青霉素过敏，住在杭州。                              > 杭州    > 小岚对青霉素过敏。
        """)
    void aPhraseLeavesTheRestOfItsSentence(String entry, String phrase, String rest) {
        home.memory(List.of(entry));
        cli.json("forget", "--text", phrase, "--yes");
        assertThat(memory()).containsExactly(rest);
    }

    @Test
    void aFactThatHoldsThePhraseTakesNoOtherEntryAlong() {
        fact(BOTH);
        home.memory(List.of("Noor is allergic to penicillin", "Noor lives in Bristol"));
        note(1);
        cli.json("forget", "--text", "Bristol", "--yes");
        assertThat(memory()).containsExactly("Noor is allergic to penicillin");
        assertThat(facts()).containsExactly("Noor is allergic to penicillin");
        assertThat(cli.run("log", "--text").out()).doesNotContain("Bristol");
    }

    @Test
    void theAgentIsNotToldToRemoveTheWholeEntry() {
        mode("agent");
        home.memory(List.of(BOTH));
        assertThat(cli.json("forget", "--text", "Bristol", "--yes").findValuesAsText("content"))
                .containsExactly("Noor is allergic to penicillin");
    }

    @Test
    void theAgentsQuestionAndAQuoteBringNoNameBack() {
        fact(CAT);
        fact(STUDIO);
        note(1);
        cli.json("forget", "1");
        String group = home.sessions().group();
        home.sessions().row(group, "assistant", "Is Quillibet asleep?", Cli.day(2));
        home.sessions().say("Noor", "yes", Cli.day(2).plusSeconds(10));
        home.sessions()
                .reply("Noor", "Time to feed Quillibet", "done", Cli.day(2).plusSeconds(20));
        home.sessions()
                .row(group, "assistant", "Do you still do pottery?", Cli.day(2).plusSeconds(30));
        home.sessions().say("Noor", "of course", Cli.day(2).plusSeconds(40));
        note(2);
        assertThat(model.requests + cli.run("log", "--text").out())
                .doesNotContain("Quillibet")
                .contains("Do you still do pottery?");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        Noor's cat is called Quillibet | my tabby sleeps all day       | Noor has a tabby that sleeps all day
        Noor is pregnant               | my test came back positive, the doctor says | Noor's doctor says her test came back positive
        Noor works at home             | my desk stands in my own house, where I work | Noor works at home
        """)
    void aDeeperBackfillLearnsNoOlderParaphrase(String forgotten, String older, String reading) {
        said("Noor", older, -100);
        said("Noor", "I drive a Golf", -99);
        said("Noor", "Good morning", 1);
        fact(forgotten);
        note(1);
        cli.json("forget", "1");
        model.script = request -> ScriptedModel.finding(Map.of(older, reading, "drive a Golf", "Noor drives a Golf"))
                .apply(request)
                .replace("positive\",\"about\"", "positive\",\"sensitive\":true,\"about\"");
        cli.json("backfill", "--days", "200");
        assertThat(facts()).containsExactly("Noor drives a Golf");
    }

    @Test
    void aMembersSensitiveForgetKeepsOutNothingOfAnothers() {
        said("Noor", "I have asthma", -100);
        saidInPrivate(ILYA, "I have diabetes", 1);
        model.script = request -> ScriptedModel.finding(
                        Map.of("have asthma", "Noor has asthma", "have diabetes", "Ilya has diabetes"))
                .apply(request)
                .replace("\"about\"", "\"sensitive\":true,\"about\"");
        note(1);
        dream(ILYA, "forget diabetes");
        assertThat(dream(ILYA, "yes 1")).contains("Forgotten");

        cli.json("backfill");

        assertThat(facts()).containsExactly("Noor has asthma");
    }

    @Test
    void aForgetInAChatSaysThatTheStoreStillHasIt() {
        fact("Noor rides a green Vespa");
        note(1);
        dream(NOOR, "forget Vespa");

        assertThat(dream(NOOR, "yes 1")).contains("Forgotten", "fact store still has it");
    }
}
