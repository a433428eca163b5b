package dreamlog.projections.confirmations;

import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads one utterance against one statement. A short answer decides by itself. Otherwise the first rule that speaks
 * gives the candidate: a changed quantity, a rival value, an incompatible word, a denial, another name, and last the
 * words that the two share. The candidate stands if it is sure enough.
 */
final class PairRule {
    private static final List<Function<Overlap, @Nullable Candidate>> OBJECTIONS =
            List.of(Quantities::newQuantity, Values::rival, Opposites::incompatible, Denials::find, Values::renamed);

    private PairRule() {}

    /** Null when the two have nothing worth explaining in common. */
    static @Nullable Reading read(
            Statement statement, ParsedUtterance said, Names names, BiPredicate<Stance, Features> sure) {
        Overlap overlap = new Overlap(statement, said.words(), new Subjects(statement, said.words(), said, names));
        Hit best = overlap.best();
        if (said.utterance().forwarded()) {
            return best == null ? overlap.nearMiss() : overlap.reading(Reason.PASTED, best.token());
        }
        Reading answer = ShortAnswers.read(statement, said, overlap);
        Stance answered = answer == null ? Stance.UNRELATED : answer.reason().stance();
        Candidate objection = objection(overlap);
        boolean contradicted = objection != null && objection.reason().stance() == Stance.CONTRADICTS;
        if (answered == Stance.CONTRADICTS
                || (answer != null && !contradicted && (answered == Stance.CONFIRMS || best == null))) {
            return answer;
        }
        Candidate candidate =
                objection != null || best == null ? objection : new Candidate(support(overlap), best.token());
        if (candidate == null) {
            return overlap.nearMiss();
        }
        Stance stance = candidate.reason().stance();
        overlap.admit(candidate);
        if (stance == Stance.UNRELATED || sure.test(stance, new Features(overlap, said, candidate))) {
            return overlap.reading(candidate.reason(), candidate.token());
        }
        if (contradicted) {
            return overlap.reading(Reason.UNCLEAR, candidate.token());
        }
        return overlap.nearMiss() == null && overlap.has(hit -> hit.keyword().isWord())
                ? overlap.reading(Reason.TOO_LITTLE, candidate.token())
                : overlap.nearMiss();
    }

    private static @Nullable Candidate objection(Overlap overlap) {
        Candidate doubt = null;
        for (Function<Overlap, @Nullable Candidate> rule : OBJECTIONS) {
            Candidate candidate = rule.apply(overlap);
            if (candidate != null && candidate.reason().stance() != Stance.UNRELATED) {
                return candidate;
            }
            doubt = doubt == null ? candidate : doubt;
        }
        return doubt;
    }

    /** Only names the kind of support, for people to read. */
    private static Reason support(Overlap overlap) {
        if (overlap.coverage() > 0.5) {
            return Reason.RESTATED;
        }
        return overlap.has(hit -> hit.match() == Keyword.Match.SAME) ? Reason.PRESUPPOSED : Reason.SAME_TOPIC;
    }
}
