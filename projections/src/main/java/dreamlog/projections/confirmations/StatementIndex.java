package dreamlog.projections.confirmations;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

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
    private final int[] sizes;
    private final Map<String, Postings> postings = new HashMap<>();

    StatementIndex(List<Statement> statements) {
        this.statements = statements;
        rareKeywords = new long[statements.size()];
        sizes = statements.stream()
                .mapToInt(statement -> statement.keywords().size())
                .toArray();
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
                rareKeywords[s] |= keyword.indexed() ? 1L << t : 0;
            }
        }
    }

    boolean isEmpty() {
        return statements.isEmpty();
    }

    /** Working space for {@link #search}, one for each thread. */
    long[] scratch() {
        return new long[statements.size()];
    }

    /** The statements of which it has a rare keyword or three quarters, in order. Leaves the scratch as it found it. */
    List<Statement> search(ParsedUtterance said, long[] touched) {
        BitSet seen = new BitSet();
        for (String key : said.keys()) {
            Postings found = postings.get(key);
            for (int i = 0; found != null && i < found.size; i++) {
                int statement = found.entries[i] >>> KEYWORD_BITS;
                touched[statement] |= 1L << (found.entries[i] & ((1 << KEYWORD_BITS) - 1));
                seen.set(statement);
            }
        }
        List<Statement> result = new ArrayList<>();
        for (int s = seen.nextSetBit(0); s >= 0; s = seen.nextSetBit(s + 1)) {
            if ((touched[s] & rareKeywords[s]) != 0 || Long.bitCount(touched[s]) * 4 >= sizes[s] * 3) {
                result.add(statements.get(s));
            }
            touched[s] = 0;
        }
        return result;
    }
}
