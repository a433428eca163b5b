package dreamlog.pipeline.journal;

import dreamlog.events.log.Position;
import dreamlog.events.log.PrivateFiles;
import dreamlog.projections.ledger.Ledger;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.zip.CRC32C;

/**
 * The ledger as of a position, so that a long log need not be folded from its start. Like the events, it holds no
 * text. It is disposable: one that is missing, damaged, of another release or of another log is passed over.
 */
public record Checkpoint(Position position, Ledger ledger) {
    /** Rises with every change to what a field of the ledger holds. A checkpoint whose types have other fields is passed over anyway. */
    private static final int LAYOUT = 13;

    public static Path fileIn(Path logFolder) {
        return logFolder.resolve("checkpoint");
    }

    public static Optional<Checkpoint> read(Path logFolder) {
        try {
            byte[] bytes = Files.readAllBytes(fileIn(logFolder));
            int length = bytes.length - Integer.BYTES;
            if (length <= Integer.BYTES
                    || ByteBuffer.wrap(bytes).getInt(0) != LAYOUT
                    || ByteBuffer.wrap(bytes).getInt(length) != checksum(bytes, length)) {
                return Optional.empty();
            }
            return Optional.of((Checkpoint) Unpacker.unpack(bytes, Integer.BYTES, length));
        } catch (IOException | ReflectiveOperationException e) {
            return Optional.empty();
        }
    }

    static void write(Path logFolder, Position position, Ledger ledger) throws IOException {
        byte[] packed = Packer.pack(new Checkpoint(position, ledger));
        ByteBuffer bytes = ByteBuffer.allocate(packed.length + 2 * Integer.BYTES)
                .putInt(LAYOUT)
                .put(packed);
        bytes.putInt(checksum(bytes.array(), bytes.position()));
        PrivateFiles.replace(fileIn(logFolder), bytes.array());
    }

    private static int checksum(byte[] bytes, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }
}
