package dreamlog.ops.night;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.ops.Cli;
import dreamlog.ops.memory.WritingHome;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A trouble reaches people, and does not come back every night. */
class ToldOnceTest extends WritingHome {
    private static final String KEY = "sk-proj-Zx81mQw7Lp02Vb64Ty93Kd";

    /** All that the night's job passes on, to its agent or straight to the chat. */
    private List<String> told(String mode, int firstDay, int lastDay) {
        return IntStream.rangeClosed(firstDay, lastDay)
                .mapToObj(day -> mode.equals("agent") ? answeredGate(day).toString() : note(day))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"agent", "auto"})
    void aKeyInMemoryIsNamedOnceWithoutTheKey(String mode) {
        mode(mode);
        home.memory(List.of("Ilya plays chess", "The shop's API key is " + KEY));

        List<String> told = told(mode, 1, 9);

        assertThat(told).noneMatch(text -> text.contains("Zx81"));
        assertThat(told)
                .filteredOn(text -> text.contains("a key or a password"))
                .singleElement()
                .asString()
                .contains("MEMORY.md", "entry 2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"agent", "auto"})
    void aWrongStorePathIsToldOnceAndThenWeekly(String mode) {
        home.configure(PEOPLE + ", \"fact_store_path\": \"nowhere.db\", \"apply\": {\"mode\": \"" + mode + "\"}");

        assertThat(told(mode, 1, 9).stream().map(text -> text.contains("No fact was reviewed")))
                .containsExactly(true, false, false, false, false, false, false, true, false);
        assertThat(cli.json("replay", "last").at("/alerts/0/kind").asText()).isEqualTo("fact_store_unreadable");
    }

    @Test
    void anApprovedMergeWakesTheAgentOnce() {
        mode("agent");
        deliverTo(NOOR);
        fact("Maureen sings in the community choir");
        fact("Maureen sings in a community choir");
        cli.json("answer", answeredGate(1).at("/duplicate_pairs/0/proposal").asText(), "yes");

        assertThat(told("agent", 2, 9))
                .filteredOn(text -> text.contains("\"merges_approved\":["))
                .hasSize(1);
    }

    @Test
    void aNightUnderAClockThatRanAheadSilencesNothing() {
        mode("agent");
        fact(STUDIO);
        said("Noor", STILL, 1, 2);
        assertThat(Cli.ids(answeredGate(43), "promotions")).containsExactly(1L);

        JsonNode next = answeredGate(4);

        assertThat(Cli.ids(next, "promotions")).containsExactly(1L);
        assertThat(next.at("/alerts/0/message").asText()).contains("2026-12-15", "Check the clock");
        assertThat(answeredGate(5).has("wakeAgent"))
                .as("it rests from the real date")
                .isTrue();
        assertThat(Cli.ids(answeredGate(7), "promotions")).containsExactly(1L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"This turn did not complete. Try again.", "I have no fact_store tool. [NO TOOL]"})
    void messagesOutlastAnOutageOfExtractionWhichIsAnnounced(String answer) {
        mode("agent");
        IntStream.range(0, 15).forEach(n -> said("Noor", "note " + n, 1));
        for (int day = 2; day <= 4; day++) {
            home.sessions().cronRun(cli.at(Cli.day(day)).run("gate", "extract").out(), answer, Cli.day(day));
        }

        assertThat(answeredGate(4).at("/alerts/0/kind").asText()).isEqualTo("extraction_unanswered");
        assertThat(cli.at(Cli.day(5)).json("gate", "extract").path("messages")).hasSize(15);
    }

    @Test
    void nothingIsHandedToAnAgentWhoseMemoryToolsAreDisabled() {
        mode("agent");
        IntStream.range(0, 15).forEach(n -> said("Noor", "note " + n, 1));
        home.write("config.yaml", "memory: {provider: holographic}\nagent: {disabled_toolsets: [memory]}\n");
        assertThat(cli.at(Cli.day(2)).json("gate", "extract").has("wakeAgent")).isTrue();

        hermesConfig("memory_enabled: true");
        assertThat(cli.at(Cli.day(3)).json("gate", "extract").path("messages")).hasSize(15);
    }
}
