package dreamlog.pipeline.sources.chats;

import dreamlog.pipeline.home.TextFiles;
import dreamlog.projections.settings.Settings;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The wrappers that take up a whole stored message: structured content, summaries, skills, task lists and attached files. */
final class Envelopes {
    private static final String STRUCTURED = "\0json:";
    private static final String SUMMARY_END = "--- END OF CONTEXT SUMMARY";
    private static final String PRIOR = "[PRIOR CONTEXT";
    private static final String PRIOR_END = "[END OF PRIOR CONTEXT";
    private static final List<String> APPENDED =
            List.of("[Your active task list was preserved", "--- Context Warnings ---\n", "--- Attached Context ---\n");
    private static final List<String> FAILURES = List.of(
            "Your request was not processed. Send it again",
            "This turn did not complete.",
            "An automated delivery was interrupted");
    private static final Pattern TIME_PREFIX =
            Pattern.compile("\\[(?:[A-Z][a-z]{2} )?\\d{4}-\\d\\d-\\d\\d[ T]\\d\\d:\\d\\d[^\\]\\n]{0,24}] ?");

    private Envelopes() {}

    static String decoded(String content) {
        if (!content.startsWith(STRUCTURED)) {
            return content;
        }
        String json = content.substring(STRUCTURED.length());
        return Settings.json(json)
                .map(parts -> (parts.isArray() ? parts.valueStream() : Stream.of(parts))
                        .map(part -> part.isTextual()
                                ? part.asText()
                                : part.path("text").asText())
                        .filter(text -> !text.isEmpty())
                        .collect(Collectors.joining("\n")))
                .map(TextFiles::wellFormed)
                .orElse(json);
    }

    static boolean summary(String text) {
        return text.startsWith("[CONTEXT COMPACTION") || text.startsWith("[CONTEXT SUMMARY]");
    }

    static boolean failureNotice(String text) {
        return FAILURES.stream().anyMatch(text::contains);
    }

    /** The part of a message that can hold a person's turn; empty if there is none. */
    static String opened(String content) {
        String text = withoutTime(content.strip());
        if (summary(text)) {
            text = after(after(text, SUMMARY_END, true), "---", false);
        } else if (text.startsWith(PRIOR)) {
            text = text.contains(PRIOR_END) ? before(after(text, "]", false), PRIOR_END) : "";
        }
        for (String appended : APPENDED) {
            text = before(text, appended);
        }
        text = withoutRecall(text).strip();
        int skill = text.indexOf("[IMPORTANT: The ");
        if (skill >= 0 && !MachineTurns.startsWithOne(text)) {
            text = text.substring(0, skill) + ownWordsOfSkill(text.substring(skill));
        }
        return failureNotice(text) ? "" : withoutTime(text.strip());
    }

    private static String ownWordsOfSkill(String text) {
        String head = before(text, "\n");
        if (head.contains("skill is auto-loaded")) {
            return after(text, "then run them with the terminal tool using the absolute path.", true)
                    .strip();
        }
        if (head.contains(" skill bundle,")) {
            return before(after(text, "\nUser instruction: ", false), "\n\n[Loaded as part of the ");
        }
        return head.contains("user has invoked the ")
                ? before(
                        after(
                                text,
                                "The user has provided the following instruction alongside the skill invocation: ",
                                true),
                        "\n\n[Runtime note:")
                : text;
    }

    /** What recall injected would otherwise confirm itself. */
    private static String withoutRecall(String text) {
        int start = text.indexOf("<memory-context>");
        return start < 0 ? text : text.substring(0, start) + after(text.substring(start), "</memory-context>", true);
    }

    static String withoutTime(String text) {
        int end = 0;
        while (text.startsWith("[", end)) {
            Matcher prefix = TIME_PREFIX.matcher(text).region(end, text.length());
            if (!prefix.lookingAt()) {
                break;
            }
            end = prefix.end();
        }
        return text.substring(end);
    }

    private static String before(String text, String mark) {
        int at = text.indexOf(mark);
        return at < 0 ? text : text.substring(0, at);
    }

    /** Empty if the mark is not there. */
    private static String after(String text, String mark, boolean last) {
        int at = last ? text.lastIndexOf(mark) : text.indexOf(mark);
        return at < 0 ? "" : text.substring(at + mark.length());
    }
}
