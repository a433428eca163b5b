package dreamlog.pipeline.judge;

import com.fasterxml.jackson.core.io.NumberOutput;
import dreamlog.pipeline.home.ForeignDb;
import dreamlog.projections.text.Excerpts;
import dreamlog.projections.text.Fingerprints;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The keys under which hermes-dreaming cached its verdicts. They cover the stored row, so they are made from {@code state.db}. */
final class ReferenceKeys {
    private static final Pattern QUOTE = Pattern.compile("(?i)\\[Replying to[^]]*+]");
    private static final Pattern VOICE =
            Pattern.compile("(?is)\\[The user sent a voice message[^:\\]]*+:\\s*+[\"«“]?([^]]*?)[\"»”]?\\s*+]");
    private static final Pattern BLOCK = Pattern.compile("\\[[^]]*+]");

    /** Far more than the reference would have sent, and little enough for the patterns above. */
    private static final int LONGEST_ROW = 20_000;

    private ReferenceKeys() {}

    /** Empty if the row is gone. */
    static Optional<String> of(OutgoingPair asked, ForeignDb stateDb) {
        return stateDb
                .rows(
                        "SELECT session_id, timestamp, content FROM messages WHERE id = ? AND length(content) <= "
                                + LONGEST_ROW,
                        row -> key(
                                asked.pair().fact().ref(),
                                asked.question().fact(),
                                String.valueOf(row.getString(1)),
                                asPythonPrints(row.getObject(2)),
                                row.getString(3)),
                        asked.pair().message().row())
                .stream()
                .findAny();
    }

    static String key(String ref, String fact, String session, String timestamp, String content) {
        String spoken = VOICE.matcher(QUOTE.matcher(content).replaceAll(" ")).replaceAll(" $1 ");
        String words = Excerpts.oneLine(BLOCK.matcher(Links.blanked(spoken)).replaceAll(" "));
        return hash(ref, hash(session, timestamp, content), "1") + ":" + hash("1", fact, words);
    }

    /** The shortest decimal that reads back the same, without an exponent, and with {@code .0} if it is whole. */
    static String asPythonPrints(@Nullable Object timestamp) {
        if (!(timestamp instanceof Double real) || !Double.isFinite(real)) {
            return String.valueOf(timestamp);
        }
        String plain = new BigDecimal(NumberOutput.toString(real, true))
                .stripTrailingZeros()
                .toPlainString();
        return plain.contains(".") ? plain : plain + ".0";
    }

    private static String hash(String... parts) {
        return Fingerprints.hex("SHA-256", String.join("\u001f", parts), 32);
    }
}
