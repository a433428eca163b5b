package dreamlog.projections.reading.model;

import dreamlog.events.SessionEvent.Speech;
import dreamlog.events.Texts;
import dreamlog.projections.language.Range;
import dreamlog.projections.messages.Message;
import dreamlog.projections.naming.Naming;
import dreamlog.projections.reading.rules.TypedWords;
import dreamlog.projections.screen.Screen;
import dreamlog.projections.text.Excerpts;
import dreamlog.projections.traits.Wishes;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A message as the model may be given it.
 *
 * @param parts the stretches of its words that are sent
 */
public record ChatLine(Message message, String words, List<Range> parts) {
    static final String AGENT = Naming.AGENT;

    /** The keys, the name and the day that come with a message. */
    public static final int FRAME_TOKENS = 15;

    private static final int LONGEST_VOUCHED = 12_000;

    /** Empty if its words are gone, are not the sender's own, or fail the screen. */
    public static Optional<ChatLine> of(Message message, Texts texts) {
        return message.speech()
                .filter(speech -> !speech.forwarded())
                .flatMap(speech -> texts.find(speech.words()))
                .map(words -> new ChatLine(message, words, partsOf(words)))
                .filter(line -> !line.text().isBlank()
                        && Screen.hazardAtTheEnds(line.words()).isEmpty()
                        && ((line.text().equals(line.words()) && line.words().length() <= TypedWords.LONGEST_WHOLE)
                                || Screen.hazardOf(line.text()).isEmpty()));
    }

    /** A paste is left out, unless the words around it ask for it to be remembered. */
    private static List<Range> partsOf(String words) {
        List<Range> typed = TypedWords.of(words);
        boolean vouched = words.length() > TypedWords.LONGEST_WHOLE
                && typed.stream().anyMatch(part -> Wishes.toRemember(part.of(words)));
        return vouched
                ? List.of(new Range(0, Excerpts.first(words, LONGEST_VOUCHED).length()))
                : typed;
    }

    String text() {
        return parts.stream().map(part -> part.of(words)).collect(Collectors.joining(" […] "));
    }

    public Speech speech() {
        return message.speech().orElseThrow();
    }

    /** With room for the question or the quote that may precede it. */
    public int tokens() {
        long contexts = Stream.of(speech().question(), speech().quote())
                .filter(Objects::nonNull)
                .count();
        return tokensOf(ModelRequest.tokensOf(text()), (int) contexts);
    }

    public static int tokensOf(int words, int contexts) {
        return FRAME_TOKENS + words + contexts * (FRAME_TOKENS + ModelRequest.CONTEXT_CHARS / 4);
    }
}
