package dreamlog.projections.confirmations;

import dreamlog.projections.language.Quantity;
import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The words of a message that match a statement and are stated of its subject. */
final class Overlap {
    /** Matches further apart than this many tokens belong to different thoughts. */
    private static final int SPAN = 18;

    private static final int MOST_HITS = 64;

    private static final long SLIGHT = WordClass.maskOf(
            WordClass.LIGHT,
            WordClass.UNIT,
            WordClass.CHANGE,
            WordClass.ENDED,
            WordClass.ONCE,
            WordClass.REQUEST,
            WordClass.YES);

    final Statement statement;
    final Passage words;
    final Subjects subjects;
    final List<Hit> hits = new ArrayList<>();
    private @Nullable Reading nearMiss;
    private double nearMissWeight;
    private @Nullable Hit best;

    Overlap(Statement statement, Passage words, Subjects subjects) {
        this.statement = statement;
        this.words = words;
        this.subjects = subjects;
        List<Term> terms = statement.terms();
        for (int i = 0; i < words.size() && hits.size() < MOST_HITS; i++) {
            Token word = words.token(i);
            String person = words.personAt(i);
            for (int t = 0; t < terms.size(); t++) {
                Term term = terms.get(t);
                Term.Match match = term.match(word, person);
                if (match != Term.Match.NONE) {
                    consider(new Hit(term, i, match, subjects.at(i), subjects.isOwned(i)));
                }
            }
        }
        if (!hits.isEmpty()) {
            hits.removeAll(hits.stream().filter(this::isMisattached).toList());
        }
        keepDensest();
    }

    /** The weightiest hit; none if nothing matches. */
    @Nullable
    Hit best() {
        return best;
    }

    /** Why the weightiest match that was set aside did not count. */
    @Nullable
    Reading nearMiss() {
        return nearMiss;
    }

    /** Why the token says nothing of the statement's subject; null if it does. */
    @Nullable
    Reason obstacle(int token, Subjects.Who who, boolean owned) {
        Reason mood = sharesMood(token) ? null : words.moodAt(token);
        boolean dictated = mood == Reason.REQUESTED
                && who != Subjects.Who.UNSTATED
                && (who != Subjects.Who.SPEAKER || words.clauseOf(token).has(WordClass.I))
                && !words.token(token).isUnspaced();
        dictated |= mood == Reason.REQUESTED
                && !statement.isPersonal()
                && words.clauseOf(token).has(WordClass.STILL);
        boolean presupposed = owned && mood != Reason.PASTED && mood != Reason.HEARSAY;
        // "Who is my doctor?" asks for the very thing, where "is my doctor open today?" does not.
        presupposed &= mood != Reason.ASKED || asksOfSomethingElse(token);
        if (mood != null && !presupposed && !dictated) {
            return mood;
        }
        boolean unclaimed = statement.isPersonal()
                && !subjects.isSpokenBySubject()
                && (who == Subjects.Who.UNSTATED || who == Subjects.Who.HOUSEHOLD);
        return who == Subjects.Who.OTHER || unclaimed ? Reason.OTHER_SUBJECT : null;
    }

    @Nullable
    Reason obstacle(int token) {
        return obstacle(token, subjects.at(token), subjects.isOwned(token));
    }

    /** The share of the statement's weight that the hits cover. */
    double coverage() {
        return covered(hits) / statement.weight();
    }

    /** The same, leaving the statement's quantities out of both sides. */
    double wordCoverage() {
        double quantities = statement.terms().stream()
                        .filter(term -> term.rank() == Term.Rank.QUANTITY)
                        .count()
                * Term.Rank.QUANTITY.weight;
        return covered(hits.stream()
                        .filter(hit -> hit.term().rank() != Term.Rank.QUANTITY)
                        .toList())
                / Math.max(statement.weight() - quantities, Term.Rank.LIGHT.weight);
    }

    /** How many different words of the message have a hit of this sort, for different terms. */
    int count(Predicate<Hit> sort) {
        BitSet terms = new BitSet();
        BitSet tokens = new BitSet();
        for (Hit hit : hits) {
            if (sort.test(hit)) {
                terms.set(hit.term().position());
                tokens.set(hit.token());
            }
        }
        return Math.min(terms.cardinality(), tokens.cardinality());
    }

    boolean has(Predicate<Hit> sort) {
        for (Hit hit : hits) {
            if (sort.test(hit)) {
                return true;
            }
        }
        return false;
    }

    boolean isHit(int token) {
        return has(hit -> hit.token() == token);
    }

    boolean covers(Term term) {
        return has(hit -> hit.term().position() == term.position() && hit.match() == Term.Match.SAME);
    }

    Reading reading(Reason reason, int token, int newValue) {
        TreeSet<Integer> tokens = new TreeSet<>(List.of(token));
        hits.forEach(hit -> tokens.add(hit.token()));
        return new Reading(
                reason,
                words.clauseRange(token),
                tokens.stream().map(i -> words.token(i).range()).toList(),
                newValue < 0 ? null : words.token(newValue).range());
    }

    private void consider(Hit hit) {
        Reason obstacle = obstacle(hit.token(), hit.who(), hit.owned());
        if (obstacle == null || isInPassing(hit, obstacle)) {
            hits.add(hit);
        } else if (hit.term().isWord() && hit.weight() > nearMissWeight) {
            nearMissWeight = hit.weight();
            nearMiss = new Reading(
                    obstacle,
                    words.clauseRange(hit.token()),
                    List.of(words.token(hit.token()).range()),
                    null);
        }
    }

    private void keepDensest() {
        double bestScore = 0;
        for (Hit hit : hits) {
            double score = hit.weight() * 10 + (words.size() > SPAN ? covered(around(hit)) : 0);
            if (score > bestScore) {
                bestScore = score;
                best = hit;
            }
        }
        if (best != null && words.size() > SPAN) {
            List<Hit> kept = around(best);
            hits.clear();
            hits.addAll(kept);
        }
    }

    private List<Hit> around(Hit centre) {
        return hits.stream()
                .filter(hit -> Math.abs(hit.token() - centre.token()) <= SPAN)
                .toList();
    }

    private double covered(List<Hit> some) {
        double sum = 0;
        for (Term term : statement.terms()) {
            double weight = 0;
            for (Hit hit : some) {
                weight = hit.term().position() == term.position() ? Math.max(weight, hit.weight()) : weight;
            }
            sum += weight;
        }
        return sum;
    }

    /** Whether the token is a word of some weight that the statement does not have. */
    boolean isForeign(int token) {
        return token >= 0
                && token < words.size()
                && words.token(token).isContent()
                && words.personAt(token) == null
                && !words.token(token).isAny(SLIGHT)
                && !isHit(token);
    }

    /** "I need a lift to choir tonight" asks for the lift and takes the choir for granted. */
    private boolean isInPassing(Hit hit, Reason obstacle) {
        boolean open = obstacle == Reason.ASKED || obstacle == Reason.REQUESTED;
        boolean own = hit.who() == Subjects.Who.SPEAKER || hit.who() == Subjects.Who.UNSTATED;
        if (!open
                || !own
                || !statement.isPersonal()
                || !subjects.isSpokenBySubject()
                || statement.negative()
                || !hit.term().isWord()) {
            return false;
        }
        Clause clause = words.clauseOf(hit.token());
        int matched = 0;
        for (Term term : statement.terms()) {
            for (int i = Math.max(clause.first(), hit.token() - SPAN);
                    i < clause.end() && i < hit.token() + SPAN;
                    i++) {
                boolean same = term.match(words.token(i), words.personAt(i)) == Term.Match.SAME;
                matched += !same ? 0 : term.rank() == Term.Rank.LIGHT ? 3 : 1;
            }
        }
        boolean placed =
                words.is(hit.token() - 1, WordClass.PREPOSITION) || words.is(hit.token() - 2, WordClass.PREPOSITION);
        boolean personal = clause.hasAny(WordClass.maskOf(WordClass.I, WordClass.MY, WordClass.ONCE));
        // A clause that holds the statement's verb, or most of its words, asks about the statement itself.
        return matched < 3
                && (hit.match() == Term.Match.HINT
                        || (hit.isAnchor() && placed && (personal || hit.term().isProper())));
    }

    /** "Winter hat" is not "winter fishing", and "the third jar" is not "the third year". */
    private boolean isMisattached(Hit hit) {
        Term head = statement.after(hit.term());
        if (head == null
                || hit.match() != Term.Match.SAME
                || hit.term().isTellingNumber()
                || hit.term().token().is(WordClass.NAME_LIKE)) {
            return false;
        }
        int next = hit.token() + 1;
        boolean followed = next < words.clauseOf(hit.token()).end()
                && !isHit(next)
                && words.token(next).isContent();
        Quantity quantity = hit.term().token().quantity();
        if (quantity != null) {
            return quantity.kind() == Quantity.Kind.NUMBER && followed && head.rank() != Term.Rank.QUANTITY;
        }
        // In "a dog Bim" the name only says which dog, and "my dog" says that too.
        boolean apposed = hit.owned() && head.token().is(WordClass.NAME_LIKE);
        boolean modifier = !apposed
                && hit.term().isWord()
                && head.isWord()
                && !covers(head)
                && (!hit.term().token().isUnspaced() || hit.who() == Subjects.Who.NAMED);
        return modifier
                && ((isForeign(next) && followed)
                        || (head.rank() == Term.Rank.ANCHOR
                                && !head.isProper()
                                && hit.term().rank() == Term.Rank.COMMON));
    }

    private boolean asksOfSomethingElse(int token) {
        Clause clause = words.clauseOf(token);
        for (int i = Math.max(clause.first(), token - SPAN); i < clause.end() && i < token + SPAN; i++) {
            Token word = words.token(i);
            if (word.isContent()
                    && !word.is(WordClass.CHANGE)
                    && words.personAt(i) == null
                    && statement.terms().stream().allMatch(term -> term.match(word, null) == Term.Match.NONE)) {
                return true;
            }
        }
        return false;
    }

    /** A wish bears out a fact about that wish, and a fact may itself open with a word like "play". */
    private boolean sharesMood(int token) {
        Reason mood = words.moodAt(token);
        if (mood == Reason.WISHED) {
            return statement.terms().stream().anyMatch(term -> term.token().is(WordClass.WISH));
        }
        Term first = statement.terms().get(0);
        return mood == Reason.REQUESTED
                && !statement.isPersonal()
                && first.position() == 0
                && first.token()
                        .folded()
                        .equals(words.token(words.clauseOf(token).first()).folded());
    }
}
