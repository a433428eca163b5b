package dreamlog.pipeline.home;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonRowsTest {
    @TempDir
    Path folder;

    private List<String> read(String text, String charset) throws IOException {
        Path file = Files.write(folder.resolve("rows"), text.replace('\'', '"').getBytes(charset));
        return JsonRows.read(file).stream()
                .map(row -> row.line() + " "
                        + (row.fault() == null ? row.value().path("a").asText() : "bad"))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\n{'a':'é'}\n{'a':2}",
                "\r\n{'a':'é'},\r\n{'a':2},\r\n",
                "[\r{'a':'é'},\r{'a':2,},\r]",
                "```json\n{'a':'é'}\n{'a':2}\n```",
                "# mine\n{'a':'é'} // one\n{\n'a':2\n}"
            })
    void rowsKeepTheirLinesInEveryLayoutAndEncoding(String text) throws IOException {
        for (String charset : List.of("UTF-8", "UTF-16", "x-UTF-16LE-BOM", "X-UTF-32BE-BOM", "X-UTF-32LE-BOM")) {
            assertThat(read(text, charset)).as(charset).containsExactly("2 é", "3 2");
        }
    }

    @Test
    void aBadLineCostsOnlyItself() throws IOException {
        assertThat(read("[{'a':1},\n{'a' 2},\n7\n{'a':4}]", "UTF-8")).containsExactly("1 1", "2 bad", "3 bad", "4 4");
        assertThat(read("{\n'a':1\n'b':2\n}", "UTF-8")).containsExactly("3 bad");
    }
}
