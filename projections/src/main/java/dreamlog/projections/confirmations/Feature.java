package dreamlog.projections.confirmations;

import java.util.Locale;

/** What {@link Confidence} weighs. Shares are of the statement's keywords, each counted by its rarity. */
public enum Feature {
    /** Always 1. */
    BASE,
    /** The share that the message holds, by squared rarity, so that a missing "hobby" costs little. */
    COVERAGE,
    /** The share that it holds, if the subject is named and no other word comes between. */
    SAID_OF_SUBJECT,
    /** The rarity of the rarest shared word, if the subject speaks. */
    OWN_RARE_WORD,
    /** The statement's rarest word is said of a subject who is named, or is "I". */
    POINT_STATED,
    /** The share that only words of the same topic stand for. */
    HINTED,
    /** No word is shared but by topic. */
    HINTS_ONLY,
    /** The share that the subject says further off, or in a question or a wish. */
    ELSEWHERE,
    /** The share that only the quote, the question or the message before holds. */
    IN_CONTEXT,
    /** How many of the keywords stand next to each other as they do in the statement. */
    WORD_ORDER,
    /** How much of the matching clauses is other words. */
    OTHER_WORDS,
    /** The statement's verb stands in the same clause. */
    VERB,
    /** The shared words lie in several clauses. */
    SCATTERED,
    /** A number is shared that is unlikely to turn up by chance. */
    TELLING_NUMBER,
    /** The relative whom the statement speaks of is missing. */
    RELATIVE_MISSING,

    /** The subject is the speaker. */
    OWN_VOICE,
    /** It is said of "us", and the statement is of a thing or of another member of the home. */
    HOUSEHOLD,
    /** It is said of nobody, in a language that does not drop its subjects. */
    NO_SUBJECT,

    /** The message gives a task or asks for knowledge, and does not name the subject. */
    TASK,
    /** The subject orders some work, and so may be describing that and not their life. */
    OWN_ORDER,

    /** "Still", "every", "as usual". */
    HABIT,
    /** "Now", "moved", "instead". */
    CHANGE,
    /** The same, from anyone but the subject in the first person. */
    REPORTED_CHANGE,
    /** The contradiction rests on a negation alone. */
    NEGATION,
    /** It rests on a word that rules the statement out. */
    OPPOSITE,

    /** The logarithm of the message's length in words. */
    LENGTH;

    /** As the file of weights spells it. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
