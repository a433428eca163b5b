package dreamlog.projections.confirmations;

import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the people whom the claims name, for homes where some of them never write. */
final class NameFinder {
    private static final long NOT_A_NAME = WordClass.maskOf(WordClass.LISTED, WordClass.NUMBER);
    private static final long FOLLOWS_A_NAME =
            WordClass.maskOf(WordClass.LIGHT, WordClass.NEGATION, WordClass.STILL, WordClass.AND);
    private static final int LONGEST_UNSPACED_NAME = 3;

    private NameFinder() {}

    static Set<String> namesIn(List<List<Token>> claims, Names known) {
        Set<String> names = new LinkedHashSet<>();
        Set<String> openers = new HashSet<>();
        for (List<Token> tokens : claims) {
            String opener = opener(tokens, known);
            if (opener != null && (!openers.add(opener) || actsAsPerson(tokens))) {
                names.add(opener);
            }
            for (int i = 1; i < tokens.size(); i++) {
                Token token = tokens.get(i);
                Token before = tokens.get(i - 1);
                boolean introduced = before.isAny(WordClass.maskOf(WordClass.NAMING, WordClass.PERSON))
                        || token.isAny(WordClass.maskOf(WordClass.GIVEN_NAME, WordClass.OWNER));
                // Russian says "У Светы астма" for "Sveta has asthma".
                boolean owns = i == 1
                        && before.is(WordClass.STOPWORD)
                        && before.folded().length() == 1
                        && before.folded().charAt(0) > 0x7F;
                if (token.is(WordClass.NAME_LIKE) && (introduced || owns) && known.personOf(token) == null) {
                    names.add(withoutOwnerMark(token));
                } else if (token.isUnspaced()
                        && (before.is(WordClass.NAMING)
                                || (before.is(WordClass.PERSON) && i <= 4 && !token.is(WordClass.LISTED)))) {
                    Optional.ofNullable(unspacedName(tokens, i)).ifPresent(names::add);
                }
            }
        }
        return names;
    }

    private static @Nullable String opener(List<Token> tokens, Names known) {
        if (tokens.size() < 2 || known.personOf(tokens.get(0)) != null) {
            return null;
        }
        Token first = tokens.get(0);
        if (first.isUnspaced()) {
            return unspacedName(tokens, 0);
        }
        return first.is(WordClass.CAPITALISED) && (first.is(WordClass.GIVEN_NAME) || !first.isAny(NOT_A_NAME))
                ? withoutOwnerMark(first)
                : null;
    }

    private static boolean actsAsPerson(List<Token> tokens) {
        Token first = tokens.get(0);
        if (first.isUnspaced()) {
            return first.is(WordClass.GIVEN_NAME)
                    || first.folded().length() == 1
                    || first.folded().charAt(0) == first.folded().charAt(1);
        }
        Token second = tokens.get(1);
        return first.isAny(WordClass.maskOf(WordClass.GIVEN_NAME, WordClass.OWNER))
                || second.isAny(FOLLOWS_A_NAME)
                || (first.folded().charAt(0) < 0x80
                        && !first.folded().endsWith("ing")
                        && second.folded().endsWith("s")
                        && first.stem().length() >= first.folded().length() - 1
                        && !first.folded().endsWith("s"));
    }

    /** The dictionary cuts an unknown name into single characters, so they are put together again. */
    private static @Nullable String unspacedName(List<Token> tokens, int start) {
        StringBuilder name = new StringBuilder();
        for (int i = start; i < tokens.size() && name.length() < LONGEST_UNSPACED_NAME; i++) {
            Token token = tokens.get(i);
            boolean free = token.is(WordClass.GIVEN_NAME)
                    || !token.isAny(NOT_A_NAME)
                    || (name.length() == 1
                            && token.isContent()
                            && !token.is(WordClass.LIGHT)
                            && token.folded().length() == 1);
            if (!token.isUnspaced()
                    || !free
                    || (name.length() > 1 && token.folded().length() > 1)
                    || (name.length() > 1 && !tokens.get(start).is(WordClass.GIVEN_NAME))) {
                break;
            }
            name.append(token.folded());
        }
        return name.length() > 1 && name.length() <= LONGEST_UNSPACED_NAME ? name.toString() : null;
    }

    private static String withoutOwnerMark(Token token) {
        return token.is(WordClass.OWNER)
                ? token.folded().substring(0, token.folded().length() - 2)
                : token.folded();
    }
}
