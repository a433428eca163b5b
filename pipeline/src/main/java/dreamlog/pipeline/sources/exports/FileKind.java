package dreamlog.pipeline.sources.exports;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a file is, by its first bytes. */
enum FileKind {
    ZIP("PK(\\x03\\x04|\\x05\\x06|\\x07\\x08).*"),
    OTHER_ARCHIVE("(\\x1F\\x8B|7z\\xBC|Rar!|BZh\\d1AY|\\xFD7zXZ|\\x28\\xB5/\\xFD).*|.{50,260}ustar.*"),

    /** A list of memories may begin with a date in brackets. */
    JSON("(\\{(?!\\\\rtf)|/[/*]|\\[\\s*([\\[{\"/]|]\\s*$|$)|\\[[\\d\\s,.]*]?\\s*$).*"),
    OTHER("(%PDF|\\{\\\\rtf|<(?i:!doctype|html|\\?xml)).*|.*[\\x01-\\x08\\x0E-\\x19].*"),
    TEXT(".*");

    private static final int HEAD_BYTES = 4096;

    private final Pattern start;

    FileKind(String start) {
        this.start = Pattern.compile(start, Pattern.DOTALL);
    }

    static FileKind of(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            // Without its mark and its zeros, any Unicode form of JSON begins alike.
            String head = new String(in.readNBytes(HEAD_BYTES), StandardCharsets.ISO_8859_1);
            boolean wide = head.startsWith("\u00FF\u00FE") || head.startsWith("\u00FE\u00FF");
            String bare = head.replace("\0", "").replaceFirst("^(\\xEF\\xBB\\xBF|\\xFF\\xFE|\\xFE\\xFF)?\\s*", "");
            return Stream.of(values())
                    .filter(kind -> kind.start.matcher(bare).matches() && !(wide && kind == OTHER))
                    .findFirst()
                    .orElseThrow();
        }
    }
}
