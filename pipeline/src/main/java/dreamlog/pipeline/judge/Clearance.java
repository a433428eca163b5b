package dreamlog.pipeline.judge;

import dreamlog.events.FactEvent.StoreKind;
import dreamlog.events.Finding.Mention;
import dreamlog.events.SessionEvent.Speech;
import dreamlog.events.Span;
import dreamlog.events.Texts;
import dreamlog.pipeline.judge.providers.Question;
import dreamlog.projections.confirmations.Reason;
import dreamlog.projections.ledger.NightInput;
import dreamlog.projections.screen.Screen;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.text.Excerpts;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Whether a pair may leave, and as what. Exactly one of the two is null.
 */
record Clearance(@Nullable Question question, @Nullable HoldReason hold) {
    private static final int LONGEST_FACT = 400;
    private static final int LONGEST_WORDS = 600;

    static Clearance of(CountedPair pair, NightInput input, Consent consent, Texts texts) {
        String chatStore =
                input.kindOf(pair.fact()) == StoreKind.CHAT ? pair.fact().store() : null;
        Optional<HoldReason> objection = consent.objection(
                pair.message().chat(), pair.message().received().speakerId(), chatStore);
        if (objection.isPresent()) {
            return held(objection.get());
        }
        Optional<String> fact = texts.find(pair.fact().text());
        Optional<String> words = texts.find(pair.words());
        if (fact.isEmpty() || words.isEmpty()) {
            return held(HoldReason.TOMBSTONE);
        }
        String quote =
                pair.message().speech().map(Speech::quote).flatMap(texts::find).orElse("");
        return of(
                fact.get(), words.get(), quote, pair.mention(), input.settings().on(Setting.JUDGE_EXCERPTS));
    }

    /** Nothing is ever cut to fit: half a message can say the opposite of the whole. */
    static Clearance of(String fact, String words, String quote, Mention mention, boolean excerpts) {
        Outgoing outgoing = new Outgoing(words);
        String whole = outgoing.whole();
        List<Span> matched = Stream.concat(mention.evidence().stream(), mention.words().stream())
                .toList();
        String prepared = excerpts && !matched.isEmpty() ? outgoing.sentencesAt(matched) : whole;
        if (prepared.isEmpty()) {
            return held(HoldReason.EMPTY);
        }
        if (Stream.of(fact, words, quote, whole, prepared)
                .distinct()
                .anyMatch(text -> Screen.hazardOf(text).isPresent())) {
            return held(HoldReason.UNSAFE);
        }
        if (outgoing.brokenQuote()) {
            return held(HoldReason.QUOTE);
        }
        if (mention.reason().equals(Reason.ANSWERED_YES.code())) {
            return held(HoldReason.ANSWER);
        }
        if (Excerpts.length(fact) > LONGEST_FACT || Excerpts.length(prepared) > LONGEST_WORDS) {
            return held(HoldReason.LENGTH);
        }
        return new Clearance(new Question(fact, prepared), null);
    }

    private static Clearance held(HoldReason hold) {
        return new Clearance(null, hold);
    }
}
