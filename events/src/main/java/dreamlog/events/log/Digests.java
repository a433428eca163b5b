package dreamlog.events.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.Base64;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Keyed digests of whole texts. They let us recognise a text that we no longer hold, and say nothing without the key. */
public final class Digests {
    private static final int BYTES = 12;

    private final Mac mac;

    Digests(byte[] key) {
        try {
            mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(key, "HmacSHA256"));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JDK has HMAC-SHA256", e);
        }
    }

    public synchronized String of(String text) {
        return Base64.getUrlEncoder().encodeToString(Arrays.copyOf(mac.doFinal(text.getBytes(UTF_8)), BYTES));
    }
}
