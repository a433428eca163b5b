package dreamlog.projections.confirmations;

import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the clause that makes the rest of a message material to work on: "Put this into Spanish: I still rent…". */
final class Frames {
    private Frames() {}

    /** The index of the first such clause, or -1. */
    static int find(String text, List<Token> tokens, List<Clause> clauses, @Nullable Reason[] moods) {
        for (int i = 0; i < clauses.size(); i++) {
            Clause clause = clauses.get(i);
            boolean addressed = moods[i] == Reason.REQUESTED || moods[i] == Reason.ASKED;
            boolean namesTheWork = Moods.opener(tokens, clause).is(WordClass.FRAME)
                    || (clause.has(WordClass.FRAME)
                            && (addressed || tokens.get(clause.first()).isUnspaced()));
            boolean colon = endsInColon(text, tokens.get(clause.end() - 1));
            boolean pointsAtText = clause.has(WordClass.POINTER) && (colon || moods[i] == Reason.REQUESTED);
            if (namesTheWork || pointsAtText || (addressed && colon)) {
                return i;
            }
        }
        return -1;
    }

    private static boolean endsInColon(String text, Token last) {
        int end = last.range().end();
        return text.startsWith("：", end) || (text.startsWith(":", end) && !text.startsWith(":)", end));
    }
}
