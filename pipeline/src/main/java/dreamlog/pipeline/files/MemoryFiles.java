package dreamlog.pipeline.files;

import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.TextFiles;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.text.Excerpts;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** MEMORY.md, USER.md and any other durable file, as they are on disk. We never write them. */
public final class MemoryFiles {
    private static final int MAX_ENTRIES = 5000;
    private static final int MAX_ENTRY_LENGTH = 20_000;
    private static final Pattern DELIMITER =
            Pattern.compile("^[ \\t\\u00a0]*§[ \\t\\u00a0]*$", Pattern.MULTILINE | Pattern.UNIX_LINES);

    private MemoryFiles() {}

    /** One file. Its target is its name in the agent's memory tool, if that can edit it. */
    public record OnDisk(String path, @Nullable String target, boolean exists, int chars, List<String> entries) {}

    /** A file that cannot be read stops the caller: taking it for empty would offer its facts again. */
    public static List<OnDisk> read(Context context) {
        return context.settings().list(Setting.MEMORY_PATHS).stream()
                .distinct()
                .map(path -> read(context, path))
                .toList();
    }

    private static OnDisk read(Context context, String path) {
        Path file = context.home().resolve(path);
        Optional<String> text = TextFiles.read(file, 4 * TextFiles.MIB).map(TextFiles::withUnixLines);
        List<String> all = DELIMITER
                .splitAsStream(text.orElse(""))
                .map(String::strip)
                .filter(entry -> !entry.isEmpty())
                .toList();
        List<String> entries = all.stream()
                .filter(entry -> Excerpts.length(entry) <= MAX_ENTRY_LENGTH)
                .limit(MAX_ENTRIES)
                .toList();
        if (entries.size() < all.size()) {
            context.reporter()
                    .warn(file + " has an entry over " + MAX_ENTRY_LENGTH + " characters, or more than " + MAX_ENTRIES
                            + " entries. Those were not read.");
        }
        String target = switch (String.valueOf(file.getFileName()).toUpperCase(Locale.ROOT)) {
            case "MEMORY.MD" -> "memory";
            case "USER.MD" -> "user";
            default -> null;
        };
        return new OnDisk(path, target, text.isPresent(), Excerpts.length(String.join("\n§\n", all)), entries);
    }
}
