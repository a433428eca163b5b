package dreamlog.ops.cases;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.ops.reader.ScriptedModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One flipped byte costs one record, and what the reader learned in it is learned again. */
class RepairTest extends ReadHome {
    private static final String VEGETARIAN = "Noor is vegetarian";
    private static final String GOLF = "Noor drives a Golf";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "LogStarted",
                "SettingsChanged",
                "MessageReceived",
                "StoreRead",
                "BatchSent",
                "FactsTold",
                "FactVersionRecorded",
                "BatchRead",
                "NightOpened",
                "FindingsRecorded",
                "NightClosed"
            })
    void theLaterRecordsStay(String type) throws IOException {
        model.script = ScriptedModel.finding(Map.of("vegetarian", VEGETARIAN, "drive a Golf", GOLF));
        said("Noor", "I am vegetarian", 1);
        night(1);
        said("Noor", "I drive a Golf", 2);
        night(2);
        Path queue = root.resolve("dreamlog/queue/19700101F.cq4");
        byte[] bytes = Files.readAllBytes(queue);
        bytes[new String(bytes, ISO_8859_1).indexOf(type) + type.length() + 10] ^= 1;
        Files.write(queue, bytes);

        JsonNode repair = cli.json("repair");

        assertThat(repair.path("gone").path(type).asInt()).isOne();
        assertThat(repair.path("lost_records").asInt()).isEqualTo(type.equals("NightOpened") ? 2 : 1);
        assertThat(repair.path("last_night").asInt()).isEqualTo(2);
        assertThat(facts()).contains(GOLF);
        night(3);
        assertThat(facts()).containsExactlyInAnyOrder(VEGETARIAN, GOLF);
        assertThat(cli.run("why", "vegetarian").out()).contains("on 1 day");
        assertThat(cli.run("replay", "2").exit()).isZero();
        assertThat(cli.json("audit").findValuesAsText("status")).endsWith("record_lost", "verified");
    }
}
