package dreamlog.events.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dreamlog.events.TextId;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** ChaCha20-Poly1305 with a key per text. A key seals one text once, so a constant nonce is safe. */
final class Seal {
    private static final IvParameterSpec NONCE = new IvParameterSpec(new byte[12]);

    private @Nullable Cipher cipher;
    private byte[] lastKey = new byte[0];

    byte[] close(TextId id, byte[] key, String text) {
        try {
            return cipher(Cipher.ENCRYPT_MODE, id, key).doFinal(text.getBytes(UTF_8));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JDK has ChaCha20-Poly1305", e);
        }
    }

    @SuppressWarnings("ByteBufferBackingArray") // Payloads wrap whole arrays, so positions are array offsets.
    String open(TextId id, byte[] key, ByteBuffer ciphertext) {
        try {
            Cipher opener = cipher(Cipher.DECRYPT_MODE, id, key);
            return new String(opener.doFinal(ciphertext.array(), ciphertext.position(), ciphertext.remaining()), UTF_8);
        } catch (GeneralSecurityException e) {
            throw new LogDamaged("a text of record " + id.seq() + " does not match its key");
        }
    }

    private Cipher cipher(int mode, TextId id, byte[] key) throws GeneralSecurityException {
        // One instance refuses the same key twice running, even to decrypt.
        if (cipher == null || Arrays.equals(key, lastKey)) {
            cipher = Cipher.getInstance("ChaCha20-Poly1305");
        }
        lastKey = key;
        cipher.init(mode, new SecretKeySpec(key, "ChaCha20"), NONCE);
        cipher.updateAAD(ByteBuffer.allocate(Long.BYTES).putLong(0, id.value()));
        return cipher;
    }
}
