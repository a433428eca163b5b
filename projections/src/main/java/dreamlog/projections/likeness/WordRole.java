package dreamlog.projections.likeness;

/** What a word of a language's {@code likeness.txt} does in a comparison. */
enum WordRole {
    /** Carries no content: rewordings add and drop it freely. */
    GLUE,
    /** Joins things whose order does not matter. */
    AND,
    PAST,
    FUTURE,
    /** A verb ending of the past, or of the present. */
    PAST_FORM,
    PRESENT_FORM,
    NOT,
    /** An ending that makes one part of speech from another, cut from the stem. */
    SUFFIX,
    /** Beside an hour, these say which half of the day it is in, or add half an hour. */
    AM,
    PM,
    HALF,
    /** Makes a month of the number before it. */
    MONTH_MARK,
    /** Marks the doer in a passive, where the order of the roles is reversed. */
    PASSIVE,
    /** Weakens or ends a statement, so adding it is never just a detail. */
    LIMIT,
    /** Moves a statement to another person: "Noor's sister". */
    KIN,
    /** One of a group of synonyms. */
    SAME,
    /** One of a group that must not be exchanged: before and after. */
    OPPOSED,
    /** One of a group of which only one holds at a time: a car's colour. */
    SINGLE,
    /** Is followed by a value of which there is only one: "lives". */
    ATTRIBUTE,
    /** Tells of a liking, of which a person has many. */
    TASTE,
    /** Tells of something that can happen again with another number. */
    MANY
}
