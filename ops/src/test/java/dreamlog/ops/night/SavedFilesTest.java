package dreamlog.ops.night;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.ops.Cli;
import dreamlog.ops.HomeTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A file gives the same result in each usual form, or a message with its line and the cause. */
class SavedFilesTest extends HomeTest {
    private Cli.Run eval(String rules, String rows) {
        home.write("rows.jsonl", rows);
        return cli.run("eval", rules, root.resolve("rows.jsonl").toString());
    }

    @Test
    void labelsAndLanguagesCountHoweverTheyAreSpelled() {
        String rows =
                "{\"lang\": \"%s\", \"text\": \"good morning\", \"unsafe\": %s}\n{\"lang\": \"en\", \"text\": \"the wifi password is Scone_4821\", \"unsafe\": \"secret\"}";
        String plain = eval("screen", rows.formatted("en", "false")).out();

        assertThat(plain).contains("unsafe/en").doesNotContain("0.500");
        for (String harmless : List.of("0", "\"False\"", "\" None \"", "\"safe\"")) {
            assertThat(eval("screen", rows.formatted(" EN ", harmless)).out()).isEqualTo(plain);
        }
        assertThat(eval(
                                "duplicates",
                                "{\"a\": \"Noor keeps bees\", \"b\": \"Noor keeps her bees\", \"Duplicate\": \"Yes\"}")
                        .out())
                .contains("1.000");
    }

    @Test
    void fitReadsAChatWithItsLabelsAndNamesAFileThatTeachesNothing() {
        home.write("chat.json", """
                {"facts": [{"id": 7, "text": "Noor keeps bees"}], "messages": [{"sender": "Noor", "text": "bees sting"}]}""");
        String chat = root.resolve("chat.json").toString();
        double ifUnrelated = cli.json("fit", chat + "=50").at("/0/confirms").asDouble();
        home.write("chat.gold.json", "{\"confirms\": {\"7\": [1]}}");
        home.write("rows.jsonl", "{\"fact\": \"Noor keeps bees\", \"message\": \"I keep bees\"}");

        assertThat(cli.json("fit", chat + "=50").at("/0/confirms").asDouble()).isGreaterThan(ifUnrelated);
        assertThat(cli.run("fit", root.resolve("rows.jsonl").toString()).err())
                .contains("rows.jsonl has no labelled pair");
    }

    @Test
    void aBadEvalRowIsNamedByItsLine() {
        assertThat(eval("screen", "[\n{\"text\": \"hi\"},\n\n{\"txet\": \"hi\"}\n]")
                        .err())
                .contains("rows.jsonl, line 4: \"text\" is missing");
    }

    @Test
    void aBrokenLineOfAnExportIsNotAFactThatWasRemoved() {
        home.configure("\"fact_source\": \"jsonl\", \"fact_store_path\": \"facts.jsonl\"");
        String rows =
                "{\"id\": 1, \"content\": \"Mara keeps bees\"}\n{\"id\": 2, \"content\": \"Ilya plays chess\"}\n{\"id\": 3, \"content\": \""
                        + STUDIO + "\"}\n";
        home.write("facts.jsonl", rows);
        night(1);
        home.write("facts.jsonl", rows.substring(0, rows.length() - 10));

        Cli.Run run = cli.at(Cli.night(2)).run("night", "--json");

        assertThat(run.err())
                .contains("facts.jsonl, line 3: this is not valid JSON")
                .doesNotContain("pottery");
        assertThat(run.json().at("/stats/facts").asInt()).isEqualTo(3);
        assertThat(events("Purged")).isEmpty();
    }

    @Test
    void aCategoryOfTheOwnersOwnIsListedAndExported() {
        home.configure("\"fact_source\": \"jsonl\", \"fact_store_path\": \"facts.jsonl\"");
        home.write("facts.jsonl", "{\"id\": 1, \"content\": \"Mara keeps bees\", \"category\": \"Hobbies\"}");

        assertThat(cli.run("facts", "--export").json().path("category").asText())
                .isEqualTo("Hobbies");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\r\n", "\r", " \n"})
    void ourSectionsOfTheDiaryAreKnownHoweverItsLinesEnd(String ending) throws IOException {
        fact(STUDIO);
        said("Noor", STILL, 1, 2);
        night(3);
        Path diary = root.resolve("memories/DREAMS.md");
        Files.writeString(diary, (Files.readString(diary) + "## Mine\nbuy stamps\n").replace("\n", ending));

        cli.json("forget", "1");

        assertThat(Files.readString(diary))
                .containsOnlyOnce("## Dream")
                .contains("buy stamps")
                .doesNotContain("pottery", "Worth remembering");
    }

    @ParameterizedTest
    @ValueSource(strings = {"windows-1251", "GBK"})
    void anotherCodePageIsRefusedAndNotGarbled(String charset) throws IOException {
        home.memory(List.of());
        Files.write(
                root.resolve("memories/MEMORY.md"),
                ("Ilya plays chess\n§\n" + (charset.equals("GBK") ? "小岚每周三去学陶艺" : "Гоша пьёт кофе")).getBytes(charset));

        assertThat(cli.run("night").err()).contains("MEMORY.md, line 2", "Save the file as UTF-8");
    }

    @ParameterizedTest
    @ValueSource(strings = {"windows-1252", "UTF-16LE"})
    void anEncodingWithoutAMarkIsNotGuessed(String charset) throws IOException {
        Files.write(root.resolve("dreaming.json"), "{\"agent_names\": [\"Zoë\"]}".getBytes(charset));
        assertThat(cli.run("night").err()).contains("dreaming.json, line 1", "Save the file as UTF-8");
    }

    @Test
    void aMemoryFileOfMixedEncodingsIsRefusedAndNotGarbled() throws IOException {
        home.memory(List.of("Гоша пьёт кофе", ""));
        Files.write(
                root.resolve("memories/MEMORY.md"),
                "Zoë runs a café\r\n§\r\nIlya plays chess".getBytes("windows-1252"),
                StandardOpenOption.APPEND);

        assertThat(cli.run("night").err()).contains("MEMORY.md, line", "Save the file as UTF-8");
    }
}
