package dreamlog.pipeline.sources.chats;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Peels the layers that Hermes's gateway puts before a person's words: a reply quote, attachments, a voice transcript,
 * channel context, and last the sender. Nothing in them is escaped, so where an end is in doubt we take the later
 * one: losing a few of a person's words is better than taking a machine's for theirs.
 */
public final class Decorations {
    private static final int MAX_LAYERS = 100;
    private static final String REPLY = "[Replying to";
    private static final String QQ_QUOTE = "[Quoted message]:";
    private static final String OLD_VOICE = "[The user sent a voice message~";
    private static final String IMAGE_END = "[If you need a closer look";
    private static final Pattern SENDER =
            Pattern.compile("\\[([^\\]\\n|:]{1,64}?)(?: ?\\| ?(?:Slack user <@)?([\\w.@+-]{1,64})>?)?](?:[ \\n]|$)");
    private static final Pattern VOICE_ALONE = Pattern.compile("\"]\\s*(?:" + SENDER.pattern() + ")?\\s*");
    private static final Pattern NOT_A_NAME = Pattern.compile(
            "(?i)screenshot|attachment unavailable|new message|(?:the )?user sent .*|voice message .*|forwarded.*");
    private static final Pattern FORWARDED = Pattern.compile(
            "(?iu)[\\[\\- ]{0,12}(?:forwarded(?: message| from|:|])|fwd?:|переслано|пересланное сообщение|转发[自:：])");
    private static final Pattern METADATA = Pattern.compile("[^\\n]{0,80}metadata[^\\n]{0,40}\\n```");

    private final boolean shared;
    private final StringBuilder words = new StringBuilder();
    private String rest;
    private @Nullable String quote;
    private boolean machineQuote;
    private boolean forwarded;
    private @Nullable String speaker;
    private @Nullable String speakerId;

    private Decorations(String text, boolean shared) {
        rest = text;
        this.shared = shared;
    }

    /**
     * Returns empty if no person said anything in it.
     *
     * @param source the platform, as the session names it
     * @param shared whether several people write to the session, so that a leading {@code [name]} is the sender
     */
    public static Optional<Spoken> peel(String content, String source, boolean shared) {
        Decorations layers = new Decorations(Envelopes.opened(Envelopes.decoded(content)), shared);
        if (!layers.peelAll()) {
            return Optional.empty();
        }
        String typed = withoutNotes(MachineTurns.ownWords(Quotations.without(layers.rest, source)));
        String own = layers.words.append(typed).toString().strip();
        return own.isEmpty()
                ? Optional.empty()
                : Optional.of(new Spoken(
                        own, layers.quote, layers.machineQuote, layers.forwarded, layers.speaker, layers.speakerId));
    }

    /** Whether {@link #peel} gives up on the message, for the number of its wrappers. */
    static boolean tooDeep(String content, boolean shared) {
        return !new Decorations(Envelopes.opened(Envelopes.decoded(content)), shared).peelAll();
    }

    private boolean peelAll() {
        for (int peeled = 0; peeled < MAX_LAYERS; peeled++) {
            if (!peelOne()) {
                return true;
            }
            rest = Envelopes.withoutTime(rest.stripLeading());
        }
        return false;
    }

    private boolean peelOne() {
        if (MachineTurns.startsWithOne(rest)) {
            return false;
        }
        if (rest.startsWith(QQ_QUOTE)) {
            // The quote may hold blank lines and has no end mark, so only the last paragraph is surely the person's.
            int end = rest.contains("\n\n") ? rest.lastIndexOf("\n\n") : rest.length();
            quoted(rest.substring(QQ_QUOTE.length(), end).strip(), false);
            rest = rest.substring(end);
            return true;
        }
        forwarded |= FORWARDED.matcher(rest).lookingAt();
        if (rest.startsWith(REPLY)) {
            peelReply();
            return true;
        }
        if (rest.startsWith("\"")) {
            return peelTranscript();
        }
        int context = Math.max(
                endOfLast("\n\n[New message]\n"),
                rest.startsWith("[Thread context") ? endOfLast("[End of thread context]") : -1);
        if (context < 0 && rest.contains("\n```") && METADATA.matcher(rest).lookingAt()) {
            int close = rest.indexOf("\n```", rest.indexOf("\n```") + 4);
            context = close < 0 ? rest.length() : close + 4;
        }
        if (context >= 0) {
            rest = rest.substring(context);
            return true;
        }
        return rest.startsWith("[") && peelBracket();
    }

    private boolean peelBracket() {
        Matcher sender = SENDER.matcher(rest);
        if (rest.startsWith("[Recent channel messages]") || rest.startsWith("[Thread context")) {
            rest = "";
        } else if (rest.startsWith("[Content of ")) {
            // A document has no end mark. Only a sender's prefix can show where its caption starts.
            int caption = rest.lastIndexOf("\n\n[") + 2;
            rest = shared
                            && caption > 1
                            && sender.region(caption, rest.length()).lookingAt()
                    ? rest.substring(caption)
                    : "";
        } else if (rest.startsWith(OLD_VOICE)) {
            int open = rest.indexOf('"');
            int close = rest.contains("\"]\n\n") ? rest.indexOf("\"]\n\n") : rest.lastIndexOf("\"]");
            words.append(close > open ? rest.substring(open + 1, close) : "").append('\n');
            rest = close > open ? rest.substring(close + 2) : "";
        } else if (rest.startsWith("[The user sent an image~") && rest.contains(IMAGE_END)) {
            rest = rest.substring(blockEnd(rest, rest.indexOf(IMAGE_END)));
        } else if (shared
                && speaker == null
                && sender.lookingAt()
                && !NOT_A_NAME.matcher(sender.group(1)).matches()) {
            speaker = sender.group(1).strip();
            speakerId = sender.group(2);
            rest = rest.substring(sender.end());
        } else {
            int end = blockEnd(rest, 0);
            if (rest.startsWith("(", end)) {
                return false;
            }
            rest = rest.substring(end);
        }
        return true;
    }

    private void peelReply() {
        int open = rest.indexOf('"');
        int close = rest.indexOf("\"]\n\n" + OLD_VOICE);
        // A quote can hold the voice marker too. It is Hermes's only if no words follow the transcript.
        int transcriptEnd = rest.indexOf("\"]", close + 2);
        if (transcriptEnd < 0
                || !VOICE_ALONE
                        .matcher(rest)
                        .region(transcriptEnd, rest.length())
                        .matches()) {
            close = -1;
        }
        for (String end : List.of("\"]\n\n", "\"]\n", "\"]")) {
            close = close < 0 ? rest.lastIndexOf(end) : close;
        }
        if (close <= open) {
            // A quote without its quotation marks may hold a bracket.
            rest = rest.substring(Math.max(blockEnd(rest, 0), endOfLast("]\n\n")));
            return;
        }
        quoted(
                rest.substring(open + 1, close),
                rest.substring(0, open).toLowerCase(Locale.ROOT).contains("cron"));
        rest = rest.substring(close + 2);
    }

    private void quoted(String text, boolean ofCron) {
        quote = text;
        machineQuote = ofCron
                || text.startsWith("Cronjob Response")
                || MachineTurns.startsWithOne(text)
                || text.contains("## Script Output");
    }

    /** A voice message is a paragraph in bare quotes. */
    private boolean peelTranscript() {
        int paragraph = rest.indexOf("\n\n");
        int end = paragraph < 0 ? rest.length() : paragraph;
        if (end < 2
                || rest.charAt(end - 1) != '"'
                || (rest.indexOf('"', 1) < end - 1 && !rest.startsWith("\n\n[", end))) {
            return false;
        }
        words.append(rest, 1, end - 1).append('\n');
        rest = rest.substring(end);
        return true;
    }

    private int endOfLast(String mark) {
        int at = rest.contains(mark) ? rest.lastIndexOf(mark) : -1;
        return at < 0 ? -1 : at + mark.length();
    }

    /** Just past the bracket that closes the one at {@code start}; the text's end if none does. */
    private static int blockEnd(String text, int start) {
        int depth = 0;
        for (int at = start; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c == '[') {
                depth++;
            } else if (c == ']' && --depth == 0) {
                return at + 1;
            }
        }
        return text.length();
    }

    /** Merged events can put notes after the text: drops each bracketed block that fills its lines, and Hermes's own anywhere. */
    private static String withoutNotes(String text) {
        StringBuilder kept = new StringBuilder();
        int from = 0;
        for (int at = text.indexOf('['); at >= 0; ) {
            int end = blockEnd(text, at);
            boolean ownLines = (at == 0 || text.charAt(at - 1) == '\n')
                    && text.charAt(end - 1) == ']'
                    && (end == text.length() || text.charAt(end) == '\n');
            boolean hermes = Stream.of(
                            "[The user sent ", "[User sent ", "[Image attached", "[screenshot]", "[System", REPLY)
                    .anyMatch(text.substring(at, Math.min(text.length(), at + 20))::startsWith);
            if (text.startsWith("[Content of ", at)) {
                end = text.length();
                hermes = true;
            }
            if (ownLines || hermes) {
                kept.append(text, from, at);
                from = end;
            }
            at = text.indexOf('[', end);
        }
        String own = from == 0 ? text : kept.append(text, from, text.length()).toString();
        return own.replace("(The user sent a message with no text content)", "");
    }
}
