package dreamlog.projections.reading.model;

import dreamlog.events.Texts;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.messages.Message;
import dreamlog.projections.traits.Wishes;

/** Which messages their speakers have asked not to have remembered, in so many words or in a message beside them. */
record Confidences(Transcript transcript, Texts texts, Analyzer analyzer) {
    /** A longer message says more than a wish. */
    private static final int LONGEST_WISH = 120;

    /** A secret is often told in several messages after it is announced, but is taken back at once. */
    boolean cover(ChatLine line) {
        return Wishes.offTheRecord(line.text())
                || transcript.justBefore(line.message()).anyMatch(earlier -> reaches(earlier, Wishes.Reach.LATER))
                || transcript.justAfter(line.message()).limit(1).anyMatch(next -> reaches(next, Wishes.Reach.EARLIER));
    }

    private boolean reaches(Message wish, Wishes.Reach reach) {
        return texts.find(wish.speech().orElseThrow().words())
                .filter(words -> words.length() <= LONGEST_WISH
                        && Wishes.reachOf(analyzer, words).contains(reach))
                .isPresent();
    }
}
