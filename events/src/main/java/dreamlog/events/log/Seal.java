package dreamlog.events.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dreamlog.events.TextId;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import javax.crypto.Cipher;
import javax.crypto.spec.ChaCha20ParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** ChaCha20-Poly1305 with a key per text. A key seals one text once, so a constant nonce is safe. */
final class Seal {
    private static final IvParameterSpec NONCE = new IvParameterSpec(new byte[12]);

    /** Block 0 of the key stream makes the tag's key, and the text starts at block 1. */
    private static final ChaCha20ParameterSpec AFTER_TAG_KEY = new ChaCha20ParameterSpec(new byte[12], 1);

    private static final int TAG_BYTES = 16;

    private @Nullable Cipher stream;
    private byte[] lastStreamKey = new byte[0];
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

    /** A text's bytes, not checked against its tag, which takes longer than deciphering. A wrong key gives noise. */
    @SuppressWarnings("ByteBufferBackingArray") // As above.
    byte[] peek(byte[] key, ByteBuffer ciphertext) {
        try {
            if (stream == null || Arrays.equals(key, lastStreamKey)) {
                stream = Cipher.getInstance("ChaCha20");
            }
            lastStreamKey = key;
            stream.init(Cipher.DECRYPT_MODE, new SecretKeySpec(key, "ChaCha20"), AFTER_TAG_KEY);
            return stream.doFinal(
                    ciphertext.array(), ciphertext.position(), Math.max(0, ciphertext.remaining() - TAG_BYTES));
        } catch (GeneralSecurityException e) {
            throw new LogDamaged("its key file is corrupt");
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
