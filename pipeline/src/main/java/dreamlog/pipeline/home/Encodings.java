package dreamlog.pipeline.home;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Optional;

/** Tells how a file's bytes spell its text. */
final class Encodings {
    /** Western words have an accent here and there; Cyrillic or Chinese in an old code page is nothing else. */
    private static final int FOREIGN_RUN = 4;

    private Encodings() {}

    /**
     * Text from bytes.
     *
     * @param doubtful whether it looks like a code page that we would only guess at
     */
    record Decoded(String text, boolean doubtful) {}

    /** UTF-16 or UTF-32, by the byte order mark or the zeros beside a first ASCII character. */
    static Optional<Charset> wide(byte[] head) {
        if (head.length >= 4 && head[0] != 0 && head[2] == 0 && head[3] == 0) {
            return Optional.of(Charset.forName("UTF-32LE"));
        }
        if (head.length >= 4 && head[0] == 0 && head[1] == 0 && head[3] != 0) {
            return Optional.of(Charset.forName("UTF-32BE"));
        }
        if (head.length >= 2 && ((head[0] == -1 && head[1] == -2) || (head[0] != 0 && head[1] == 0))) {
            return Optional.of(StandardCharsets.UTF_16LE);
        }
        if (head.length >= 2 && ((head[0] == -2 && head[1] == -1) || (head[0] == 0 && head[1] != 0))) {
            return Optional.of(StandardCharsets.UTF_16BE);
        }
        return Optional.empty();
    }

    /** UTF-8, with each byte that is not taken as Windows-1252: two editors may have written to one file. */
    static Decoded narrow(byte[] bytes) {
        String plain = new String(bytes, UTF_8);
        if (plain.indexOf('\uFFFD') < 0) {
            return new Decoded(plain, false);
        }
        String western = new String(bytes, Charset.forName("windows-1252"));
        CharsetDecoder decoder = UTF_8.newDecoder();
        ByteBuffer in = ByteBuffer.wrap(bytes);
        CharBuffer out = CharBuffer.allocate(bytes.length);
        boolean doubtful = false;
        int run = 0;
        int runEnd = -1;
        while (decoder.decode(in, out, true).isError()) {
            run = in.position() == runEnd ? run + 1 : 1;
            doubtful |= run >= FOREIGN_RUN;
            out.put(western.charAt(in.position()));
            runEnd = in.position() + 1;
            in.position(runEnd);
        }
        return new Decoded(out.flip().toString(), doubtful);
    }
}
