package dreamlog.ops.judge;

import dreamlog.events.BadUsage;
import dreamlog.ops.cli.HomeCommand;
import dreamlog.ops.cli.Shell;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.JsonRows;
import dreamlog.replay.judge.Sample;
import dreamlog.replay.past.Past;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;

/** A command that works on the blind sample. */
abstract class SampleCommand extends HomeCommand {

    SampleCommand(Shell shell) {
        super(shell);
    }

    <T> T withSample(Context context, Function<Sample, T> work) {
        namedHome = context.home().root();
        try (Past past = past()) {
            return work.apply(new Sample(past.log(), context.now()));
        }
    }

    static List<JsonRows.Row> rows(Path file) {
        if (Files.notExists(file)) {
            throw new BadUsage("There is no file " + file + ". `dreamlog judge export FILE` writes a sample.");
        }
        return JsonRows.read(file);
    }

    static String idOf(JsonRows.Row row) {
        return row.withPlainKeys().path("id").asText().strip().toLowerCase(Locale.ROOT);
    }

    /** Whether the row names a pair of this home. If not, it says so. */
    boolean namesAPair(Path file, JsonRows.Row row, Sample sample) {
        boolean known = sample.knows(idOf(row));
        if (!known) {
            skip(
                    file,
                    row,
                    Objects.requireNonNullElse(
                            row.fault(), "its id is not from this home's sample. Copy it from the export, in quotes."));
        }
        return known;
    }

    void skip(Path file, JsonRows.Row row, String fault) {
        terminal.warn(file + ", line " + row.line() + ", is skipped: " + fault);
    }
}
