package dreamlog.projections.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.text.Normalizer;
import java.util.HexFormat;
import java.util.Locale;

/** The fingerprint of hermes-dreaming, reproduced exactly, so that its state can be taken over. */
public final class Fingerprints {
    private Fingerprints() {}

    /** Unkeyed, so it may be shown beside its text but never stored in the log. */
    public static String plain(String text) {
        return hex("MD5", normalised(text), 16);
    }

    public static String normalised(String text) {
        char[] plain = text.toCharArray();
        for (int i = 0; i < plain.length; i++) {
            char c = plain[i];
            if (c >= 0x80 && (c < 0x400 || c >= 0x460)) {
                return Excerpts.oneLine(Normalizer.normalize(text, Normalizer.Form.NFC)
                        .toLowerCase(Locale.ROOT)
                        .replace('ё', 'е'));
            }
            // ASCII and basic Cyrillic are composed already, and their cases lie at fixed distances.
            int lower = (c >= 'A' && c <= 'Z') || (c >= 'А' && c <= 'Я')
                    ? c + 0x20
                    : (c >= 0x400 && c < 0x410) ? c + 0x50 : c;
            plain[i] = lower == 'ё' ? 'е' : (char) lower;
        }
        return Excerpts.oneLine(plain);
    }

    public static String hex(String algorithm, String text, int digits) {
        try {
            return HexFormat.of()
                    .formatHex(MessageDigest.getInstance(algorithm).digest(text.getBytes(UTF_8)), 0, digits / 2);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has " + algorithm, e);
        }
    }
}
