package dreamlog.ops.simulation;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dreamlog.ops.sample.SampleSessions;
import dreamlog.projections.proposals.Proposal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The invariants of {@link Housemates} pass on a sound home, and fail once Dreamlog takes one person for another. */
class HousematesFaultsTest {
    private static final Topic BEES = Topic.ALL.get(2);
    private static final String FAMILY = SampleSessions.GROUP;

    @TempDir
    Path scratch;

    private Housemates home;

    @BeforeEach
    void ilyaTellsTheFamilyOfHisBees() {
        home = new Housemates(1, scratch);
        home.configure("auto", List.of(Person.NOOR), List.of(Person.ILYA));
        home.world.hermes.write("config.yaml", "timezone: UTC\n");
        home.conversation.say(Person.FALSE_ILYA, Person.FALSE_ILYA.account, false, "Hello");
        twice(Person.ILYA, FAMILY, BEES.confirmation());
    }

    @AfterEach
    void close() {
        home.close();
    }

    private void twice(Person person, String chat, String words) {
        for (int day = 0; day < 2; day++) {
            home.conversation.say(person, chat, false, words);
            home.world.clock.move(Duration.ofDays(1));
        }
        home.night();
    }

    /** It runs once before the fault and once after. */
    private void assertBreaks(Runnable command, List<Person> owner, List<Person> ilya, String complaint) {
        command.run();
        home.configure("auto", owner, ilya);
        assertThatThrownBy(command::run).isInstanceOf(AssertionError.class).hasMessageContaining(complaint);
    }

    @Test
    void aWordThatReachesAStranger() {
        assertBreaks(
                () -> home.dream(Person.FALSE_ILYA, Person.FALSE_ILYA.account, "list"),
                List.of(Person.NOOR),
                List.of(Person.ILYA, Person.FALSE_ILYA),
                "the words of other chats");
    }

    @Test
    void aCountThatHoldsTheDaysOfAnotherChat() {
        home.conversation.say(Person.FALSE_ILYA, FAMILY, false, "Hello");
        twice(Person.ILYA, Person.ILYA.account, BEES.confirmation());
        assertBreaks(
                () -> home.dream(Person.FALSE_ILYA, Person.FALSE_ILYA.account, "list"),
                List.of(Person.NOOR),
                List.of(Person.ILYA, Person.FALSE_ILYA),
                "a count that");
    }

    @Test
    void anEntryThatAMembersYesWrites() {
        home.watchOnlyMemory();
        assertBreaks(
                () -> home.answer(
                        Person.ILYA,
                        FAMILY,
                        "yes",
                        proposals -> proposals.stream().findFirst()),
                List.of(Person.NOOR, Person.ILYA),
                List.of(),
                "the grounds on which memory gained");
    }

    @Test
    void anEntryThatAMembersForgetRemoves() {
        home.watchOnlyMemory();
        assertBreaks(
                () -> {
                    home.dream(Person.ILYA, FAMILY, "forget recycling");
                    home.answer(
                            Person.ILYA,
                            FAMILY,
                            "yes",
                            proposals -> proposals.stream()
                                    .filter(Proposal::requestOnly)
                                    .findFirst());
                },
                List.of(Person.NOOR, Person.ILYA),
                List.of(),
                "the grounds on which memory lost");
    }
}
