package dreamlog.projections.likeness;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** For each content key, the indexes of the texts that hold it, in rising order. */
final class Postings {
    private static final int[] NONE = new int[0];

    private final Map<String, int[]> byKey = new HashMap<>();

    Postings(List<Wording> texts) {
        // While a list grows, its first cell holds its length.
        for (int i = 0; i < texts.size(); i++) {
            for (Term term : texts.get(i).content) {
                int[] list = byKey.get(term.key());
                if (list == null || list[0] + 1 == list.length) {
                    list = list == null ? new int[4] : Arrays.copyOf(list, list.length * 2);
                    byKey.put(term.key(), list);
                }
                list[0]++;
                list[list[0]] = i;
            }
        }
        byKey.replaceAll((key, list) -> Arrays.copyOfRange(list, 1, list[0] + 1));
    }

    int[] of(Term term) {
        return byKey.getOrDefault(term.key(), NONE);
    }
}
