package dreamlog.ops.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.ops.reader.ScriptedModel;
import dreamlog.projections.text.Excerpts;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Model-written memory files of five shapes, and what Claude answered when it was asked to tidy each. */
class FullHomesTest extends WritingHome {
    private static String read(String name, String file) {
        try {
            return Files.readString(Path.of("src/test/resources/dreamlog/ops/memory/full", name, file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"family", "projects", "markdown", "russian", "chinese"})
    void whatPassesTheCheckFreesAFifth(String name) throws IOException {
        List<String> files = List.of("MEMORY.md", "USER.md");
        files.forEach(file -> home.write("memories/" + file, read(name, file)));
        int characters = files.stream()
                .mapToInt(file -> Excerpts.length(read(name, file)))
                .sum();
        try (ScriptedModel model = new ScriptedModel()) {
            home.configure("\"reader\": {\"mode\": \"on\", " + model.settings() + "}");
            model.script = request ->
                    read(name, request.at("/facts/0").has("about") ? "USER.answer.txt" : "MEMORY.answer.txt");

            int freed = cli.json("tidy", "--dry-run").path("freed").asInt();

            System.out.println(name + ": " + freed + " of " + characters + " characters freed");
            assertThat(5 * freed).isGreaterThan(characters);
        }
    }
}
