package dreamlog.replay.explain;

import dreamlog.events.Span;
import dreamlog.events.Texts;
import dreamlog.projections.rendering.Quoter;
import java.util.List;
import java.util.stream.Collectors;

/** The stretches of a message that a finding points to, with a mark wherever words of the message are left out. */
public final class Quote {
    private static final String CUT = "…";

    /** Between two pieces there was a link. */
    public static final String GAP = " " + CUT + " ";

    private Quote() {}

    public static String of(List<Span> pieces, Texts texts) {
        if (pieces.isEmpty()) {
            return "[not quoted]";
        }
        if (pieces.stream().anyMatch(piece -> texts.find(piece).isEmpty())) {
            return Quoter.WITHHELD;
        }
        return pieces.stream()
                .map(new Quoter(texts)::piece)
                .collect(Collectors.joining(GAP, opening(pieces, texts), closing(pieces, texts)));
    }

    public static String opening(List<Span> pieces, Texts texts) {
        Span first = pieces.get(0);
        return markFor(new Span(first.text(), 0, first.start()), texts);
    }

    public static String closing(List<Span> pieces, Texts texts) {
        Span last = pieces.get(pieces.size() - 1);
        int length = texts.find(last.text()).orElse("").length();
        return markFor(new Span(last.text(), Math.min(last.end(), length), length), texts);
    }

    private static String markFor(Span leftOut, Texts texts) {
        return texts.find(leftOut).orElse("").codePoints().anyMatch(Character::isLetterOrDigit) ? CUT : "";
    }
}
