package dreamlog.pipeline.imports;

import dreamlog.events.log.Digests;
import java.nio.ByteBuffer;
import java.util.Base64;

/** The digest of an imported message. It has two keyed halves, since a copy may keep either its id or its time. */
record Marks(Digests digests) {
    String of(long id, long likeness) {
        return digests.of("import " + id) + " " + digests.of("import " + likeness);
    }

    long keyed(long hash) {
        return shortened(digests.of("import " + hash));
    }

    static long byId(String digest) {
        return shortened(digest.substring(0, digest.indexOf(' ')));
    }

    static long byLikeness(String digest) {
        return shortened(digest.substring(digest.indexOf(' ') + 1));
    }

    /** Hundreds of thousands are held at once, and a number is a fraction of a string. */
    private static long shortened(String half) {
        return ByteBuffer.wrap(Base64.getUrlDecoder().decode(half)).getLong();
    }
}
