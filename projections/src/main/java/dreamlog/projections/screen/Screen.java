package dreamlog.projections.screen;

import java.util.List;
import java.util.Optional;

/**
 * The safety screen. One pass folds the text and one finds its cue words; rules then look only at
 * a bounded stretch around each cue, so the cost is linear in the text. Thread-safe.
 */
public final class Screen {
    /** Over twice the longest line that is quoted, and further than any rule reaches beyond it. */
    private static final int END = 1300;

    private Screen() {}

    /** For a message, of which only the first and last lines are ever quoted if it is a long paste. */
    public static Optional<Hazard> hazardAtTheEnds(String text) {
        return hazardOf(
                text.length() <= 2 * END ? text : text.substring(0, END) + "\n" + text.substring(text.length() - END));
    }

    /** The reason to withhold a text, if any. A secret wins, because it gets no preview. */
    public static Optional<Hazard> hazardOf(String text) {
        FoldedText folded = FoldedText.of(text);
        List<Cue> cues = Cues.in(folded.lower());
        if (Credentials.stated(folded, cues)
                || OpaqueStrings.in(folded)
                || Shapes.match(Cue.Role.SECRET_SHAPE, folded, cues)) {
            return Optional.of(Hazard.SECRET);
        }
        if (Orders.given(folded.lower(), cues)
                || Disguises.in(text)
                || Shapes.match(Cue.Role.INJECTION_SHAPE, folded, cues)
                || PromptScanner.blocks(text)) {
            return Optional.of(Hazard.INJECTION);
        }
        return Optional.empty();
    }
}
