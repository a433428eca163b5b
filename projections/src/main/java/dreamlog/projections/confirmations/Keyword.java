package dreamlog.projections.confirmations;

import dreamlog.projections.language.Meaning;
import dreamlog.projections.language.Quantity;
import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A word or quantity of a claim that a message can touch.
 *
 * @param position its index among the claim's tokens
 * @param preceding the token before it in the claim
 * @param rarity how much it says, by its rank and its frequency in the language
 * @param person the key of the person it names, if it names one
 * @param denied whether the claim negates it
 * @param indexed whether so few facts share it that it alone makes a pair worth reading
 */
record Keyword(
        Token token,
        int position,
        @Nullable Token preceding,
        Rank rank,
        double rarity,
        @Nullable String person,
        boolean denied,
        boolean indexed) {
    /** How much a keyword says about its claim. */
    enum Rank {
        /** Rare in the store, and in no list of everyday words. */
        ANCHOR(1.0),
        COMMON(0.6),
        QUANTITY(0.6),
        LIGHT(0.3),
        HOUSEHOLD(0.25),
        UNIT(0.12);

        final double weight;

        Rank(double weight) {
            this.weight = weight;
        }
    }

    /** How closely a word of a message matches a keyword. */
    enum Match {
        NONE(0),
        HINT(0.5),
        SAME(1);

        final double share;

        Match(double share) {
            this.share = share;
        }
    }

    /** The keys under which the index files a word. Words that match in any way share a key. */
    static void keysOf(Token token, @Nullable String person, Consumer<String> sink) {
        if (person != null) {
            sink.accept("@" + person);
        } else if (token.quantity() != null) {
            sink.accept(
                    token.quantity().kind() == Quantity.Kind.WEEKDAY
                            ? "#" + token.quantity().value()
                            : token.stem());
        } else if (token.isContent()) {
            sink.accept(token.stem());
        }
        for (Meaning meaning : token.meanings()) {
            sink.accept(meaning.group());
        }
    }

    Keyword ranked(Rank other) {
        return new Keyword(
                token,
                position,
                preceding,
                other,
                other == Rank.HOUSEHOLD ? other.weight : Math.max(rarity, other.weight),
                person,
                denied,
                indexed);
    }

    boolean isWord() {
        return rank == Rank.ANCHOR || rank == Rank.COMMON;
    }

    Match match(Token word, @Nullable String named) {
        if (person != null || named != null) {
            return Objects.equals(person, named) ? Match.SAME : Match.NONE;
        }
        Quantity quantity = token.quantity();
        if (quantity != null) {
            return word.quantity() != null && quantity.agreesWith(word.quantity()) ? Match.SAME : Match.NONE;
        }
        if (word.isContent() && token.stem().equals(word.stem())) {
            return token.is(WordClass.DERIVED) == word.is(WordClass.DERIVED) ? Match.SAME : Match.HINT;
        }
        Match best = Match.NONE;
        if (token.meanings().isEmpty() || word.meanings().isEmpty()) {
            return best;
        }
        for (Meaning own : token.meanings()) {
            for (Meaning other : word.meanings()) {
                if (own.group().equals(other.group())) {
                    Match match = related(own, other);
                    best = match.share > best.share ? match : best;
                }
            }
        }
        return best;
    }

    boolean isIn(@Nullable Passage text) {
        return text != null && text.tokens.stream().anyMatch(word -> match(word, null) == Match.SAME);
    }

    /** Whether the word stands on the right of a line of the relation that this keyword heads. */
    boolean heads(Meaning.Relation relation, Token word) {
        if (token.meanings().isEmpty() || word.meanings().isEmpty()) {
            return false;
        }
        for (Meaning own : token.meanings()) {
            for (Meaning other : word.meanings()) {
                if (own.relation() == relation
                        && own.head()
                        && !other.head()
                        && own.group().equals(other.group())) {
                    return true;
                }
            }
        }
        return false;
    }

    private Match related(Meaning own, Meaning other) {
        return switch (own.relation()) {
            case SYNONYM -> Match.SAME;
            case KIND -> own.head() == other.head() ? Match.NONE : own.head() ? Match.SAME : Match.HINT;
            case TOPIC -> own.head() && !other.head() && !denied ? Match.HINT : Match.NONE;
            case VALUE -> !own.head() && own.item() == other.item() ? Match.SAME : Match.NONE;
            case OPPOSITE -> Match.NONE;
        };
    }

    /** A number such as 1850 or 11.5, which is unlikely to turn up by chance. */
    boolean isTellingNumber() {
        Quantity quantity = token.quantity();
        return quantity != null
                && quantity.kind() == Quantity.Kind.NUMBER
                && (quantity.value() > 31 || quantity.value() % 1 != 0);
    }

    /** The number in "A380" counts nothing. */
    boolean isPartOfAName() {
        return preceding != null
                && preceding.is(WordClass.CAPITALISED)
                && preceding.range().end() == token.range().start();
    }

    /** A place, a make, a pet's name. */
    boolean isProper() {
        return token.is(WordClass.NAME_LIKE) || (rank == Rank.ANCHOR && Values.isValue(token));
    }
}
