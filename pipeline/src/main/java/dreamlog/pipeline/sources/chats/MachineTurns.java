package dreamlog.pipeline.sources.chats;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What Hermes itself writes as a user's turn: a mirrored cron delivery, the prompt of a command, a location. None has
 * an end mark, so each runs to the end of the message.
 */
final class MachineTurns {
    private static final Pattern START = Pattern.compile(
            "(?:\\[(?:Cron delivery:|Continuing toward your standing goal|Heartbeat — |/loop wakeup|/plan — |/learn]"
                    + "|The user shared a location pin|location: |ASYNC DELEGATION|IMPORTANT: (?:Background process|You are running as a scheduled cron job))|Cronjob Response: )");
    private static final Pattern TYPED = Pattern.compile(
            "\\[/learn].*?THE REQUEST:\\n(?!the workflow we just went through)(.*)\\n\\nThe request is open-ended"
                    + "|\\[/plan — .*?\\nTask(?: to plan)?:\\s(.*?)(?:\\n\\n|$)",
            Pattern.DOTALL);
    /** What a person tells Dreamlog is about a fact, and no statement of it. */
    private static final Pattern OUR_COMMAND = Pattern.compile("(?im)^[ \\t]*[/!](?:hermes )?dream(?![\\w/-]).*");

    private MachineTurns() {}

    static boolean startsWithOne(String text) {
        return START.matcher(text).lookingAt();
    }

    /** All before the first of them, and what the person typed after {@code /learn} or {@code /plan}. */
    static String ownWords(String text) {
        int start = firstLineWith(START, text);
        String own = text;
        if (start >= 0) {
            Matcher typed = TYPED.matcher(text).region(start, text.length());
            own = text.substring(0, start)
                    + (typed.lookingAt() ? Objects.requireNonNullElse(typed.group(1), typed.group(2)) : "");
        }
        return firstLineWith(OUR_COMMAND, own) < 0
                ? own
                : OUR_COMMAND.matcher(own).replaceAll("");
    }

    /** Where it opens a line, or -1. A search by the pattern itself would try every character of a paste. */
    private static int firstLineWith(Pattern opening, String text) {
        Matcher matcher = opening.matcher(text);
        int line = 0;
        while (!matcher.region(line, text.length()).lookingAt()) {
            line = text.indexOf('\n', line) + 1;
            if (line == 0) {
                return -1;
            }
        }
        return line;
    }
}
