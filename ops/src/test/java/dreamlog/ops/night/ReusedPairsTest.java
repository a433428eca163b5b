package dreamlog.ops.night;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.ops.HomeTest;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The audit of one night reads all afresh, so it passes only if a night that reused findings found the same. */
class ReusedPairsTest extends HomeTest {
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
    void whatIsKnownOfEachFactFollowsMemoryTheSettingsAndTheOtherFacts() {
        List.of(
                        "Noor rents the pottery studio on Alder Street",
                        "Ilya pays 40 a month for chess",
                        "Ilya pays 55 a month for chess",
                        "Ilya sees the dentist tomorrow",
                        "The safe's pin is 4821")
                .forEach(this::fact);
        List<Runnable> changes = List.of(
                () -> home.memory(List.of(STUDIO, "Ilya pays 30 a month for chess")),
                () -> {},
                () -> home.memory(List.of(STUDIO)),
                () -> home.configure("\"alias_rules\": [{\"fact\": [[\"chess\"]], \"memory\": [[\"pottery\"]]}]"),
                () -> home.configure("\"profile_categories\": [\"general\"], \"duplicates\": {\"max_pair_checks\": 1}"),
                () -> {},
                () -> home.configure("\"profile_categories\": []"),
                () -> fact("Ilya pays 55 for chess a month"));

        for (int day = 0; day < changes.size(); day++) {
            changes.get(day).run();
            night(3 + day);

            assertThat(cli.json("audit", "last").path("ok").asBoolean())
                    .as("after change %d", day)
                    .isTrue();
        }
    }

    @Test
    void aRowThatWasEditedDoesNotLendItsWordsToTheOldMessage() {
        home.sessions().db().run("UPDATE messages SET content = '[Noor] I sold the hives' WHERE content LIKE '%bees%'");
        fact("Noor keeps bees on the roof");

        night(3);

        assertThat(cli.json("mentions").toString()).doesNotContain(BEES);
        assertThat(cli.json("audit", "last").path("ok").asBoolean()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "not the prints of any night"})
    void aDamagedFileIsPassedOver(String content) {
        home.write("dreamlog/pairs", content);

        night(3);

        assertThat(cli.json("mentions")).hasSize(1);
    }

    @Test
    void aForgetLeavesNoPrintOfTheNames() {
        assertThat(root.resolve("dreamlog/pairs")).exists();

        cli.json("forget", "1", "--yes");

        assertThat(root.resolve("dreamlog/pairs")).doesNotExist();
    }
}
