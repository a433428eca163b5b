package dreamlog.projections.confirmations;

import dreamlog.projections.language.Meaning;
import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import org.jspecify.annotations.Nullable;

/** Works out whom a word of a message is said of, as seen from one statement. */
final class Subjects {
    enum Who {
        /** The statement's subject, speaking in the first person. */
        SPEAKER,
        /** The statement's subject, by name or by a pronoun for the name. */
        NAMED,
        /** "We" or "our". */
        HOUSEHOLD,
        /** "Mum", or a "she" that points to nobody else, who may be the subject. */
        RELATIVE,
        UNSTATED,
        OTHER
    }

    private static final int REACH = 40;
    private static final long FIRST_PERSON = WordClass.maskOf(WordClass.I, WordClass.MY, WordClass.ME);
    private static final long OWNERS =
            WordClass.maskOf(WordClass.MY, WordClass.WE, WordClass.OWNER, WordClass.THIRD_PERSON);

    private final Statement statement;
    private final Passage words;
    private final ParsedUtterance said;
    private final Names names;
    private final boolean spokenBySubject;

    Subjects(Statement statement, Passage words, ParsedUtterance said, Names names) {
        this.statement = statement;
        this.words = words;
        this.said = said;
        this.names = names;
        spokenBySubject = said.isSpokenBySubjectOf(statement);
    }

    boolean isSpokenBySubject() {
        return spokenBySubject;
    }

    /** The subject is looked for in the token's clause, then in the clauses before it. */
    Who at(int token) {
        if (instructsAt(token)) {
            return Who.SPEAKER;
        }
        int own = words.clauseIndex(token);
        for (int c = own; c >= 0 && token - words.clauses.get(c).end() < REACH; c--) {
            Clause clause = words.clauses.get(c);
            Who who = in(clause, c == own ? token : clause.end() - 1);
            boolean stale = c < own
                    && who == Who.OTHER
                    && (!statement.isPersonal()
                            || (spokenBySubject
                                    && (clause.has(WordClass.YOU)
                                            || clause.sentence()
                                                    != words.clauseOf(token).sentence())));
            if (who != Who.UNSTATED) {
                return stale
                                || (c < own
                                        && who == Who.RELATIVE
                                        && !words.clauseOf(token).has(WordClass.THIRD_PERSON)
                                        && !words.clauseOf(token).has(WordClass.CHANGE))
                        ? Who.UNSTATED
                        : who;
            }
        }
        // "The nursery changed its days, Mia goes on Tuesdays now": the name may come a clause late.
        if (own + 1 < words.clauses.size()
                && words.clauses.get(own + 1).hasAny(WordClass.maskOf(WordClass.CHANGE, WordClass.ENDED))
                && marker(words.clauses.get(own + 1).first()) == Who.NAMED) {
            return Who.NAMED;
        }
        return Who.UNSTATED;
    }

    /** "Keep your answers short" is a standing preference of the speaker's; "give a short answer" is not. */
    boolean instructsAt(int token) {
        Clause clause = words.clauseOf(token);
        return clause.has(WordClass.REPLY)
                && !clause.hasAny(WordClass.maskOf(
                        WordClass.INDEFINITE, WordClass.ONCE, WordClass.THIRD_PERSON, WordClass.PERSON))
                && spokenBySubject
                && statement.isAboutReplies();
    }

    /** Whether the word is marked as the subject's own: "my Fabia", "Noor's studio". */
    boolean isOwned(int token) {
        int first = Math.max(words.clauseOf(token).first(), token - 3);
        for (int i = token - 1; i >= first; i--) {
            Token word = words.token(i);
            boolean genitive = (words.personAt(i) != null || word.is(WordClass.ADDRESS))
                    && (words.is(i + 1, WordClass.POSSESSIVE)
                            || (names.isInflected(word) && word.folded().endsWith("s")));
            if (word.is(WordClass.MY)
                    || genitive
                    || (word.isAny(OWNERS) && !word.folded().contains("'") == !word.is(WordClass.OWNER))
                    || (word.is(WordClass.I) && words.is(i + 1, WordClass.POSSESSIVE))) {
                Who who = marker(i);
                return who == Who.SPEAKER
                        || who == Who.NAMED
                        || (who == Who.RELATIVE && word.is(WordClass.ADDRESS))
                        || (who == Who.HOUSEHOLD && !statement.isPersonal());
            }
            if (!word.isContent() && word.quantity() == null && !word.is(WordClass.POSSESSIVE)) {
                return false;
            }
        }
        return false;
    }

    private Who in(Clause clause, int token) {
        Who found = Who.UNSTATED;
        boolean settled = false;
        for (int i = Math.max(clause.first(), token - REACH); i < clause.end() && i < token + REACH; i++) {
            if (i > token && found != Who.UNSTATED) {
                break;
            }
            // Whoever "says" something is its source, not its subject.
            Who who = words.is(i + 1, WordClass.SAYING) && i + 1 < token && !words.is(i, WordClass.I)
                    ? Who.UNSTATED
                    : marker(i);
            Token word = words.token(i);
            if (who == Who.UNSTATED || (who == Who.OTHER && isObject(i, clause, token))) {
                continue;
            }
            boolean owned = isOwnerAt(i - 1)
                    || ((words.is(i - 1, WordClass.POSSESSIVE) || words.is(i - 1, WordClass.NEWS)) && isOwnerAt(i - 2));
            boolean relationOf = words.is(i - 1, WordClass.PERSON)
                    && found == Who.OTHER
                    && (word.is(WordClass.MY) || (words.personAt(i) != null && names.isInflected(word)));
            boolean joined = words.is(i - 1, WordClass.AND) && found != Who.UNSTATED && found != Who.OTHER;
            boolean takesOver = !settled
                    || word.is(WordClass.I)
                    || (word.isAny(OWNERS)
                            && found != Who.NAMED
                            && found != Who.RELATIVE
                            && !(found == Who.OTHER
                                    && word.is(WordClass.WE)
                                    && word.folded().charAt(0) > 0x7F))
                    || who == Who.NAMED
                    || (words.is(i, WordClass.PERSON)
                            && found == Who.NAMED
                            && i < token
                            && word.isUnspaced()
                            && !words.is(i - 1, WordClass.PREPOSITION))
                    || (owned && (word.isUnspaced() || i - clause.first() < 4))
                    || (words.personAt(i) != null && i + 2 >= token && i < token);
            if (takesOver && !relationOf && !(joined && who == Who.OTHER)) {
                found = who == Who.RELATIVE && owned && words.personAt(i - 1) != null ? Who.OTHER : who;
                settled = !word.is(WordClass.ME) && !word.is(WordClass.MY) && !word.is(WordClass.YOU);
            }
        }
        return found;
    }

    private boolean isOwnerAt(int token) {
        return token >= 0
                && (words.personAt(token) != null
                        || words.token(token).isAny(WordClass.maskOf(WordClass.I, WordClass.MY, WordClass.WE)));
    }

    private boolean isObject(int token, Clause clause, int target) {
        int before = token - 1;
        while (before > clause.first()
                && before > token - 3
                && words.token(before).isAny(WordClass.maskOf(WordClass.MY, WordClass.INDEFINITE))) {
            before--;
        }
        if (words.is(token, WordClass.PERSON)
                && token > clause.first()
                && words.token(token).isUnspaced()
                && words.is(token - 1, WordClass.LIGHT)
                && token > target) {
            return true;
        }
        boolean governed = before >= clause.first() && words.is(before, WordClass.PREPOSITION);
        // "A recipe for my sister" is about the sister, unless the speaker is in the clause too.
        if (token > target) {
            boolean freeOrder = words.token(token).folded().charAt(0) >= 'а'
                    && !words.token(token).isUnspaced();
            return token - target > 4
                    || words.is(token, WordClass.YOU)
                    || clause.has(WordClass.ENDED)
                    || (governed ? !statement.isPersonal() : !freeOrder);
        }
        return words.is(token, WordClass.ME) || governed;
    }

    private Who marker(int at) {
        Token word = words.token(at);
        String person = words.personAt(at);
        if (person != null) {
            if (statement.subjects().contains(person)) {
                return Who.NAMED;
            }
            return !statement.isPersonal() || statement.aboutFamily() || isKeyword(word, person)
                    ? Who.UNSTATED
                    : Who.OTHER;
        }
        if (isSurnameOf(statement, words, at - 1)) {
            return Who.NAMED;
        }
        if (word.is(WordClass.GIVEN_NAME)
                && word.isUnspaced()
                && words.is(at + 1, WordClass.TITLE)
                && statement.isPersonal()) {
            return Who.OTHER;
        }
        if (word.is(WordClass.GIVEN_NAME) && !word.isUnspaced() && statement.isPersonal() && !isKeyword(word, null)) {
            return Who.OTHER;
        }
        if (word.is(WordClass.WE)) {
            return spokenBySubject && statement.isPersonal() ? Who.SPEAKER : Who.HOUSEHOLD;
        }
        if (word.isAny(FIRST_PERSON) && statement.isPersonal()) {
            return spokenBySubject ? Who.SPEAKER : Who.OTHER;
        }
        // "Mum Galya" is whoever the name says.
        boolean title = words.personAt(at + 1) != null
                && statement.subjects().contains(words.personAt(at + 1))
                && word.is(WordClass.ADDRESS);
        if (word.is(WordClass.PERSON) && !title && !isKeyword(word, null)) {
            return word.is(WordClass.ADDRESS) && statement.isPersonal() && !spokenBySubject ? Who.RELATIVE : Who.OTHER;
        }
        if (word.is(WordClass.THIRD_PERSON) && statement.isPersonal()) {
            return antecedent(at);
        }
        return word.is(WordClass.YOU) && statement.isPersonal() ? Who.OTHER : Who.UNSTATED;
    }

    private Who antecedent(int pronoun) {
        for (int i = pronoun - 1; i >= 0 && i > pronoun - REACH; i--) {
            if (words.personAt(i) != null || words.is(i, WordClass.PERSON)) {
                return marker(i);
            }
        }
        Passage earlier = said.lead() != null ? said.lead() : said.prompt();
        for (int i = earlier == null ? -1 : earlier.size() - 1; earlier != null && i >= 0; i--) {
            if (earlier.personAt(i) != null) {
                return statement.subjects().contains(earlier.personAt(i)) ? Who.NAMED : Who.OTHER;
            }
        }
        return Who.OTHER;
    }

    private boolean isKeyword(Token word, @Nullable String person) {
        for (Keyword keyword : statement.keywords()) {
            if (keyword.match(word, person) != Keyword.Match.NONE || keyword.heads(Meaning.Relation.OPPOSITE, word)) {
                return true;
            }
        }
        return false;
    }

    /** 周老师 is 周立 by surname and title. */
    static boolean isSurnameOf(Statement statement, Passage words, int at) {
        return words.is(at, WordClass.GIVEN_NAME)
                && words.token(at).isUnspaced()
                && (words.is(at + 1, WordClass.PERSON) || words.is(at + 1, WordClass.TITLE))
                && statement.subjects().stream()
                        .anyMatch(name -> name.startsWith(words.token(at).folded()));
    }
}
