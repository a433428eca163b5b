package dreamlog.ops.hermes;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.ops.Cli;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Our readers on what Hermes's own session database, compressor and fact store write. */
@Tag("hermes")
class SessionsIT {
    private static final String SAID = "I still rent the pottery studio on Alder Street";

    @TempDir
    Path scratch;

    RealHermes hermes;

    @BeforeEach
    void storeTheFact() throws IOException {
        hermes = new RealHermes(scratch);
        hermes.drive("add_fact", "Noor rents a pottery studio on Alder Street");
    }

    @AfterEach
    void close() {
        hermes.close();
    }

    private List<Long> countedRows() {
        Cli cli = new Cli(hermes.home).at(Instant.now().plusSeconds(1));
        cli.json("night");
        return cli.json("mentions")
                .valueStream()
                .filter(pair -> pair.path("counted").asBoolean())
                .map(pair -> pair.path("message_id").asLong())
                .sorted()
                .toList();
    }

    @ParameterizedTest
    @CsvSource({"in place, dropped", "in place, kept", "by rotation, dropped"})
    void theCopiesOfACompactionAreNoNewMentions(String way, String timestamps) {
        hermes.drive("say", "9", SAID);
        IntStream.of(8, 7, 6, 5).forEach(day -> hermes.drive("say", String.valueOf(day), "Rain again, day " + day));
        hermes.drive("say", "4", "Off to my pottery studio on Alder Street, the one I rent");
        hermes.drive("compact", way, timestamps, "Noor rents a pottery studio on Alder Street.");

        assertThat(countedRows()).containsExactly(1L, 11L);
    }

    @Test
    void aRewoundTurnIsWithdrawnAndARewrittenOneCountsOnce() {
        hermes.drive("say", "5", SAID);
        hermes.drive("say", "3", "[Replying to your previous message: \"" + SAID + "\"]\n\nWhat is the weather like?");
        hermes.drive("say", "2", SAID);
        assertThat(countedRows()).containsExactly(1L, 5L);

        hermes.drive("rewind");
        assertThat(countedRows()).containsExactly(1L);

        hermes.drive("rewrite");
        assertThat(countedRows()).containsExactly(7L);
    }
}
