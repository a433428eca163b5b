package dreamlog.replay.judge;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.JudgeEvent.JudgeFailed;
import dreamlog.events.JudgeEvent.PairSent;
import dreamlog.events.JudgeEvent.VerdictRecorded;
import dreamlog.events.NightEvent.Verdict;
import dreamlog.events.Texts;
import dreamlog.pipeline.judge.providers.Question;
import dreamlog.projections.rendering.Json;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One attempt that left, or was about to.
 *
 * @param seq names it in the log
 * @param movedFact whether that night's vetoes moved its fact in or out of a section
 */
public record Request(
        long seq,
        PairSent sent,
        @Nullable VerdictRecorded verdict,
        @Nullable JudgeFailed failure,
        boolean movedFact) {

    /** {@code unanswered} if the process ended before an answer was recorded. */
    public String outcome() {
        return verdict != null ? "ok" : failure != null ? failure.outcome() : "unanswered";
    }

    /** Empty once it has been erased. */
    public Optional<Question> question(Texts texts) {
        return texts.find(sent.request()).map(Question::from);
    }

    public boolean vetoes(double tau) {
        return verdict != null
                && new Verdict(
                                sent.version(),
                                sent.message(),
                                sent.provider(),
                                verdict.opinion().label(),
                                verdict.opinion().confidence())
                        .vetoes(tau);
    }

    public ObjectNode json(Texts texts, double tau) {
        Optional<Question> question = question(texts);
        ObjectNode json = Json.object()
                .put("seq", seq)
                .put("night", sent.night())
                .put("at", Json.stamp(sent.at()))
                .put("mode", sent.mode());
        json.set("fact_id", Json.factId(sent.ref()));
        json.set("paths", Json.strings(sent.paths()));
        json.put("provider", sent.provider()).put("model", sent.model()).put("attempt", sent.attempt());
        json.put("fact", question.map(Question::fact).orElse(null))
                .put("words", question.map(Question::words).orElse(null))
                .put("withheld", question.isEmpty());
        json.put("outcome", outcome()).put("veto", vetoes(tau)).put("fact_changed", movedFact);
        if (verdict != null) {
            json.put("label", verdict.opinion().label())
                    .put("confidence", verdict.opinion().confidence())
                    .put("answered_by", verdict.model())
                    .put("cost_usd", verdict.costUsd());
        } else if (failure != null) {
            json.put("status", failure.status()).put("cost_usd", failure.costUsd());
        }
        return json;
    }
}
