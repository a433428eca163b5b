package dreamlog.pipeline.sources.files;

import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.Reporter;
import dreamlog.pipeline.home.TextFiles;
import dreamlog.pipeline.home.TextLines;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.text.Excerpts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** MEMORY.md, USER.md and any other durable file, as they are on disk. We never write them. */
public final class MemoryFiles {
    private static final int MAX_ENTRIES = 5000;
    private static final int MAX_ENTRY_LENGTH = 20_000;
    private static final int MAX_TOTAL_LENGTH = 4 * TextFiles.MIB;
    private static final String BETWEEN_ENTRIES = "\n§\n";
    private static final Pattern DELIMITER = Pattern.compile("\\h*+§\\h*+");

    private final Path file;
    private final Reporter reporter;
    private final List<String> entries = new ArrayList<>();
    private final StringBuilder entry = new StringBuilder();
    private int firstLine = 1;
    private int skipped;
    private int found;
    private int chars;
    private int kept;

    private MemoryFiles(Path file, Reporter reporter) {
        this.file = file;
        this.reporter = reporter;
    }

    /** One file. Its target is its name in the agent's memory tool, if that can edit it. */
    public record OnDisk(String path, @Nullable String target, boolean exists, int chars, List<String> entries) {}

    /** A file that cannot be read stops the caller: taking it for empty would offer its facts again. */
    public static List<OnDisk> read(Context context) {
        return context.settings().list(Setting.MEMORY_PATHS).stream()
                .distinct()
                .map(path -> read(context, path))
                .toList();
    }

    public static OnDisk read(Context context, String path) {
        Path file = context.home().resolve(path);
        MemoryFiles read = new MemoryFiles(file, context.reporter());
        boolean exists = TextLines.visit(file, 4 * MAX_ENTRY_LENGTH, read::take);
        read.endEntry();
        String target = switch (String.valueOf(file.getFileName()).toUpperCase(Locale.ROOT)) {
            case "MEMORY.MD" -> "memory";
            case "USER.MD" -> "user";
            default -> null;
        };
        return new OnDisk(path, target, exists, read.chars, List.copyOf(read.entries));
    }

    private void take(TextLines.Line line) {
        if (DELIMITER.matcher(line.text()).matches()) {
            endEntry();
            firstLine = line.number() + 1;
        } else if (entry.length() > 4 * MAX_ENTRY_LENGTH || line.skipped() > 0) {
            skipped += line.skipped() + line.text().length();
        } else {
            entry.append(line.text()).append('\n');
        }
    }

    /** An entry that is not read still fills the file. */
    private void endEntry() {
        String text = entry.toString().strip();
        int length = Excerpts.length(text) + skipped;
        entry.setLength(0);
        skipped = 0;
        if (length == 0) {
            return;
        }
        chars += length + (found++ == 0 ? 0 : BETWEEN_ENTRIES.length());
        if (length > MAX_ENTRY_LENGTH) {
            reporter.warn(file + ", line " + firstLine + ": this entry is over " + MAX_ENTRY_LENGTH
                    + " characters and was not read. Shorten it.");
        } else if (entries.size() == MAX_ENTRIES) {
            reporter.warn(file + " has more than " + MAX_ENTRIES + " entries. The rest were not read.");
        } else {
            entries.add(text);
            kept += length;
        }
        if (kept > MAX_TOTAL_LENGTH) {
            throw TextFiles.tooLarge(file, MAX_TOTAL_LENGTH);
        }
    }
}
