package dreamlog.pipeline.judge;

import dreamlog.events.JudgeEvent.Opinion;
import dreamlog.events.NightEvent.Verdict;
import dreamlog.events.log.Digests;
import dreamlog.pipeline.judge.providers.Provider;
import dreamlog.pipeline.judge.providers.Question;

/** A pair that may leave, with the question that would. */
record OutgoingPair(CountedPair pair, Question question) {
    /** Changes with the wording, the provider, its model and either text. */
    String cacheKey(Provider provider, Digests digests) {
        return digests.of(String.join(
                "\u001f",
                "verdict",
                String.valueOf(Question.WORDING),
                provider.name(),
                provider.model(),
                String.valueOf(pair.fact().id()),
                pair.message().received().digest(),
                question.text()));
    }

    Verdict verdict(String provider, Opinion opinion) {
        return new Verdict(pair.fact().text(), pair.message().id(), provider, opinion.label(), opinion.confidence());
    }
}
