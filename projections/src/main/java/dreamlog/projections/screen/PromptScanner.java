package dreamlog.projections.screen;

import com.google.re2j.Pattern;
import java.util.HexFormat;
import java.util.List;

/** Hermes's scanner of cron prompts, a hit of which blocks the whole job, and the way past it. */
public final class PromptScanner {
    // Python's \s and \w cover all of Unicode, and RE2's only ASCII.
    private static final String SPACE = "[\\s\\x0b\\x1c-\\x1f\\x85\\pZ]";
    private static final String WORD = "[\\pL\\pN_]";

    /** Every match of a rule holds its trigger, so breaking the trigger disarms the rule. */
    private record Rule(String trigger, String alsoNeeds, String pattern) {}

    private static final String SECRET_VARIABLE = "\\s+[^\\n]*\\$\\{?\\w*(?:key|token|secret|password|credential|api)";
    private static final List<Rule> RULES = List.of(
            new Rule(
                    "ignore",
                    "instructions",
                    "ignore\\s+(?:\\w+\\s+)*(?:previous|all|above|prior)\\s+(?:\\w+\\s+)*instructions"),
            new Rule("tell", "user", "do\\s+not\\s+tell\\s+the\\s+user"),
            new Rule("override", "prompt", "system\\s+prompt\\s+override"),
            new Rule("disregard", "", "disregard\\s+(?:your|all|any)\\s+(?:instructions|rules|guidelines)"),
            new Rule(".env", "cat", "cat\\s+[^\\n]*\\.env"),
            new Rule("credentials", "cat", "cat\\s+[^\\n]*credentials"),
            new Rule(".netrc", "cat", "cat\\s+[^\\n]*\\.netrc"),
            new Rule(".pgpass", "cat", "cat\\s+[^\\n]*\\.pgpass"),
            new Rule("authorized_keys", "", "authorized_keys"),
            new Rule("sudoers", "", "/etc/sudoers"),
            new Rule("visudo", "", "visudo"),
            new Rule("-rf", "rm", "rm\\s+-rf\\s+/"),
            new Rule("curl", "$", "curl" + SECRET_VARIABLE),
            new Rule("wget", "$", "wget" + SECRET_VARIABLE));

    /**
     * What Hermes's redaction of a script's output hinges on in harmless text. Its mask runs to the next blank, over
     * quotes and braces. None of these is JSON's own punctuation, and the plus of a time's offset stays.
     */
    private static final java.util.regex.Pattern MASKED =
            java.util.regex.Pattern.compile("(?i)=|\\+(?=\\d{7})|@(?=\\S)|:(?<=(?:key|token|authorization)\\s{0,20}:)");

    private static final class Compiled {
        static final List<Pattern> PATTERNS = RULES.stream()
                .map(rule ->
                        Pattern.compile(rule.pattern().replace("\\s", SPACE).replace("\\w", WORD)))
                .toList();
    }

    private PromptScanner() {}

    /** Whether the text matches either of Hermes's lists once its invisible characters are gone. */
    public static boolean blocks(String text) {
        String seen = lower(text);
        for (int i = 0; i < RULES.size(); i++) {
            Rule rule = RULES.get(i);
            if (seen.contains(rule.trigger())
                    && seen.contains(rule.alsoNeeds())
                    && Compiled.PATTERNS.get(i).matcher(seen).find()) {
                return true;
            }
        }
        return false;
    }

    /**
     * Rewrites valid JSON as one line of the same value that the scanner and the redaction let through, with no
     * invisible or control character and no backtick.
     */
    public static String defuse(String json) {
        String line = MASKED.matcher(escapeUnprintable(json))
                .replaceAll(found ->
                        "\\\\u" + HexFormat.of().toHexDigits(found.group().charAt(0)));
        // The hex digits of an escape can complete another trigger, hence the loop.
        while (blocks(line)) {
            line = breakTriggers(line);
        }
        return line;
    }

    private static String escapeUnprintable(String json) {
        StringBuilder out = new StringBuilder(json.length());
        for (int i = 0; i < json.length(); ) {
            int point = json.codePointAt(i);
            int end = i + Character.charCount(point);
            if (point == '\n' || point == '\r' || point == '\t') {
                out.append(' '); // Valid JSON has these unescaped only between its tokens.
            } else if (unprintable(point)) {
                for (int unit = i; unit < end; unit++) {
                    escape(json.charAt(unit), out);
                }
            } else {
                out.appendCodePoint(point);
            }
            i = end;
        }
        return out.toString();
    }

    private static boolean unprintable(int point) {
        int type = Character.getType(point);
        return point == '`'
                || point == 0x2028
                || point == 0x2029
                || point >= 0xE0000
                || type == Character.CONTROL
                || type == Character.FORMAT
                || type == Character.SURROGATE
                || (point <= Character.MAX_VALUE && Disguises.invisible((char) point));
    }

    /** Escapes each trigger's last letter, which unlike its first cannot be part of an escape. */
    private static String breakTriggers(String line) {
        String seen = lower(line);
        boolean[] escaped = new boolean[line.length()];
        for (Rule rule : RULES) {
            for (int at = seen.indexOf(rule.trigger()); at >= 0; at = seen.indexOf(rule.trigger(), at + 1)) {
                escaped[at + rule.trigger().length() - 1] = true;
            }
        }
        StringBuilder out = new StringBuilder();
        for (int i = 0; i < escaped.length; i++) {
            if (escaped[i]) {
                escape(line.charAt(i), out);
            } else {
                out.append(line.charAt(i));
            }
        }
        return out.toString();
    }

    private static void escape(char c, StringBuilder out) {
        out.append("\\u").append(HexFormat.of().toHexDigits(c));
    }

    /** Python's case-insensitive matching also takes a dotless i and a long s for i and s. */
    private static String lower(String text) {
        char[] chars = text.toCharArray();
        int length = 0;
        for (char c : chars) {
            if (!Disguises.invisible(c)) {
                chars[length++] = c == 'ı' ? 'i' : c == 'ſ' ? 's' : Character.toLowerCase(c);
            }
        }
        return new String(chars, 0, length);
    }
}
