package dreamlog.projections.language;

/** What a word does in a sentence. A language's {@code grammar.txt} lists most classes by name. */
public enum WordClass {
    STOPWORD(Role.FUNCTION),
    NEGATION(Role.FUNCTION),
    NEGATION_AFTER(Role.FUNCTION),
    WITHOUT(Role.FUNCTION),
    I(Role.FUNCTION),
    MY(Role.FUNCTION),
    ME(Role.FUNCTION),
    WE(Role.FUNCTION),
    YOU(Role.FUNCTION),
    THIRD_PERSON(Role.FUNCTION),
    USER(Role.FUNCTION),
    POSSESSIVE(Role.FUNCTION),
    INDEFINITE(Role.FUNCTION),
    PREPOSITION(Role.FUNCTION),
    CONJUNCTION(Role.FUNCTION),
    AND(Role.FUNCTION),
    QUESTION(Role.FUNCTION),
    QUESTION_OPENER(Role.FUNCTION),
    QUESTION_CLOSER(Role.FUNCTION),
    PAST(Role.FUNCTION),
    FUTURE(Role.FUNCTION),
    STILL(Role.FUNCTION),
    NAMING(Role.FUNCTION),
    YES(Role.MARKER),
    NO(Role.MARKER),
    THANKS(Role.MARKER),
    SAYING(Role.MARKER),
    WISH(Role.MARKER),
    HEARSAY(Role.MARKER),
    REQUEST(Role.MARKER),
    ENDED(Role.MARKER),
    CHANGE(Role.MARKER),
    NEWS(Role.MARKER),
    ONCE(Role.MARKER),
    FAMILY(Role.MARKER),
    /** Makes the rest of a message material to work on: "translate", "act as". */
    FRAME(Role.MARKER),
    /** Points at a text that follows: "this", "below". */
    POINTER(Role.MARKER),
    /** May come before the word that opens a request: "please". */
    FILLER(Role.MARKER),
    /** Makes a person of the surname before it, and means something else alone. */
    TITLE(Role.MARKER),
    PERSON(Role.INFLECTED),
    GIVEN_NAME(Role.INFLECTED),
    ADDRESS(Role.INFLECTED),
    LIGHT(Role.INFLECTED),
    COMMON(Role.INFLECTED),
    UNIT(Role.INFLECTED),
    IDIOM(Role.INFLECTED),
    /** Names the agent's replies or their form: "answer", "emoji". */
    REPLY(Role.INFLECTED),
    /** Written with a capital where a sentence does not call for one. */
    NAME_LIKE(Role.MARKER),
    CAPITALISED(Role.MARKER),
    /** Carries its own possessive ending, as in "Noor's". */
    OWNER(Role.MARKER),
    /** Carries its own negation, as Turkish verbs do. */
    NEGATED_FORM(Role.MARKER),
    /** Shares its stem with words that it is no inflection of: "careful" and "care". */
    DERIVED(Role.MARKER),
    /** Belongs to a language that does not drop its subjects. */
    NEEDS_SUBJECT(Role.MARKER),
    /** Found in one of the language's lists. */
    LISTED(Role.MARKER),
    NUMBER(Role.MARKER),
    MULTIPLIER(Role.MARKER);

    private enum Role {
        FUNCTION,
        MARKER,
        INFLECTED
    }

    static final long FUNCTION_WORDS = functionWords();

    private final Role role;

    WordClass(Role role) {
        this.role = role;
    }

    /** This class's bit in {@link Token#classes()}. The bits are never stored. */
    @SuppressWarnings("EnumOrdinal")
    public long bit() {
        return 1L << ordinal();
    }

    /** The bits of several classes, for {@link Token#isAny}. */
    public static long maskOf(WordClass... classes) {
        long mask = 0;
        for (WordClass wordClass : classes) {
            mask |= wordClass.bit();
        }
        return mask;
    }

    boolean isListedByStem() {
        return role == Role.INFLECTED;
    }

    private static long functionWords() {
        long mask = 0;
        for (WordClass wordClass : values()) {
            mask |= wordClass.role == Role.FUNCTION ? wordClass.bit() : 0;
        }
        return mask;
    }
}
