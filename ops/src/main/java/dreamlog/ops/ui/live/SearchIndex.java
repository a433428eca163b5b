package dreamlog.ops.ui.live;

import dreamlog.events.TextId;
import dreamlog.events.Texts;
import dreamlog.projections.ledger.Fact;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** The facts' texts without case, width or accents. It is in memory only, and decides what matches, never what is shown. */
public final class SearchIndex {
    private static final Pattern ACCENTS = Pattern.compile("[\\u0300-\\u036f]");

    private final Map<TextId, String> folded = new HashMap<>();

    SearchIndex() {}

    /** The facts that hold every word of the query, or have it as their id. */
    public synchronized List<Fact> matching(String query, List<Fact> facts, Texts texts) {
        List<TextId> unknown = facts.stream()
                .map(Fact::text)
                .filter(text -> !folded.containsKey(text))
                .toList();
        texts.expect(unknown);
        unknown.forEach(text -> folded.put(text, fold(texts.find(text).orElse(""))));
        String ref = query.strip().replaceFirst("^#", "");
        List<String> words = List.of(fold(query).strip().split("\\s+"));
        return facts.stream()
                .filter(fact -> fact.ref().equals(ref)
                        || words.stream().allMatch(folded.getOrDefault(fact.text(), "")::contains))
                .toList();
    }

    private static String fold(String text) {
        return ACCENTS.matcher(Normalizer.normalize(text, Normalizer.Form.NFKD))
                .replaceAll("")
                .toLowerCase(Locale.ROOT);
    }
}
