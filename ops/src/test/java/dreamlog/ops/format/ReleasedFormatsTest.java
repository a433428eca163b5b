package dreamlog.ops.format;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.EventJson;
import dreamlog.events.log.PrivateFiles;
import dreamlog.ops.Cli;
import dreamlog.ops.HomeTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a release stored opens, whole, in every later one. These homes must never be written again. */
public class ReleasedFormatsTest {
    /** A home holds what these commands printed under its own release, as far as that had them. */
    static final List<String> RECORDED = List.of(
            "log --text",
            "replay 1",
            "replay 2",
            "replay 3",
            "replay 4",
            "replay 5",
            "nights",
            "judge sent",
            "sent",
            "proposals");

    /** When they are asked. */
    static final Instant LATER = Cli.night(20);

    @TempDir
    Path home;

    static String fileOf(String command) {
        return "printed/" + command.replaceAll("\\W+", "-") + ".json";
    }

    @ParameterizedTest
    @CsvSource({"format-1.zip, 6, 3", "format-2.zip, 10, 5", "format-3.zip, 10, 5"})
    void aReleasedHomeOpensAuditsReplaysAndGoesOn(String fixture, int commands, int nights) throws IOException {
        unpack(fixture);
        Cli cli = new Cli(home).at(LATER);
        List<String> recorded = RECORDED.stream()
                .filter(command -> Files.exists(home.resolve(fileOf(command))))
                .toList();
        assertThat(recorded).hasSize(commands);

        for (String command : recorded) {
            List<JsonNode> then = values(Files.readString(home.resolve(fileOf(command))));
            List<JsonNode> now =
                    values(cli.run((command + " --json").split(" ", -1)).out());
            assertThat(now).as(command).isNotEmpty().hasSameSizeAs(then);
            IntStream.range(0, then.size()).forEach(i -> assertHolds(command + " " + i, now.get(i), then.get(i)));
        }
        assertThat(cli.json("audit").findValuesAsText("status")).hasSize(nights).doesNotContain("mismatch");

        int messages = cli.run("log").out().split("MessageReceived", -1).length;
        JsonNode next = cli.json("night");
        assertThat(next.path("night").asInt()).isEqualTo(nights + 1);
        assertThat(Stream.concat(
                        next.path("promotions").findValuesAsText("content").stream(),
                        cli.json("proposals").findValuesAsText("content").stream()))
                .contains(HomeTest.STUDIO);
        assertThat(cli.run("log").out().split("MessageReceived", -1))
                .as("old messages are still known by their digests")
                .hasSize(messages);
        assertThat(cli.run("log", "--text").out()).doesNotContain("Quillibet");
    }

    /** Its release had nights 300 and 200 days before the last, each after one mention, and then counted no day. */
    @Test
    void anUpgradeGivesBackTheDaysThatHadLeftTheWindow() throws IOException {
        unpack("format-2-aged.zip");
        Cli cli = new Cli(home).at(LATER);
        assertThat(cli.json("why", "Alder").path("ref_days").asInt()).isEqualTo(2);

        assertThat(cli.run("night").exit()).isZero();

        assertThat(cli.json("why", "Alder").path("ref_days").asInt()).isEqualTo(2);
        assertThat(cli.json("audit").findValuesAsText("status")).hasSize(4).doesNotContain("mismatch");
    }

    /** A later release may add keys. */
    public static void assertHolds(String path, JsonNode now, JsonNode then) {
        if (then.isObject()) {
            then.properties()
                    .forEach(member ->
                            assertHolds(path + "." + member.getKey(), now.path(member.getKey()), member.getValue()));
        } else if (then.isArray()) {
            assertThat(now.size()).as(path).isEqualTo(then.size());
            IntStream.range(0, then.size()).forEach(i -> assertHolds(path + "[" + i + "]", now.path(i), then.path(i)));
        } else {
            assertThat(now.toString()).as(path).isEqualTo(then.toString());
        }
    }

    private static List<JsonNode> values(String json) throws IOException {
        return EventJson.mapper()
                .readerFor(JsonNode.class)
                .<JsonNode>readValues(json)
                .readAll();
    }

    private void unpack(String fixture) throws IOException {
        try (ZipInputStream zip = new ZipInputStream(ReleasedFormatsTest.class.getResourceAsStream(fixture))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                PrivateFiles.replace(home.resolve(entry.getName()), zip.readAllBytes());
            }
        }
    }
}
