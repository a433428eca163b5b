package dreamlog.pipeline.judge.providers;

import java.util.List;

/** One pair, as a model sees it. The words are a single line. */
public record Question(String fact, String words) {
    /** Rises with every change to what is asked, since an answer to one wording says little about another. */
    public static final int WORDING = 1;

    static final String NAME = "rel";
    static final String INSTRUCTIONS =
            "A fact is stored about a person. How does the person's message bear on that fact?";

    /** In the order of {@link Opinion#LABELS}, as are the descriptions. */
    static final List<String> LETTERS = List.of("A", "B", "C");

    static final List<String> DESCRIPTIONS = List.of(
            "The message is about the same subject and shows that the fact is still true.",
            "The message denies the fact or shows that it is no longer true.",
            "The message is about something else, or takes no stand on the fact.");

    private static final String FACT = "Fact: ";
    private static final String MESSAGE = "\nMessage: ";

    /** All that is personal in a request. */
    public String text() {
        return FACT + fact + MESSAGE + words;
    }

    /** The reverse of {@link #text}. */
    public static Question from(String text) {
        int message = text.lastIndexOf(MESSAGE);
        return new Question(text.substring(FACT.length(), message), text.substring(message + MESSAGE.length()));
    }
}
