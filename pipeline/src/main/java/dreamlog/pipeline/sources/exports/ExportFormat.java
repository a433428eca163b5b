package dreamlog.pipeline.sources.exports;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How one assistant writes its export. Another takes one class, listed in {@link #all}. */
public abstract class ExportFormat {
    private final String name;
    private final Pattern files;
    private final List<String> fields;

    /**
     * @param files a pattern for the names of its files, in any folder and without ".json"
     * @param messages the path from a record to each of its messages
     */
    ExportFormat(String name, String files, List<String> ofRecord, String messages, List<String> ofMessage) {
        this.name = name;
        this.files = Pattern.compile("(?is)(.*/)?(" + files + ")\\.json");
        fields = Stream.concat(ofRecord.stream(), ofMessage.stream().map(field -> messages + "." + field))
                .toList();
    }

    public static List<ExportFormat> all() {
        return List.of(new ChatGptFormat(), new ClaudeFormat());
    }

    /** As people know it. It is stored with each message, and shown beside its quotes. */
    public String name() {
        return name;
    }

    /** Whether a file of an archive or a folder is to be opened. Its neighbours hold logins and phone numbers. */
    boolean opens(String path) {
        return files.matcher(path).matches();
    }

    /** The fields of a record that it needs, as dotted paths in which a star is any key. All else is passed over. */
    List<String> fields() {
        return fields;
    }

    /** Whether a record is of this format. The name of its file proves nothing. */
    abstract boolean recognises(JsonNode record);

    /** Empty for a record that holds only memories. */
    abstract Optional<Conversation> conversation(JsonNode record);

    abstract List<Recollection> memories(JsonNode record);
}
