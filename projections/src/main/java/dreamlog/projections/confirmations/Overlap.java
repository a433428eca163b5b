package dreamlog.projections.confirmations;

import dreamlog.projections.language.Quantity;
import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import java.util.ArrayList;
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
        List<Keyword> keywords = statement.keywords();
        for (int i = 0; i < words.size() && hits.size() < MOST_HITS; i++) {
            Token word = words.token(i);
            String person = words.personAt(i);
            for (int t = 0; t < keywords.size(); t++) {
                Keyword keyword = keywords.get(t);
                Keyword.Match match = keyword.match(word, person);
                if (match != Keyword.Match.NONE) {
                    consider(new Hit(keyword, i, match, subjects.at(i), subjects.isOwned(i)));
                }
            }
        }
        hits.removeAll(hits.stream().filter(this::isMisattached).toList());
        keepDensest();
    }

    /** Counts the candidate's new value as the keyword that it replaces. */
    void admit(Candidate candidate) {
        int at = candidate.token();
        if (candidate.replaced() != null) {
            hits.add(new Hit(candidate.replaced(), at, Keyword.Match.SAME, subjects.at(at), subjects.isOwned(at)));
        }
        keepAround(at);
        best = hits.stream().filter(hit -> hit.token() == at).findFirst().orElse(best);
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
                && who != Subjects.Who.SPEAKER
                && !words.token(token).isUnspaced();
        dictated |= mood == Reason.REQUESTED
                && !statement.isPersonal()
                && words.clauseOf(token).has(WordClass.STILL)
                && !words.clauseOf(token).has(WordClass.INDEFINITE);
        boolean presupposed = owned && mood != Reason.PASTED && mood != Reason.FRAMED && mood != Reason.HEARSAY;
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
        double quantities = statement.keywords().stream()
                        .filter(keyword -> keyword.rank() == Keyword.Rank.QUANTITY)
                        .count()
                * Keyword.Rank.QUANTITY.weight;
        return covered(hits.stream()
                        .filter(hit -> hit.keyword().rank() != Keyword.Rank.QUANTITY)
                        .toList())
                / Math.max(statement.weight() - quantities, Keyword.Rank.LIGHT.weight);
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

    boolean covers(Keyword keyword) {
        return has(hit -> hit.isOf(keyword) && hit.match() == Keyword.Match.SAME);
    }

    Reading reading(Reason reason, int token) {
        boolean givesValue = reason == Reason.NEW_NUMBER || reason == Reason.NEW_VALUE;
        TreeSet<Integer> tokens = new TreeSet<>(List.of(token));
        hits.forEach(hit -> tokens.add(hit.token()));
        return new Reading(
                reason,
                words.clauseRange(token),
                tokens.stream().map(i -> words.token(i).range()).toList(),
                givesValue ? words.token(token).range() : null);
    }

    private void consider(Hit hit) {
        Reason obstacle = obstacle(hit.token(), hit.who(), hit.owned());
        if (obstacle == null) {
            hits.add(hit);
        } else if (hit.keyword().isWord() && hit.weight() > nearMissWeight) {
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
            double score =
                    hit.weight() + 2 * covered(inSentenceOf(hit)) + (hit.who() == Subjects.Who.UNSTATED ? 0 : 0.2);
            if (score > bestScore) {
                bestScore = score;
                best = hit;
            }
        }
        if (best != null) {
            keepAround(best.token());
        }
    }

    private List<Hit> inSentenceOf(Hit centre) {
        int sentence = words.clauseOf(centre.token()).sentence();
        return hits.stream()
                .filter(hit -> words.clauseOf(hit.token()).sentence() == sentence)
                .toList();
    }

    private void keepAround(int token) {
        hits.removeIf(hit -> Math.abs(hit.token() - token) > SPAN);
    }

    private double covered(List<Hit> some) {
        double sum = 0;
        for (Keyword keyword : statement.keywords()) {
            double weight = 0;
            for (Hit hit : some) {
                weight = hit.isOf(keyword) ? Math.max(weight, hit.weight()) : weight;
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

    /** "Winter hat" is not "winter fishing", and "the third jar" is not "the third year". */
    private boolean isMisattached(Hit hit) {
        Keyword head = statement.after(hit.keyword());
        if (head == null
                || hit.match() != Keyword.Match.SAME
                || hit.keyword().isTellingNumber()
                || hit.keyword().token().is(WordClass.NAME_LIKE)) {
            return false;
        }
        int next = hit.token() + 1;
        boolean followed = next < words.clauseOf(hit.token()).end()
                && !isHit(next)
                && words.token(next).isContent();
        Quantity quantity = hit.keyword().token().quantity();
        if (quantity != null) {
            return quantity.kind() == Quantity.Kind.NUMBER && followed && head.rank() != Keyword.Rank.QUANTITY;
        }
        // In "a dog Bim" the name only says which dog, and "my dog" says that too.
        boolean apposed = hit.owned() && head.token().is(WordClass.NAME_LIKE);
        boolean modifier = !apposed
                && hit.keyword().isWord()
                && head.isWord()
                && !covers(head)
                && (!hit.keyword().token().isUnspaced() || hit.who() == Subjects.Who.NAMED);
        return modifier
                && ((isForeign(next) && followed)
                        || (head.rank() == Keyword.Rank.ANCHOR
                                && !head.isProper()
                                && hit.keyword().rank() == Keyword.Rank.COMMON));
    }

    private boolean asksOfSomethingElse(int token) {
        Clause clause = words.clauseOf(token);
        for (int i = Math.max(clause.first(), token - SPAN); i < clause.end() && i < token + SPAN; i++) {
            Token word = words.token(i);
            if (word.isContent()
                    && !word.is(WordClass.CHANGE)
                    && words.personAt(i) == null
                    && statement.keywords().stream()
                            .allMatch(keyword -> keyword.match(word, null) == Keyword.Match.NONE)) {
                return true;
            }
        }
        return false;
    }

    /** A wish bears out a fact about that wish, and a fact may itself open with a word like "play". */
    private boolean sharesMood(int token) {
        Reason mood = words.moodAt(token);
        if ((mood == Reason.REQUESTED || mood == Reason.ASKED) && subjects.instructsAt(token)) {
            return true;
        }
        if (mood == Reason.WISHED) {
            return statement.keywords().stream()
                    .anyMatch(keyword -> keyword.token().is(WordClass.WISH));
        }
        Keyword first = statement.keywords().get(0);
        return mood == Reason.REQUESTED
                && !statement.isPersonal()
                && first.position() == 0
                && first.token()
                        .folded()
                        .equals(words.token(words.clauseOf(token).first()).folded());
    }
}
