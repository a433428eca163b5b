package dreamlog.projections.confirmations;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.Range;
import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A text read as statements: its tokens, clauses, moods, negations and the people it names. */
final class Passage {
    final String text;
    final List<Token> tokens;
    final List<Clause> clauses;
    final Polarity polarity;
    private final int frame;
    private final int[] clauseOfToken;
    private final @Nullable String[] people;
    private final @Nullable Reason[] moods;

    Passage(String text, List<Token> tokens, Names names) {
        this.text = text;
        this.tokens = tokens;
        clauses = Clause.split(text, tokens);
        polarity = new Polarity(tokens, clauses);
        moods = Moods.of(tokens, clauses, OwnWords.pasted(text));
        frame = Frames.find(text, tokens, clauses, moods);
        if (frame >= 0) {
            // A frame that ends the message points back: "Translate that."
            Arrays.fill(moods, frame + 1 == moods.length ? 0 : frame, moods.length, Reason.FRAMED);
        }
        clauseOfToken = new int[tokens.size()];
        for (int i = 0; i < clauses.size(); i++) {
            Arrays.fill(clauseOfToken, clauses.get(i).first(), clauses.get(i).end(), i);
        }
        people = new String[tokens.size()];
        for (int i = 0; i < people.length; i++) {
            people[i] = names.personOf(tokens.get(i));
        }
    }

    static Passage ofMessage(String text, Analyzer analyzer, Names names) {
        List<Token> tokens = new ArrayList<>();
        for (Range part : OwnWords.parts(text)) {
            tokens.addAll(analyzer.tokens(text, part));
        }
        return new Passage(text, tokens, names);
    }

    int size() {
        return tokens.size();
    }

    Token token(int index) {
        return tokens.get(index);
    }

    /** False outside the text, so that callers can look at neighbours freely. */
    boolean is(int index, WordClass wordClass) {
        return index >= 0 && index < tokens.size() && tokens.get(index).is(wordClass);
    }

    int clauseIndex(int token) {
        return clauseOfToken[token];
    }

    Clause clauseOf(int token) {
        return clauses.get(clauseOfToken[token]);
    }

    @Nullable
    String personAt(int token) {
        return token >= 0 && token < people.length ? people[token] : null;
    }

    /** Why the token's clause is no statement; null if it is one. */
    @Nullable
    Reason moodAt(int token) {
        return moods[clauseOfToken[token]];
    }

    boolean givesAnOrder() {
        return Stream.of(moods).anyMatch(mood -> mood == Reason.REQUESTED || mood == Reason.FRAMED);
    }

    /** A question to "you" is conversation. */
    boolean asksForKnowledge() {
        return IntStream.range(0, moods.length)
                .anyMatch(i -> moods[i] == Reason.ASKED && !clauses.get(i).has(WordClass.YOU));
    }

    /** Whether the token's clause, or a stated one within {@code reach} clauses, has such a word. */
    boolean hasNear(int token, int reach, WordClass wordClass) {
        int clause = clauseOfToken[token];
        for (int i = Math.max(0, clause - reach); i <= clause + reach && i < clauses.size(); i++) {
            if (clauses.get(i).has(wordClass) && (i == clause || moods[i] == null)) {
                return true;
            }
        }
        return false;
    }

    /** The token's clause, together with the words that frame it. */
    Range clauseRange(int token) {
        int own = clauseOfToken[token];
        int other = moods[own] == Reason.FRAMED ? frame : own;
        return new Range(
                tokens.get(clauses.get(Math.min(own, other)).first()).range().start(),
                tokens.get(clauses.get(Math.max(own, other)).end() - 1).range().end());
    }
}
