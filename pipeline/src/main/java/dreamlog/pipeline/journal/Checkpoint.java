package dreamlog.pipeline.journal;

import dreamlog.events.EventJson;
import dreamlog.events.log.Position;
import dreamlog.events.log.PrivateFiles;
import dreamlog.projections.ledger.Ledger;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.zip.CRC32C;

/**
 * The ledger as of a position, so that a long log need not be folded from its start. Like the events, it holds no
 * text. It is disposable: one that is missing, damaged, of another release or of another log is passed over.
 */
public record Checkpoint(int layout, Position position, Ledger ledger) {
    /** Rises with every change to a field of the ledger. */
    private static final int LAYOUT = 13;

    public static Path fileIn(Path logFolder) {
        return logFolder.resolve("checkpoint");
    }

    public static Optional<Checkpoint> read(Path logFolder) {
        try {
            byte[] bytes = Files.readAllBytes(fileIn(logFolder));
            int length = bytes.length - Integer.BYTES;
            if (length < 0 || ByteBuffer.wrap(bytes).getInt(length) != checksum(bytes, length)) {
                return Optional.empty();
            }
            return Optional.of(EventJson.mapper().readValue(bytes, 0, length, Checkpoint.class))
                    .filter(found -> found.layout() == LAYOUT);
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    static void write(Path logFolder, Position position, Ledger ledger) throws IOException {
        byte[] json = EventJson.write(new Checkpoint(LAYOUT, position, ledger));
        byte[] bytes = Arrays.copyOf(json, json.length + Integer.BYTES);
        ByteBuffer.wrap(bytes).putInt(json.length, checksum(json, json.length));
        PrivateFiles.replace(fileIn(logFolder), bytes);
    }

    private static int checksum(byte[] bytes, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }
}
