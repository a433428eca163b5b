package dreamlog.pipeline.sources.chats;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Other people's text that e-mail and Slack leave in a message, unmarked by Hermes. */
final class Quotations {
    private static final Pattern SLACK_ADDITIONS =
            Pattern.compile("(?m)(?:\\A|\\n\\n)📎 |^> |^\\[Slack Block Kit payload");
    private static final Pattern QUOTED_LINE = Pattern.compile("(?m)^[ \\t]*(?:>|&gt;).*\\R?");

    /** "On 3 May 2026, Noor wrote:" in any language: a year, and a colon at the end. Mail clients may wrap it once. */
    private static final String ATTRIBUTION =
            "^[^>\\r\\n]{0,120}(?<!\\d)20\\d\\d(?!\\d)[^\\r\\n]{0,160}(?:\\R[^>\\r\\n]{0,120})?[:：][ \\t]*$";

    private static final Pattern BEFORE_QUOTED_LINES = Pattern.compile("(?m)" + ATTRIBUTION + "(?=\\s{1,8}>)");

    /** A signature, a rule such as "-----Original Message-----", a block of headers, or an attribution with an address or a time. */
    private static final Pattern UNMARKED_HISTORY = Pattern.compile(
            "(?m)^-- ?$|^-{2,20} ?\\p{L}[\\p{L} ]{2,40}-{2,20}[ \\t]*$|^_{20,}|^\\p{L}{1,12} ?[:：].{0,200}@.{0,200}(?:\\R\\p{L}[\\p{L} ]{0,15}[:：].{0,400}){2}"
                    + "|^(?=.{0,200}(?:@|\\d:\\d\\d|wrote:))" + ATTRIBUTION);

    private Quotations() {}

    static String without(String text, String source) {
        return switch (source) {
            case "slack" -> unquoted(before(SLACK_ADDITIONS, text));
            case "email" ->
                before(
                                UNMARKED_HISTORY,
                                unquoted(BEFORE_QUOTED_LINES.matcher(text).replaceAll("")))
                        .replace("(empty email)", "");
            default -> text;
        };
    }

    private static String unquoted(String text) {
        return QUOTED_LINE.matcher(text).replaceAll("");
    }

    private static String before(Pattern mark, String text) {
        Matcher found = mark.matcher(text);
        return found.find() ? text.substring(0, found.start()) : text;
    }
}
