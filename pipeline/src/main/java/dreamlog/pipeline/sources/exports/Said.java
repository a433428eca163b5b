package dreamlog.pipeline.sources.exports;

import static java.nio.charset.StandardCharsets.UTF_8;

import dreamlog.pipeline.home.TextFiles;
import dreamlog.pipeline.sources.chats.MessageCopier;
import dreamlog.pipeline.sources.exports.Turn.Speaker;
import dreamlog.projections.reading.rules.TypedWords;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What the person typed in one message of an export. Its hashes are unkeyed, and must stay in memory.
 *
 * @param id a hash of the message's id
 * @param likeness a hash of its time and its whole text
 * @param conversation the same for all messages of one
 * @param at rises through a conversation, whatever the export's stamps say
 * @param question the assistant's closing one; empty if there is none, or the message needs none to be understood
 */
public record Said(long id, long likeness, long conversation, Instant at, String words, String question) {
    /** A longer message says what it is about, so the assistant's question would only cost tokens. */
    private static final int LONGEST_REPLY = 300;

    private static final Pattern PASTED = Pattern.compile("(?s:```.*?(?:```|\\z))|(?m:^\\h*>\\h.*$)");

    /** The person's messages on the surviving branch. */
    public static List<Said> in(String source, Conversation conversation, Selection selection, Consumer<Skip> skipped) {
        Skip caveat = !selection.takes(conversation.account())
                ? Skip.OTHER_ACCOUNT
                : conversation.turns().isEmpty() ? Skip.EMPTY : conversation.caveat();
        if (caveat != null && !(caveat == Skip.CUSTOM_GPT && selection.customGpts())) {
            skipped.accept(caveat);
            return List.of();
        }
        conversation.editedAway().stream()
                .filter(turn -> turn.speaker() == Speaker.PERSON)
                .forEach(turn -> skipped.accept(Skip.EDITED_AWAY));
        List<Said> said = new ArrayList<>();
        Instant stamp = conversation.began();
        String before = "";
        for (Turn turn : conversation.turns()) {
            Instant own = turn.at();
            stamp = own == null || own.isAfter(selection.now()) ? stamp : own;
            switch (turn.speaker()) {
                case ASSISTANT -> before = turn.text().isBlank() ? before : turn.text();
                case MACHINE -> skipped.accept(Skip.MACHINE);
                case UNKNOWN -> skipped.accept(Skip.UNKNOWN);
                case PERSON -> {
                    String words = typedIn(turn.text());
                    if (words.isEmpty()) {
                        skipped.accept(Skip.NOTHING_TYPED);
                    } else if (stamp == null || (own != null && own.isAfter(selection.now()))) {
                        skipped.accept(Skip.UNDATED);
                    } else if (selection.excluded().test(turn.text())) {
                        skipped.accept(Skip.EXCLUDED);
                    } else {
                        said.add(after(
                                said,
                                source,
                                turn,
                                stamp,
                                words,
                                words.length() > LONGEST_REPLY
                                        ? ""
                                        : MessageCopier.closingQuestion(before).orElse("")));
                    }
                    before = "";
                }
            }
        }
        return said;
    }

    private static Said after(
            List<Said> earlier, String source, Turn turn, Instant stamp, String words, String question) {
        long likeness = hash(source + "\n" + stamp.getEpochSecond() + "\n" + turn.text());
        Said last = earlier.isEmpty() ? null : earlier.get(earlier.size() - 1);
        return new Said(
                idOf(source, turn).orElse(likeness),
                likeness,
                last == null ? likeness : last.conversation(),
                last == null || stamp.isAfter(last.at()) ? stamp : last.at().plusMillis(1),
                words,
                question);
    }

    /**
     * The id counts only with the text, since a converter may number the messages of each conversation from one, and
     * an export that was edited by hand may give other words under an old id.
     */
    static OptionalLong idOf(String source, Turn turn) {
        return turn.id().isEmpty()
                ? OptionalLong.empty()
                : OptionalLong.of(hash(source + " " + turn.id() + "\n" + turn.text()));
    }

    /** Without code, quoted lines, and the middle of a long paste. */
    private static String typedIn(String message) {
        String text = TextFiles.withUnixLines(message);
        String own = (text.contains("```") || text.contains(">")
                        ? PASTED.matcher(text).replaceAll("\n").replaceAll("\n{3,}", "\n\n")
                        : text)
                .strip();
        return TextFiles.wellFormed(
                TypedWords.of(own).stream().map(part -> part.of(own)).collect(Collectors.joining("\n[…]\n")));
    }

    private static long hash(String text) {
        try {
            return ByteBuffer.wrap(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)))
                    .getLong();
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }
}
