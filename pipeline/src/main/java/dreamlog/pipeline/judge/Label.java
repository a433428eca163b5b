package dreamlog.pipeline.judge;

import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;

/** What a reader who has not seen the verdict says of a pair. */
public enum Label {
    CONFIRMS("S", "confirms", "confirm", "supports"),
    CONTRADICTS("C", "contradicts", "contradict"),
    UNRELATED("U", "unrelated", "neither"),
    UNDECIDED("?", "undecided", "unsure");

    private final String letter;
    private final String spellings;

    Label(String letter, String... words) {
        this.letter = letter;
        spellings = "(?i)" + Pattern.quote(letter) + "|" + String.join("|", words);
    }

    public String letter() {
        return letter;
    }

    /** From its letter or a plain word, in any case. */
    public static Optional<Label> of(String typed) {
        return Arrays.stream(values())
                .filter(label -> typed.strip().matches(label.spellings))
                .findFirst();
    }
}
