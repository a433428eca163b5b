package dreamlog.projections.confirmations;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the statements that a text touches, without looking at the others. */
final class StatementIndex {
    private static final int TERM_BITS = 6;

    private static final class Postings {
        int[] entries = new int[2];
        int size;

        void add(int entry) {
            if (size == entries.length) {
                entries = Arrays.copyOf(entries, size * 2);
            }
            entries[size++] = entry;
        }
    }

    private final List<Statement> statements;
    private final long[] rareTerms;
    private final Map<String, Postings> postings = new HashMap<>();

    StatementIndex(List<Statement> statements, Vocabulary vocabulary) {
        this.statements = statements;
        rareTerms = new long[statements.size()];
        for (int s = 0; s < statements.size(); s++) {
            List<Term> terms = statements.get(s).terms();
            for (int t = 0; t < terms.size(); t++) {
                Term term = terms.get(t);
                int entry = s << TERM_BITS | t;
                Term.keysOf(
                        term.token(),
                        term.person(),
                        key -> postings.computeIfAbsent(key, absent -> new Postings())
                                .add(entry));
                rareTerms[s] |= term.rank() != Term.Rank.UNIT && vocabulary.isRare(term.token()) ? 1L << t : 0;
            }
        }
    }

    static Set<String> keysOf(List<Passage> passages) {
        Set<String> keys = new HashSet<>();
        for (Passage passage : passages) {
            for (int i = 0; i < passage.size(); i++) {
                Term.keysOf(passage.token(i), passage.personAt(i), keys::add);
            }
        }
        return keys;
    }

    /** Working space for {@link #search}, one for each thread. */
    long[] scratch() {
        return new long[statements.size()];
    }

    /** The touched statements, in order. Leaves the scratch as it found it. */
    List<Statement> search(Set<String> keys, long[] touched) {
        BitSet seen = new BitSet();
        for (String key : keys) {
            Postings found = postings.get(key);
            for (int i = 0; found != null && i < found.size; i++) {
                int statement = found.entries[i] >>> TERM_BITS;
                touched[statement] |= 1L << (found.entries[i] & ((1 << TERM_BITS) - 1));
                seen.set(statement);
            }
        }
        List<Statement> result = new ArrayList<>();
        for (int s = seen.nextSetBit(0); s >= 0; s = seen.nextSetBit(s + 1)) {
            if (statements.get(s).isTouchedBy(touched[s], rareTerms[s])) {
                result.add(statements.get(s));
            }
            touched[s] = 0;
        }
        return result;
    }

    /** The same for one claim, found by looking at each of its terms. */
    List<Statement> scan(int claim, Set<String> keys) {
        List<Statement> result = new ArrayList<>();
        for (int s = firstOf(claim); s < statements.size() && statements.get(s).claim() == claim; s++) {
            List<Term> terms = statements.get(s).terms();
            long touched = 0;
            for (int t = 0; t < terms.size(); t++) {
                List<String> own = new ArrayList<>();
                Term.keysOf(terms.get(t).token(), terms.get(t).person(), own::add);
                touched |= own.stream().anyMatch(keys::contains) ? 1L << t : 0;
            }
            if (statements.get(s).isTouchedBy(touched, rareTerms[s])) {
                result.add(statements.get(s));
            }
        }
        return result;
    }

    private int firstOf(int claim) {
        int low = 0;
        int high = statements.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (statements.get(middle).claim() < claim) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
