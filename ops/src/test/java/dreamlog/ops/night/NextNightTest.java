package dreamlog.ops.night;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.ops.HomeTest;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A night reads the old messages again under what has changed since. */
class NextNightTest extends HomeTest {
    private static final String BEES = "I keep bees on the roof";

    @BeforeEach
    void aFirstNight() {
        fact(STUDIO);
        said("Noor", "I still rent the pottery studio on Alder Street", 1);
        said("Noor", BEES, 1, 2);
        night(2);
    }

    @Test
    void aNewFactIsReadAgainstOldMessages() {
        fact("Noor keeps bees on the roof");

        night(3);

        assertThat(cli.json("mentions")).hasSize(3);
        assertThat(cli.json("audit", "last").path("ok").asBoolean()).isTrue();
    }

    @Test
    void newFactsThatMakeAWordCommonChangeTheOldPairs() {
        fact("Noor keeps bees");
        said("Noor", "my bees swarmed", 3);
        night(3);
        int before = cli.json("mentions").size();

        IntStream.range(0, 14).forEach(hive -> fact("The bees of hive " + (100 + hive) + " need syrup"));
        night(4);

        assertThat(cli.json("mentions").size()).isLessThan(before);
        assertThat(cli.json("audit", "last").path("ok").asBoolean()).isTrue();
    }

    @Test
    void aRowThatWasEditedDoesNotLendItsWordsToTheOldMessage() {
        home.sessions().db().run("UPDATE messages SET content = '[Noor] I sold the hives' WHERE content LIKE '%bees%'");
        fact("Noor keeps bees on the roof");

        night(3);

        assertThat(cli.json("mentions").toString()).doesNotContain(BEES);
        assertThat(cli.json("audit", "last").path("ok").asBoolean()).isTrue();
    }

    @Test
    void theFileOfPairsThatAnEarlierReleaseLeftIsDeleted() {
        home.write("dreamlog/pairs", "prints");

        night(3);

        assertThat(root.resolve("dreamlog/pairs")).doesNotExist();
    }
}
