package dreamlog.ops.night;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.ops.HomeTest;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The audit reads the home by itself, so it passes only if a night that reused pairs found the same. */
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
        assertThat(cli.json("audit").path("ok").asBoolean()).isTrue();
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
        assertThat(cli.json("audit").path("ok").asBoolean()).isTrue();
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
