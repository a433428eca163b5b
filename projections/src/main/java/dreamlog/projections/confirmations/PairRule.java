package dreamlog.projections.confirmations;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads one turn against one statement. The first rule that speaks decides: a changed quantity, a
 * rival value, an incompatible word, a denial, a short answer, and last the words that they share.
 */
final class PairRule {
    private PairRule() {}

    /** Null when the two have nothing worth explaining in common. */
    static @Nullable Reading read(Statement statement, Turn turn, Names names) {
        Overlap overlap = new Overlap(statement, turn.words(), new Subjects(statement, turn.words(), turn, names));
        Hit best = overlap.best();
        if (turn.utterance().forwarded()) {
            return best == null ? overlap.nearMiss() : overlap.reading(Reason.PASTED, best.token(), -1);
        }
        Reason support = Support.of(overlap);
        Reading objection = objection(overlap, support);
        if (objection != null && objection.reason().stance() == Stance.CONTRADICTS) {
            return objection;
        }
        Reading answer = Answers.read(statement, turn, overlap);
        if (answer != null && (answer.reason().stance() != Stance.UNRELATED || best == null)) {
            return answer;
        }
        if (objection != null) {
            return objection;
        }
        if (best != null && support != null) {
            return overlap.reading(support, best.token(), -1);
        }
        boolean worthNoting = best != null && best.term().isWord() && overlap.nearMiss() == null;
        return best != null && worthNoting ? overlap.reading(Reason.TOO_LITTLE, best.token(), -1) : overlap.nearMiss();
    }

    private static @Nullable Reading objection(Overlap overlap, @Nullable Reason support) {
        Reading doubt = null;
        List<Supplier<@Nullable Reading>> rules = List.of(
                () -> Quantities.newQuantity(overlap, support),
                () -> Values.rival(overlap),
                () -> Opposites.incompatible(overlap),
                () -> Denials.find(overlap, support),
                () -> Values.renamed(overlap),
                () -> Values.displaced(overlap));
        for (Supplier<@Nullable Reading> rule : rules) {
            Reading reading = rule.get();
            if (reading != null && reading.reason().stance() != Stance.UNRELATED) {
                return reading;
            }
            doubt = doubt == null ? reading : doubt;
        }
        return doubt;
    }
}
