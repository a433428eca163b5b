package dreamlog.pipeline.journal;

import dreamlog.events.NightEvent.NightOpened;
import dreamlog.events.log.PrivateFiles;
import dreamlog.projections.ledger.Nights;
import dreamlog.projections.reading.ReadPairs;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The prints of the claims and messages that the last night read, so that the next can take their pairs from its
 * recorded findings. It is disposable: a file that is missing, damaged or of another night only costs time.
 */
public final class PairsFile {
    private PairsFile() {}

    public static Path fileIn(Path logFolder) {
        return logFolder.resolve("pairs");
    }

    /** For a night under these rules. */
    public static ReadPairs read(Path logFolder, Nights nights, int rules) {
        try {
            LongBuffer saved =
                    ByteBuffer.wrap(Files.readAllBytes(fileIn(logFolder))).asLongBuffer();
            if (nights.last().isEmpty() || !saved.hasRemaining() || saved.get() != stamp(nights, rules)) {
                return ReadPairs.NONE;
            }
            long[] prints = new long[saved.remaining()];
            saved.get(prints);
            return new ReadPairs(nights.findings(), prints);
        } catch (IOException e) {
            return ReadPairs.NONE;
        }
    }

    /** Just after the night has closed, in the same turn to write. */
    public static void write(Path logFolder, Nights nights, int rules, ReadPairs read) throws IOException {
        long[] prints = read.prints();
        ByteBuffer bytes = ByteBuffer.allocate((prints.length + 1) * Long.BYTES);
        bytes.asLongBuffer().put(stamp(nights, rules)).put(prints);
        PrivateFiles.replace(fileIn(logFolder), bytes.array());
    }

    private static long stamp(Nights nights, int rules) {
        NightOpened opened = nights.last().orElseThrow().opened();
        return ReadPairs.print(rules, opened.night(), opened.at().getEpochSecond(), nights.lastOpenedAt());
    }
}
