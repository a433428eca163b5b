package dreamlog.events.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.Base64;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Keyed digests of whole texts. They let us recognise a text that we no longer hold, and say nothing without the key. */
public final class Digests {
    private static final int BYTES = 12;

    private static final int LONG_TEXT = 4096;

    private final ThreadLocal<Mac> macs;

    Digests(byte[] key) {
        SecretKeySpec secret = new SecretKeySpec(key, "HmacSHA256");
        macs = ThreadLocal.withInitial(() -> {
            try {
                Mac mac = Mac.getInstance("HmacSHA256");
                mac.init(secret);
                return mac;
            } catch (GeneralSecurityException e) {
                throw new IllegalStateException("Every JDK has HMAC-SHA256", e);
            }
        });
    }

    public String of(String text) {
        return text.length() <= LONG_TEXT ? keyed(text) : keyed(abridged(text));
    }

    /** Every night recognises each paste of its window again, and a checksum is many times faster than a hash. */
    private static String abridged(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        CRC32C first = new CRC32C();
        CRC32 second = new CRC32();
        first.update(bytes);
        second.update(bytes);
        return bytes.length + " " + first.getValue() + " " + second.getValue() + " " + text.substring(0, LONG_TEXT);
    }

    private String keyed(String text) {
        return Base64.getUrlEncoder().encodeToString(Arrays.copyOf(macs.get().doFinal(text.getBytes(UTF_8)), BYTES));
    }
}
