package dreamlog.projections.text;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The claims of a memory entry: its sentences, its clauses between semicolons, its labelled fields between bars, and the lines of a Markdown file. */
public final class Claims {
    private static final Pattern LINE =
            Pattern.compile("(?m)^\\h*+(?:(?:[-*+•]|\\d{1,3}[.)])\\h++)?(?!#{1,6}\\h)(\\S.*)$");

    /** A full stop ends a claim only after a whole word, so that "e.g.", "Dr." and "v1.2" do not. */
    private static final Pattern END = Pattern.compile(
            "(?<!\\b\\p{L}|\\b(?:Mr|Mrs|Ms|Dr|Prof|St|vs|ул))[.!?]\\h++(?![\\p{Ll}])|[。！？]\\h*+|;\\h++|；\\h*+"
                    + "|(?<=\\S)\\h*+[|｜]\\h*+(?=[^|｜:：`\\n]{1,30}(?::[*_]*+\\h|：))",
            Pattern.UNICODE_CHARACTER_CLASS);

    private static final String STOPS = ".!?。！？";

    private Claims() {}

    /** A stretch of an entry, without its bullet or semicolon and with its full stop. */
    public record Claim(int start, int end) {
        public String of(String entry) {
            return entry.substring(start, end);
        }
    }

    /** Headings are no claims. */
    public static List<Claim> of(String entry) {
        List<Claim> claims = new ArrayList<>();
        for (Matcher line = LINE.matcher(entry); line.find(); ) {
            int start = line.start(1);
            int lineEnd = start + line.group(1).stripTrailing().length();
            // The bars of a table's row are no ends.
            for (Matcher end = END.matcher(entry)
                            .region(start, entry.charAt(start) == '|' ? start : lineEnd)
                            .useTransparentBounds(true);
                    end.find();
                    start = end.end()) {
                claims.add(new Claim(start, end.start() + (STOPS.indexOf(entry.charAt(end.start())) < 0 ? 0 : 1)));
            }
            claims.add(new Claim(start, lineEnd));
        }
        claims.removeIf(claim -> claim.of(entry).codePoints().noneMatch(Character::isLetterOrDigit));
        return claims;
    }

    /** From the first claim that these words touch to the last; the whole entry if they touch none. */
    public static Claim around(String entry, int start, int end) {
        List<Claim> touched = of(entry).stream()
                .filter(claim -> claim.start < end && start < claim.end)
                .toList();
        return touched.isEmpty()
                ? new Claim(0, entry.length())
                : new Claim(touched.get(0).start, touched.get(touched.size() - 1).end);
    }

    /** The entry with one claim replaced or, for null, removed with its own bullet or separator. All else stays as it is. */
    public static String edited(String entry, Claim claim, @Nullable String replacement) {
        String before = entry.substring(0, claim.start);
        String after = entry.substring(claim.end);
        char last = entry.charAt(claim.end - 1);
        String stop = STOPS.indexOf(last) < 0 ? "" : String.valueOf(last);
        if (replacement != null) {
            boolean alone = before.isEmpty() && after.isEmpty();
            return alone ? replacement : before + replacement.replaceFirst("[.。]$", "") + stop + after;
        }
        int lineStart = before.lastIndexOf('\n') + 1;
        boolean opensLine =
                of(entry).stream().noneMatch(other -> other.start >= lineStart && other.start < claim.start);
        boolean endsLine = after.lines().findFirst().orElse("").isBlank();
        if (opensLine && endsLine) {
            return before.substring(0, lineStart) + after.replaceFirst("^\\h*\\R?", "");
        }
        if (before.stripTrailing().matches("(?s).*[;；|｜]")) {
            return before.replaceFirst("\\h*[;；|｜]\\h*$", "") + stop + after;
        }
        return endsLine ? before.stripTrailing() + after : before + after.replaceFirst("^\\h*[;；|｜]?\\h*", "");
    }
}
