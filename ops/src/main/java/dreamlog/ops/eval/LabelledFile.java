package dreamlog.ops.eval;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.BadUsage;
import dreamlog.pipeline.home.JsonRows;
import dreamlog.replay.eval.BadRow;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** The rows of a file, all or none: a score over part of a file would pass for the whole file's. */
record LabelledFile(Path file, List<JsonRows.Row> rows) {
    static LabelledFile read(Path file) {
        LabelledFile read = new LabelledFile(file, JsonRows.read(file));
        for (JsonRows.Row row : read.rows) {
            if (row.fault() != null) {
                throw read.refusal(row, row.fault());
            }
        }
        return read;
    }

    List<JsonNode> values() {
        return rows.stream().map(JsonRows.Row::withPlainKeys).toList();
    }

    /** Names the line of a row that the work refuses. */
    <T> T apply(Function<List<JsonNode>, T> work) {
        try {
            return work.apply(values());
        } catch (BadRow e) {
            throw refusal(rows.get(e.index()), String.valueOf(e.getMessage()));
        }
    }

    private BadUsage refusal(JsonRows.Row row, String fault) {
        return new BadUsage(file + ", line " + row.line() + ": " + fault);
    }
}
