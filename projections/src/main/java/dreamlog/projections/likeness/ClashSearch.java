package dreamlog.projections.likeness;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds stored facts that cannot both hold. Only facts with the same <i>frame</i> are compared: what
 * is left of a fact without its negation and its values.
 */
public final class ClashSearch {
    /** More facts than this in one frame are a series, such as readings or invoices, not an update. */
    private static final int MAX_FRAME_SIZE = 6;

    /** Indexes into the list searched, with {@code a < b}. */
    public record Match(int a, int b, Clash clash) {}

    private ClashSearch() {}

    /** The clashing pairs, ordered by index. */
    public static List<Match> find(List<Wording> facts) {
        Map<String, List<Integer>> byFrame = new HashMap<>();
        for (int i = 0; i < facts.size(); i++) {
            byFrame.computeIfAbsent(frame(facts.get(i)), key -> new ArrayList<>(1))
                    .add(i);
        }
        byFrame.remove("");
        List<Match> pairs = new ArrayList<>();
        for (List<Integer> alike : byFrame.values()) {
            for (int i = 0; alike.size() <= MAX_FRAME_SIZE && i < alike.size(); i++) {
                int a = alike.get(i);
                for (int b : alike.subList(i + 1, alike.size())) {
                    ClashRule.between(facts.get(a), facts.get(b))
                            .filter(clash -> exclusive(facts.get(a), facts.get(b), clash))
                            .ifPresent(clash -> pairs.add(new Match(a, b, clash)));
                }
            }
        }
        pairs.sort(Comparator.comparingInt(Match::a).thenComparingInt(Match::b));
        return List.copyOf(pairs);
    }

    /** "Room 21 seats 8" and "room 14 seats 20" are two things, and the past has room for both. */
    private static boolean exclusive(Wording a, Wording b, Clash clash) {
        return !a.has(WordRole.PAST)
                && (clash.kind() != Clash.Kind.NUMBER
                        || clash.inA().size() == 1
                        || clash.inB().size() == 1
                        || clash.inA().get(clash.inA().size() - 1).start()
                                        - clash.inA().get(0).end()
                                <= 1)
                && a.has(WordRole.KIN) == b.has(WordRole.KIN);
    }

    private static String frame(Wording fact) {
        List<String> keys = new ArrayList<>();
        boolean inValue = false;
        for (Term term : fact.content) {
            inValue &= term.kind() == Term.Kind.NAME || term.kind() == Term.Kind.HAN;
            if (!inValue && !term.number()) {
                keys.add(term.is(WordRole.SINGLE) ? term.group() : term.key());
            }
            // With nothing before it, the attribute is followed by its subject: "Адрес Оли".
            inValue |= term.is(WordRole.ATTRIBUTE) && keys.size() > 1;
        }
        keys.sort(Comparator.naturalOrder());
        return keys.size() < 2 ? "" : String.join(" ", keys);
    }
}
