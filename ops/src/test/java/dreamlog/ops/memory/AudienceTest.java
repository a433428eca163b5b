package dreamlog.ops.memory;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.ops.Cli;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What one person said in their own chat reaches no other without their yes. */
class AudienceTest extends WritingHome {
    private static final String BEES = "Ilya keeps bees behind the garage";
    private static final String KEEP = "I still keep my bees behind the garage";

    @BeforeEach
    void twoPeopleSpeak() {
        said("Noor", "Good morning", 0);
        fact(BEES);
    }

    @Test
    void nobodyIsAskedToPublishAPrivateFact() throws IOException {
        saidInPrivate(ILYA, KEEP, 1, 2);

        assertThat(note(2)).isEmpty();
        assertThat(cli.json("replay", "last").at("/promotions/0/private").asBoolean())
                .isTrue();
        assertThat(Files.readString(root.resolve("memories/DREAMS.md"))).doesNotContain("bees");
        deliverTo(ILYA);
        assertThat(note(3)).isEmpty();
        assertThat(statuses()).isEmpty();
        assertThat(dream(ILYA, "list")).contains(BEES);
    }

    @Test
    void theAgentOfAGroupIsHandedNeitherTheFactNorItsCount() {
        home.configure(PEOPLE + ", \"extract\": {\"min_messages\": 1}");
        saidInPrivate(ILYA, KEEP, 1, 2);
        assertThat(note(2)).isEmpty();
        assertThat(cli.run("gate", "extract").out()).contains("Good morning").doesNotContain("bees");

        fact(STUDIO);
        said("Noor", STILL, 3, 4);
        saidInPrivate(NOOR, "Don't tell anyone, but " + STILL, 5);
        JsonNode payload = answeredGate(5);

        assertThat(payload.toString()).contains(STUDIO).doesNotContain("bees", "tell anyone", "withheld");
        assertThat(payload.at("/stats/promotions").asInt()).isOne();
    }

    @Test
    void itStaysHisAfterItsMessagesHaveLeftTheWindow() {
        mode("agent");
        deliverTo(NOOR);
        saidInPrivate(ILYA, KEEP, 1);
        note(1);
        night(90);

        assertThat(cli.json("facts").at("/0/days").asInt()).isOne();
        assertThat(dream(ILYA, "list")).contains("bees");
        assertThat(dream(NOOR, "list")).doesNotContain("bees");
    }

    @Test
    void sayingItInTheGroupLetsTheOwnerBeAsked() {
        saidInPrivate(ILYA, KEEP, 1, 2);
        note(2);
        said("Ilya", KEEP, 3);

        assertThat(note(3)).contains("Remember this? " + BEES + " (said on 1 day). D-1");
    }

    @Test
    void anotherPersonsIDoesNotSpeakForTheUser() {
        home.write("memories/USER.md", "User is vegetarian");
        saidInPrivate(ILYA, "I am not vegetarian", 1);
        assertThat(night(1).path("contradicted")).isEmpty();

        saidInPrivate(NOOR, "I am not vegetarian", 2);
        assertThat(night(2).at("/memory_changes/0/private").asBoolean()).isTrue();
    }

    @Test
    void theOwnerIsAskedOnceAboutWhatWasWrittenBeforeASecondPersonCame() {
        home.sessions().db().run("DELETE FROM messages");
        fact(STUDIO);
        saidInPrivate(NOOR, STILL, 1, 2);
        deliverTo(NOOR);
        assertThat(note(2)).contains("Remembered: " + STUDIO);

        saidInPrivate(ILYA, "Hello", 3);
        assertThat(note(3)).contains("Others use this agent now, and can see “" + STUDIO);
        answer("D-2", "no");
        assertThat(note(4)).isEmpty();
    }

    @Test
    void statusNamesIgnoredGroupsAndAJobThatReachesNobody() {
        home.sessions().row(home.sessions().session("club", "telegram", "-77"), "user", "[Sam] hello", Cli.day(0));
        home.write("cron/jobs.json", "{\"jobs\": []}");

        assertThat(cli.run("status").out())
                .contains("The group telegram:-77 is ignored (1 recent message)", "delivers to no chat");
    }
}
