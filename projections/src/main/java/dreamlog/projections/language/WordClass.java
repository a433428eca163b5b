package dreamlog.projections.language;

/** What a word does in a sentence. A language's {@code grammar.txt} lists most classes by name. */
public enum WordClass {
    /** Carries no meaning: an article, auxiliary, particle or filler. */
    STOPWORD(Role.FUNCTION),
    /** Negates what follows in its clause. */
    NEGATION(Role.FUNCTION),
    /** Negates what came before in its clause. A word may be a {@link #NEGATION} too. */
    NEGATION_AFTER(Role.FUNCTION),
    WITHOUT(Role.FUNCTION),
    /** The pronoun, or a verb form that implies it: "tengo". */
    I(Role.FUNCTION),
    MY(Role.FUNCTION),
    ME(Role.FUNCTION),
    /** Includes "our". */
    WE(Role.FUNCTION),
    YOU(Role.FUNCTION),
    THIRD_PERSON(Role.FUNCTION),
    /** Means "the user" in a stored fact. */
    USER(Role.FUNCTION),
    /** Follows an owner: 的, の. */
    POSSESSIVE(Role.FUNCTION),
    /** Introduces some thing and not one's own: "a", "some". */
    INDEFINITE(Role.FUNCTION),
    /** Makes the next person an object, not the subject. */
    PREPOSITION(Role.FUNCTION),
    /** Starts a new clause. */
    CONJUNCTION(Role.FUNCTION),
    /** Starts a new clause only before a new subject or a negation. */
    AND(Role.FUNCTION),
    /** Makes a clause a question from anywhere in it. */
    QUESTION(Role.FUNCTION),
    /** Makes a clause a question as its first word. */
    QUESTION_OPENER(Role.FUNCTION),
    /** Makes a clause a question as its last word. */
    QUESTION_CLOSER(Role.FUNCTION),
    PAST(Role.FUNCTION),
    FUTURE(Role.FUNCTION),
    /** Marks a habit: "always". */
    STILL(Role.FUNCTION),
    /** Comes before a name: "called". */
    NAMING(Role.FUNCTION),
    /** Opens a short answer, as the next two do. "ok" is not a yes. */
    YES(Role.MARKER),
    NO(Role.MARKER),
    THANKS(Role.MARKER),
    /** Makes the person before it a source and not a subject: "says". */
    SAYING(Role.MARKER),
    /** Makes a clause a wish or a supposition. */
    WISH(Role.MARKER),
    /** Makes a clause a rumour. */
    HEARSAY(Role.MARKER),
    /** Opens an order to the agent: "find", "translate". */
    REQUEST(Role.MARKER),
    /** Ends a state: "used to", "no longer", "sold", "quit". */
    ENDED(Role.MARKER),
    /** Announces a new value: "now", "moved", "went up". */
    CHANGE(Role.MARKER),
    /** A {@link #CHANGE} too weak to displace a value alone: "new", "finally". List it in both. */
    NEWS(Role.MARKER),
    /** Marks a single occasion: "tonight". */
    ONCE(Role.MARKER),
    /** As the subject of a stored fact, means everyone in the home. */
    FAMILY(Role.MARKER),
    /** Makes the rest of a message material to work on: "translate", "act as". */
    FRAME(Role.MARKER),
    /** Points at a text that follows: "this", "below". */
    POINTER(Role.MARKER),
    /** May come before the word that opens a request: "please". */
    FILLER(Role.MARKER),
    /** Makes a person of the surname before it, and means something else alone. */
    TITLE(Role.MARKER),
    /** Names another person: kin, a friend, a neighbour, a customer. */
    PERSON(Role.INFLECTED),
    /** A common first name. */
    GIVEN_NAME(Role.INFLECTED),
    /** What a family uses in place of a name: "mum". List it as a {@link #PERSON} too. */
    ADDRESS(Role.INFLECTED),
    /** A verb or adjective that says little alone: "live", "like", "use". */
    LIGHT(Role.INFLECTED),
    /** Turns up in any chat, and so weighs less: "morning", "shop", "red". */
    COMMON(Role.INFLECTED),
    /** Follows a number: money, time, weight. */
    UNIT(Role.INFLECTED),
    /** A phrase that does not mean its parts: "hot dog". */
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
