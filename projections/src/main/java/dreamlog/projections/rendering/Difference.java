package dreamlog.projections.rendering;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A change of a text by the words that differ, after a few that say where: {@code Noor lives in Bristol → Leeds}, or
 * {@code Noor has a cat [− and a Golf]}.
 */
public final class Difference {
    private static final Pattern WORD = Pattern.compile(
            "[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}]|[,;.，；。](?=\\s|$|\\p{IsHan})|(?:[^\\s\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana},;.，；。]|[,;.，；。](?!\\s|$|\\p{IsHan}))+");
    private static final int LEAD = 6;
    /** Two changes with no more words than this between them read better as one. */
    private static final int BETWEEN = 2;

    private static final int MOST_WORDS = 600;

    /** The words from each start up to each end differ. */
    private record Hunk(int oldStart, int oldEnd, int newStart, int newEnd) {}

    private record Words(String text, List<MatchResult> all) {
        static Words of(String text) {
            String bare = text.strip().replaceFirst("(?<![.])[.。]$", "");
            return new Words(bare, WORD.matcher(bare).results().toList());
        }

        String between(int start, int end) {
            return start == end
                    ? ""
                    : text.substring(all.get(start).start(), all.get(end - 1).end());
        }
    }

    private Difference() {}

    /** Safe for a chat. No piece of it is longer than {@code length}. */
    public static String of(String before, String after, int length) {
        Words old = Words.of(before);
        Words fresh = Words.of(after);
        List<Hunk> hunks = hunks(old, fresh);
        int differing =
                hunks.stream().mapToInt(hunk -> hunk.oldEnd() - hunk.oldStart()).sum();
        // Of a text that was written anew, the few words that stayed only chop it up.
        if (hunks.isEmpty() || (hunks.size() > 1 && 2 * differing > old.all().size())) {
            return ChatText.claim(before, length) + " → " + ChatText.claim(after, length);
        }
        List<String> parts = new ArrayList<>();
        int shown = 0;
        for (Hunk hunk : hunks) {
            int from = Math.max(shown, hunk.oldStart() - LEAD);
            // An insertion, and a change at the very start, are placed by the words after them.

            boolean inserts = hunk.oldStart() == hunk.oldEnd();
            int trail = hunks.size() > 1
                    ? 0
                    : Math.min(
                            hunk.oldStart() == 0 ? LEAD : inserts ? BETWEEN : 0,
                            old.all().size() - hunk.oldEnd());
            String rest = trail == 0
                    ? ""
                    : " " + ChatText.of(old.between(hunk.oldEnd(), hunk.oldEnd() + trail), length)
                            + (hunk.oldEnd() + trail < old.all().size() ? "…" : "");
            String gone = ChatText.of(old.between(hunk.oldStart(), hunk.oldEnd()), length);
            String come = ChatText.of(fresh.between(hunk.newStart(), hunk.newEnd()), length);
            String lead = ChatText.of(old.between(from, hunk.oldStart()), length);
            String change = gone.isEmpty() || come.isEmpty()
                    ? (lead + (come.isEmpty() ? " [− " : " [+ ") + gone + come + "]" + rest).strip()
                    : trail > 0
                            ? "[" + gone + " → " + come + "]" + rest
                            : ChatText.of(old.between(from, hunk.oldEnd()), length + lead.length()) + " → " + come;
            parts.add((from > shown ? "…" : "") + change.replaceFirst("^[,;.，；。] ?", ""));
            shown = hunk.oldEnd();
        }
        return String.join("; ", parts);
    }

    /** Only the words that go. Safe for a chat. */
    public static String gone(String before, String after, int length) {
        Words old = Words.of(before);
        return ChatText.of(
                hunks(old, Words.of(after)).stream()
                        .map(hunk -> old.between(hunk.oldStart(), hunk.oldEnd()))
                        .filter(words -> !words.isEmpty())
                        .collect(Collectors.joining(" … ")),
                length);
    }

    /** What lies between the words of a longest common subsequence. */
    private static List<Hunk> hunks(Words old, Words fresh) {
        if (old.all().size() + fresh.all().size() > MOST_WORDS) {
            return List.of(new Hunk(0, old.all().size(), 0, fresh.all().size()));
        }
        List<String> a = old.all().stream().map(MatchResult::group).toList();
        List<String> b = fresh.all().stream().map(MatchResult::group).toList();
        int[][] common = new int[a.size() + 1][b.size() + 1];
        for (int i = a.size() - 1; i >= 0; i--) {
            for (int j = b.size() - 1; j >= 0; j--) {
                common[i][j] = a.get(i).equals(b.get(j))
                        ? common[i + 1][j + 1] + 1
                        : Math.max(common[i + 1][j], common[i][j + 1]);
            }
        }
        List<Hunk> hunks = new ArrayList<>();
        for (int i = 0, j = 0; i < a.size() || j < b.size(); ) {
            if (i < a.size() && j < b.size() && a.get(i).equals(b.get(j))) {
                i++;
                j++;
                continue;
            }
            boolean joins = !hunks.isEmpty()
                    && i - hunks.get(hunks.size() - 1).oldEnd() <= BETWEEN
                    && !a.subList(hunks.get(hunks.size() - 1).oldEnd(), i).contains(".");
            Hunk from = joins ? hunks.remove(hunks.size() - 1) : new Hunk(i, i, j, j);
            if (j == b.size() || (i < a.size() && common[i + 1][j] >= common[i][j + 1])) {
                i++;
            } else {
                j++;
            }
            hunks.add(new Hunk(from.oldStart(), i, from.newStart(), j));
        }
        return hunks;
    }
}
