package dreamlog.projections.confirmations;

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
        for (int i = 0; i < words.size() && hits.size() < MOST_HITS; i++) {
            for (Term term : statement.terms()) {
                Term.Match match = term.match(words.token(i), words.personAt(i));
                if (match != Term.Match.NONE) {
                    consider(new Hit(term, i, match, subjects.at(i), subjects.isOwned(i)));
                }
            }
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
        Reason mood = words.moodAt(token);
        boolean dictated = mood == Reason.REQUESTED
                && who != Subjects.Who.UNSTATED
                && (who != Subjects.Who.SPEAKER || words.clauseOf(token).has(WordClass.I))
                && !words.token(token).isUnspaced();
        boolean presupposed = owned && mood != Reason.PASTED && mood != Reason.HEARSAY;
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
        if (obstacle == null) {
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
}
