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
    private static final int KEYWORD_BITS = 6;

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
    private final long[] rareKeywords;
    private final Map<String, Postings> postings = new HashMap<>();

    StatementIndex(List<Statement> statements, Vocabulary vocabulary) {
        this.statements = statements;
        rareKeywords = new long[statements.size()];
        for (int s = 0; s < statements.size(); s++) {
            List<Keyword> keywords = statements.get(s).keywords();
            for (int t = 0; t < keywords.size(); t++) {
                Keyword keyword = keywords.get(t);
                int entry = s << KEYWORD_BITS | t;
                Keyword.keysOf(
                        keyword.token(),
                        keyword.person(),
                        key -> postings.computeIfAbsent(key, absent -> new Postings())
                                .add(entry));
                rareKeywords[s] |=
                        keyword.rank() != Keyword.Rank.UNIT && vocabulary.isRare(keyword.token()) ? 1L << t : 0;
            }
        }
    }

    static Set<String> keysOf(List<Passage> passages) {
        Set<String> keys = new HashSet<>();
        for (Passage passage : passages) {
            for (int i = 0; i < passage.size(); i++) {
                Keyword.keysOf(passage.token(i), passage.personAt(i), keys::add);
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
                int statement = found.entries[i] >>> KEYWORD_BITS;
                touched[statement] |= 1L << (found.entries[i] & ((1 << KEYWORD_BITS) - 1));
                seen.set(statement);
            }
        }
        List<Statement> result = new ArrayList<>();
        for (int s = seen.nextSetBit(0); s >= 0; s = seen.nextSetBit(s + 1)) {
            if (statements.get(s).isTouchedBy(touched[s], rareKeywords[s])) {
                result.add(statements.get(s));
            }
            touched[s] = 0;
        }
        return result;
    }

    /** The same for one claim, found by looking at each of its keywords. */
    List<Statement> scan(int claim, Set<String> keys) {
        List<Statement> result = new ArrayList<>();
        for (int s = firstOf(claim); s < statements.size() && statements.get(s).claim() == claim; s++) {
            List<Keyword> keywords = statements.get(s).keywords();
            long touched = 0;
            for (int t = 0; t < keywords.size(); t++) {
                List<String> own = new ArrayList<>();
                Keyword.keysOf(keywords.get(t).token(), keywords.get(t).person(), own::add);
                touched |= own.stream().anyMatch(keys::contains) ? 1L << t : 0;
            }
            if (statements.get(s).isTouchedBy(touched, rareKeywords[s])) {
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
