package dreamlog.pipeline.sources.exports;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;

/** How one assistant writes its export. Another takes one class, listed in {@link #all}. */
public interface ExportFormat {
    static List<ExportFormat> all() {
        return List.of(new ChatGptFormat(), new ClaudeFormat());
    }

    /** As people know it. It is stored with each message, and shown beside its quotes. */
    String name();

    /** Whether a file of an archive or a folder is to be opened. Its neighbours hold logins and phone numbers. */
    boolean opens(String path);

    /** The fields of a record that it needs, as dotted paths in which a star is any key. All else is passed over. */
    List<String> fields();

    /** Whether a record is of this format. The name of its file proves nothing. */
    boolean recognises(JsonNode record);

    /** Empty for a record that holds only memories. */
    Optional<Conversation> conversation(JsonNode record);

    List<Recollection> memories(JsonNode record);
}
