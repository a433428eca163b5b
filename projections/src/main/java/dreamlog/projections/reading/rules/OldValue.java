package dreamlog.projections.reading.rules;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.Meaning;
import dreamlog.projections.language.Range;
import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Finds the words of a claim that a new value replaces. It would be written to memory, so any doubt gives none. */
final class OldValue {
    /** Covers any typed message, and spares analysing a whole paste. */
    private static final int REACH = 2_500;

    private OldValue() {}

    static Optional<Range> in(Analyzer analyzer, String claim, String message, Range newValue) {
        List<Token> said = analyzer.tokens(
                message,
                new Range(Math.max(0, newValue.start() - REACH), Math.min(message.length(), newValue.end() + REACH)));
        List<Token> given = said.stream()
                .filter(token -> token.range().start() < newValue.end()
                        && newValue.start() < token.range().end())
                .toList();
        if (given.size() != 1) {
            return Optional.empty();
        }
        Token now = given.get(0);
        List<Token> held = analyzer.tokens(claim);
        List<Token> rivals = held.stream()
                .filter(token -> sameKind(token, now)
                        && !token.stem().equals(now.stem())
                        && !following(said, now).contains(token.folded()))
                .toList();
        if (rivals.size() != 1 || !following(held, rivals.get(0)).equals(following(said, now))) {
            return Optional.empty();
        }
        return Optional.of(rivals.get(0).range());
    }

    private static boolean sameKind(Token old, Token now) {
        if (old.quantity() != null || now.quantity() != null) {
            return old.quantity() != null
                    && now.quantity() != null
                    && old.quantity().kind() == now.quantity().kind();
        }
        return (old.is(WordClass.NAME_LIKE) && now.is(WordClass.NAME_LIKE))
                || old.meanings().stream()
                        .anyMatch(meaning -> meaning.relation() == Meaning.Relation.VALUE
                                && !meaning.head()
                                && now.meanings().stream()
                                        .anyMatch(other ->
                                                !other.head() && other.group().equals(meaning.group())));
    }

    /** The rest of a name of several words. Unless that is the same on both sides, one word is not the whole value. */
    private static String following(List<Token> tokens, Token value) {
        return tokens.stream()
                .skip(tokens.indexOf(value) + 1L)
                .takeWhile(token -> token.is(WordClass.NAME_LIKE) && value.quantity() == null)
                .map(Token::folded)
                .collect(Collectors.joining(" "));
    }
}
