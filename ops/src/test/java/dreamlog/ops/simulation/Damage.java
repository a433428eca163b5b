package dreamlog.ops.simulation;

import dreamlog.pipeline.home.Home;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** What a bad disk or a careless hand can do to the log. Each returns the home in need of a repair. */
enum Damage {
    FLIPPED_BYTE,
    DROPPED_RECORD,
    TRUNCATED,
    EMPTIED,
    KEYS_LOST;

    /** The start of a frame: its format, its sequence number, its flags, and its type's name with the name's length. */
    private static final Pattern FRAME =
            Pattern.compile("[\\x01-\\x03]\\x00{6}..\\x03.[A-Z][A-Za-z]{5}", Pattern.DOTALL);

    private static final int SHORTEST_FRAME = 64;

    /** The bit of Chronicle's header that makes a record its own metadata, which no reader is shown. */
    private static final int METADATA = 0x40;

    static Path queueOf(Home home) {
        return home.log().resolve("queue/19700101F.cq4");
    }

    void strike(Home home, Dice dice) throws IOException {
        byte[] queue = Files.readAllBytes(queueOf(home));
        int record = dice.anyOf(FRAME.matcher(new String(queue, StandardCharsets.ISO_8859_1))
                        .results()
                        .map(MatchResult::start))
                .orElseThrow();
        switch (this) {
            case FLIPPED_BYTE -> queue[record + dice.below(SHORTEST_FRAME)] ^= (byte) (1 << dice.below(8));
            case DROPPED_RECORD -> queue[record - 1] ^= METADATA;
            case TRUNCATED -> queue = Arrays.copyOf(queue, record + dice.below(SHORTEST_FRAME / 2));
            case EMPTIED -> queue = new byte[0];
            case KEYS_LOST -> Files.delete(home.log().resolve("keys.db"));
        }
        Files.write(queueOf(home), queue);
    }
}
