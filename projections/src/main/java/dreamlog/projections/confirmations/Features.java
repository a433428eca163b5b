package dreamlog.projections.confirmations;

import dreamlog.projections.language.WordClass;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Measures each {@link Feature} of one candidate. */
final class Features {
    private static final long SELF = WordClass.maskOf(WordClass.I, WordClass.WE, WordClass.MY);

    private final Overlap overlap;
    private final ParsedUtterance said;
    private final Candidate candidate;
    private final Hit best;
    private final Statement statement;
    private final Passage words;
    private final List<Keyword> shared = new ArrayList<>();
    private final List<Keyword> missing = new ArrayList<>();
    private final Set<Clause> clauses = new HashSet<>();
    private final boolean unstated;
    private final boolean ownVoice;
    private final boolean firstPerson;
    private final boolean subjectStated;

    Features(Overlap overlap, ParsedUtterance said, Candidate candidate) {
        this.overlap = overlap;
        this.said = said;
        this.candidate = candidate;
        best = Objects.requireNonNull(overlap.best());
        statement = overlap.statement;
        words = overlap.words;
        statement.keywords().forEach(keyword -> (overlap.covers(keyword) ? shared : missing).add(keyword));
        for (Hit hit : overlap.hits) {
            if (hit.match() == Keyword.Match.SAME) {
                clauses.add(words.clauseOf(hit.token()));
            }
        }
        int sentence = words.clauseOf(best.token()).sentence();
        unstated = best.who() == Subjects.Who.UNSTATED && statement.isPersonal();
        ownVoice = unstated || best.who() == Subjects.Who.SPEAKER;
        firstPerson = best.who() == Subjects.Who.SPEAKER
                && (overlap.subjects.instructsAt(best.token())
                        || words.clauses.stream()
                                .anyMatch(clause -> clause.sentence() == sentence && clause.hasAny(SELF)));
        subjectStated = firstPerson || best.who() == Subjects.Who.NAMED || best.who() == Subjects.Who.HOUSEHOLD;
    }

    double of(Feature feature) {
        return switch (feature) {
            case BASE -> 1;
            case COVERAGE -> sum(shared, Features::squaredRarity) / sum(statement.keywords(), Features::squaredRarity);
            case SAID_OF_SUBJECT -> followsSubject() ? shareOf(shared, any -> true) : 0;
            case OWN_RARE_WORD ->
                ownVoice ? shared.stream().mapToDouble(Keyword::rarity).max().orElse(0) : 0;
            case POINT_STATED -> flag(subjectStated && overlap.covers(statement.rarest()));
            case HINTED -> shareOf(missing, keyword -> overlap.has(hit -> hit.isOf(keyword)));
            case HINTS_ONLY -> flag(!overlap.has(Hit::isSameWord));
            case ELSEWHERE -> ownVoice ? shareOf(missing, keyword -> keyword.isWord() && keyword.isIn(words)) : 0;
            case IN_CONTEXT -> shareOf(missing, keyword -> keyword.isIn(said.lead()) || keyword.isIn(said.prompt()));
            case WORD_ORDER ->
                sum(shared, keyword -> flag(keepsItsPlace(keyword)))
                        / Math.max(1, statement.keywords().size() - 1);
            case OTHER_WORDS -> otherWords();
            case SCATTERED -> flag(clauses.size() > 1);
            case TELLING_NUMBER -> flag(overlap.has(hit -> hit.keyword().isTellingNumber()));
            case RELATIVE_MISSING ->
                flag(missing.stream().anyMatch(keyword -> keyword.token().is(WordClass.PERSON)));
            case OWN_VOICE -> flag(ownVoice);
            case HOUSEHOLD -> flag(best.who() == Subjects.Who.HOUSEHOLD);
            case NO_SUBJECT -> flag(unstated && words.is(best.token(), WordClass.NEEDS_SUBJECT));

            case TASK -> flag(!subjectStated && (words.givesAnOrder() || words.asksForKnowledge()));

            case HABIT -> flag(overlap.has(hit -> words.clauseOf(hit.token()).has(WordClass.STILL)));
            case CHANGE -> flag(announcesChange());
            case REPORTED_CHANGE -> flag(!firstPerson && announcesChange());
            case NEGATION -> flag(candidate.reason() == Reason.DENIED);
            case OPPOSITE -> flag(candidate.reason() == Reason.INCOMPATIBLE);
            case VERB ->
                flag(overlap.has(hit -> hit.keyword().rank() == Keyword.Rank.LIGHT
                        && words.clauseIndex(hit.token()) == words.clauseIndex(best.token())));
            case OWN_ORDER -> flag(ownVoice && words.givesAnOrder() && !overlap.subjects.instructsAt(best.token()));
            case LENGTH -> StrictMath.log(words.size());
        };
    }

    private boolean followsSubject() {
        for (int i = best.token() - 1; i >= words.clauseOf(best.token()).first(); i--) {
            String person = words.personAt(i);
            if (words.token(i).isAny(SELF | WordClass.maskOf(WordClass.ME, WordClass.ADDRESS))
                    || (person != null && statement.subjects().contains(person))) {
                return true;
            }
            if (words.token(i).isContent() && !overlap.isHit(i)) {
                break;
            }
        }
        return overlap.subjects.instructsAt(best.token());
    }

    /** Whether a later keyword follows it in the message, at most a word further off than in the statement. */
    private boolean keepsItsPlace(Keyword keyword) {
        return overlap.has(hit -> hit.isOf(keyword)
                && overlap.has(next -> {
                    int gap = next.keyword().position() - keyword.position();
                    return gap > 0 && next.token() > hit.token() && next.token() - hit.token() <= gap + 1;
                }));
    }

    private double otherWords() {
        double others = sum(
                clauses,
                clause -> IntStream.range(clause.first(), clause.end())
                        .filter(overlap::isForeign)
                        .count());
        return others / (others + overlap.hits.size());
    }

    private boolean announcesChange() {
        return words.hasNear(candidate.token(), 1, WordClass.CHANGE)
                && !words.hasNear(candidate.token(), 1, WordClass.STILL);
    }

    private double shareOf(List<Keyword> keywords, Predicate<Keyword> sort) {
        return sum(keywords, keyword -> sort.test(keyword) ? keyword.rarity() : 0) / statement.weight();
    }

    private static double squaredRarity(Keyword keyword) {
        return keyword.rarity() * keyword.rarity();
    }

    private static <T> double sum(Collection<T> items, ToDoubleFunction<T> value) {
        double sum = 0;
        for (T item : items) {
            sum += value.applyAsDouble(item);
        }
        return sum;
    }

    private static double flag(boolean holds) {
        return holds ? 1 : 0;
    }
}
