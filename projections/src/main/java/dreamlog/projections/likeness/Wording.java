package dreamlog.projections.likeness;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.Range;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** One stored text, analysed once for every comparison that it takes part in. Immutable. */
public final class Wording {
    /** All terms in order, glue included. */
    final List<Term> terms;
    /** The first occurrence of each content term, in order. */
    final List<Term> content;

    final int weight;
    final boolean negative;
    /** A bit for each key, so that most absent keys are ruled out without a search. */
    final long signature;

    private final String text;
    private final String[] sortedKeys;
    private final Set<WordRole> roles = EnumSet.noneOf(WordRole.class);

    private Wording(String text, List<Term> terms) {
        List<Term> distinct = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        int total = 0;
        boolean negated = false;
        for (Term term : terms) {
            roles.addAll(term.roles());
            negated |= term.negated();
            if (term.content() && seen.add(term.key())) {
                distinct.add(term);
                total += term.weight();
            }
        }
        this.text = text;
        this.terms = List.copyOf(terms);
        this.content = distinct.size() == terms.size() ? this.terms : List.copyOf(distinct);
        this.weight = total;
        this.negative = negated || roles.contains(WordRole.NOT);
        this.sortedKeys = seen.toArray(new String[0]);
        Arrays.sort(sortedKeys);
        long bits = 0;
        for (String key : sortedKeys) {
            bits |= bitOf(key);
        }
        this.signature = bits;
    }

    public static Wording of(Analyzer analyzer, String text) {
        return new Wording(text, TermReader.read(analyzer, text));
    }

    String text() {
        return text;
    }

    boolean has(String key) {
        return (signature & bitOf(key)) != 0 && Arrays.binarySearch(sortedKeys, key) >= 0;
    }

    static long bitOf(String key) {
        return 1L << ((key.hashCode() * 0x9E3779B1) >>> 26);
    }

    boolean has(WordRole role) {
        return roles.contains(role);
    }

    boolean sameTense(Wording other) {
        return has(WordRole.PAST) == other.has(WordRole.PAST)
                && has(WordRole.FUTURE) == other.has(WordRole.FUTURE)
                && !putsInThePast(other)
                && !other.putsInThePast(this);
    }

    /** "Worked" here and "works" there. */
    boolean putsInThePast(Wording other) {
        return has(WordRole.PAST_FORM)
                && any(
                        content,
                        past -> past.is(WordRole.PAST_FORM)
                                && any(
                                        other.content,
                                        now -> now.is(WordRole.PRESENT_FORM)
                                                && now.key().equals(past.key())));
    }

    List<Term> missingFrom(Wording other) {
        return where(content, term -> !other.has(term.key()));
    }

    int sharedWeight(Wording other) {
        int shared = 0;
        for (Term term : content) {
            shared += other.has(term.key()) ? term.weight() : 0;
        }
        return shared;
    }

    /** How much of this text the other holds, from 0 to 1. */
    double shareIn(Wording other) {
        return weight == 0 ? 0 : sharedWeight(other) / (double) weight;
    }

    Wording without(Predicate<Term> test) {
        return new Wording(text, where(terms, test.negate()));
    }

    /** The text's clauses, each as a wording with the ranges of the whole. */
    List<Wording> clauses() {
        List<Wording> clauses = new ArrayList<>();
        int start = 0;
        for (int i = 1; i <= terms.size(); i++) {
            if (i == terms.size() || terms.get(i).clause() != terms.get(start).clause()) {
                clauses.add(new Wording(text, terms.subList(start, i)));
                start = i;
            }
        }
        return clauses;
    }

    static List<Term> where(List<Term> terms, Predicate<Term> test) {
        List<Term> kept = new ArrayList<>();
        for (Term term : terms) {
            if (test.test(term)) {
                kept.add(term);
            }
        }
        return kept;
    }

    static boolean any(List<Term> terms, Predicate<Term> test) {
        for (Term term : terms) {
            if (test.test(term)) {
                return true;
            }
        }
        return false;
    }

    /** Where the terms are; those that touch, as the characters of a word do, give one range. */
    static List<Range> ranges(List<Term> terms) {
        List<Range> ranges = new ArrayList<>();
        for (Term term : terms) {
            Range range = term.range();
            if (!ranges.isEmpty() && ranges.get(ranges.size() - 1).end() >= range.start()) {
                Range last = ranges.remove(ranges.size() - 1);
                range = new Range(Math.min(last.start(), range.start()), Math.max(last.end(), range.end()));
            }
            ranges.add(range);
        }
        return List.copyOf(ranges);
    }
}
