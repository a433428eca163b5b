package dreamlog.pipeline.sources.facts;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ibm.icu.lang.UCharacter;
import dreamlog.projections.text.Excerpts;
import java.security.GeneralSecurityException;
import java.text.Normalizer;
import java.util.HexFormat;
import java.util.Set;
import java.util.function.Predicate;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Holographic's digests of forgotten texts: an HMAC of each text, normalised its way. */
final class Tombstones implements Predicate<String> {
    private static final String TRIMMED = " .!?;,";

    private final Set<String> digests;
    private final Mac mac;

    Tombstones(String keyInHex, Set<String> digests) {
        this.digests = digests;
        try {
            mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(HexFormat.of().parseHex(keyInHex), "HmacSHA256"));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JDK has HMAC-SHA256", e);
        }
    }

    @Override
    public boolean test(String text) {
        String plain = Excerpts.oneLine(UCharacter.foldCase(Normalizer.normalize(text, Normalizer.Form.NFKC), true));
        int start = 0;
        int end = plain.length();
        while (start < end && TRIMMED.indexOf(plain.charAt(start)) >= 0) {
            start++;
        }
        while (end > start && TRIMMED.indexOf(plain.charAt(end - 1)) >= 0) {
            end--;
        }
        return digests.contains(
                HexFormat.of().formatHex(mac.doFinal(plain.substring(start, end).getBytes(UTF_8))));
    }
}
