package dreamlog.projections.confirmations;

import dreamlog.projections.language.Range;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one message does to one statement, and the words that show it. */
record Reading(
        Reason reason,
        Range clause,
        List<Range> words,
        @Nullable Range newValue) {

    Bearing of(int claim, int utterance) {
        return new Bearing(claim, utterance, reason.stance(), reason, clause, words, newValue);
    }
}
