package dreamlog.projections.traits;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.PhraseList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells a planned change of life, after which memory would be wrong, from an appointment, after which nothing is different. */
public final class TurningPoints {
    /** "Starts at 3pm" and "moves to 14 May" shift a time. */
    private static final Pattern TURN = Pattern.compile(
            PhraseList.anyOf(Analyzer.languages(), "plans", "turning-point") + "(?!(?<= to| at| from) \\d)");

    private static final Pattern OCCASION =
            Pattern.compile(PhraseList.anyOf(Analyzer.languages(), "plans", "occasion"));

    private TurningPoints() {}

    /** An occasion that comes later in the sentence is only a detail: "starts a new job as a dentist". */
    public static boolean in(String plan) {
        Matcher turn = TURN.matcher(plan);
        return turn.find() && !OCCASION.matcher(plan.substring(0, turn.start())).find();
    }
}
