package dreamlog.projections.likeness;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.Range;
import dreamlog.projections.likeness.Content.Load;
import dreamlog.projections.likeness.Content.Word;
import dreamlog.projections.text.Claims;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An entry and its new text, held against the words that are said to change it. An empty new text removes it. */
public final class Revision {
    /** A model may join its new words up with a couple of its own. */
    private static final int OWN_WORDS = 2;

    private static final Pattern PIECE =
            Pattern.compile("(?U)\\p{IsHan}|[\\w&&[^\\p{IsHan}]]++|\\s++|.", Pattern.DOTALL);

    private final Analyzer analyzer;
    private final Content old;
    private final Content now;
    private final Content said;

    public Revision(Analyzer analyzer, String old, String now, String said) {
        this.analyzer = analyzer.preferring(analyzer.languageOf(old));
        this.old = new Content(this.analyzer, old);
        this.now = new Content(this.analyzer, now);
        this.said = new Content(this.analyzer, said);
    }

    public String text() {
        return now.text;
    }

    private Revision to(String text) {
        return new Revision(analyzer, old.text, text, said.text);
    }

    /**
     * A model may give the new text of one claim alone, or no text where one claim has ended. The rest of the entry then stays.
     * Without its first claim it might make no sense, so that one is never taken out here.
     */
    public Revision mended() {
        List<Claims.Claim> claims = Claims.of(old.text);
        if (claims.size() < 2 || Claims.of(now.text).size() > 1 || losesNothingElse()) {
            return this;
        }
        Claims.Claim meant = Collections.max(
                claims,
                Comparator.comparingInt(claim -> 2 * Subjecthood.shared(analyzer, claim.of(old.text), now.text)
                        + Subjecthood.shared(analyzer, claim.of(old.text), said.text)));
        String words = meant.of(old.text);
        boolean fits = now.text.isEmpty()
                ? !meant.equals(claims.get(0))
                        && claims.stream()
                                .allMatch(claim -> claim.equals(meant)
                                        != new Content(analyzer, claim.of(old.text))
                                                .words.stream().noneMatch(this::spokenOf))
                : Subjecthood.shared(analyzer, words, now.text + "\n" + said.text) > 0
                        && now.words.stream().anyMatch(word -> !old.has(word));
        return fits
                ? to(Claims.edited(old.text, meant, now.text.isEmpty() ? null : now.text)
                        .strip())
                : this;
    }

    private boolean spokenOf(Word word) {
        return word.carries() && said.has(word);
    }

    /** Whether all that goes was spoken of. Where no word was, as in "I'm vegan now", one clause may go on the model's word. */
    public boolean losesNothingElse() {
        List<List<Word>> changed = old.clauses().stream().filter(this::changes).toList();
        long unspoken = changed.stream()
                .filter(clause -> clause.stream().noneMatch(said::has)
                        && replacementOf(clause).stream().noneMatch(word -> !old.has(word) && said.has(word)))
                .count();
        return (unspoken == 0 || changed.size() == 1)
                && changed.stream().allMatch(this::changesOneThing)
                && lostCodes()
                        .map(code -> Claims.around(old.text, code.start(), code.end()))
                        .allMatch(claim -> changed.stream()
                                .map(Revision::rangeOf)
                                .anyMatch(clause -> clause.start() < claim.end() && claim.start() < clause.end()));
    }

    private Stream<Range> lostCodes() {
        return old.codes.stream()
                .filter(code -> !now.spells(code))
                .map(code -> new Range(old.text.indexOf(code), old.text.indexOf(code) + code.length()));
    }

    /** A word that is spoken of may still stand elsewhere in the entry, so it is missed where it stood. */
    private boolean changes(List<Word> clause) {
        Range range = rangeOf(clause);
        return !now.keeps(clause)
                || lostCodes().anyMatch(code -> code.start() < range.end() && range.start() < code.end())
                || clause.stream().anyMatch(word -> now.turns(word, old.occurrences(word)))
                || (!now.text.contains(textOf(clause))
                        && clause.stream()
                                .anyMatch(word -> word.carries()
                                        && now.occurrences(word).count()
                                                < old.occurrences(word).count()));
    }

    private String textOf(List<Word> clause) {
        return old.text.substring(
                clause.get(0).range().start(),
                clause.get(clause.size() - 1).range().end());
    }

    /** The new clause that has the most of its words, leaving aside those that were there before. */
    private List<Word> replacementOf(List<Word> clause) {
        return now.clauses().stream()
                .filter(other -> other.stream().anyMatch(word -> !old.has(word))
                        && other.stream().anyMatch(word -> clause.stream().anyMatch(word::matches)))
                .max(Comparator.comparingLong(other -> other.stream()
                        .filter(word -> clause.stream().anyMatch(word::matches))
                        .count()))
                .orElse(List.of());
    }

    /** "At Siemens in Leeds" is two things. A clause may lose one that nobody named, or one for each that takes its place. */
    private boolean changesOneThing(List<Word> clause) {
        List<List<Word>> lost = runs(clause, word -> word.carries() && !now.has(word));
        long named =
                lost.stream().filter(run -> run.stream().anyMatch(said::has)).count();
        List<Word> instead = replacementOf(clause);
        boolean stays = clause.stream().anyMatch(word -> word.carries() && now.has(word)) || !instead.isEmpty();
        return stays
                ? lost.size()
                        <= Math.max(
                                Math.max(1, named),
                                runs(instead, word -> !old.has(word)).size())
                : lost.size() - named <= 1;
    }

    private static List<List<Word>> runs(List<Word> clause, Predicate<Word> chosen) {
        List<List<Word>> runs = new ArrayList<>();
        Word previous = null;
        for (Word word : clause) {
            boolean taken = chosen.test(word);
            if (taken && (previous == null || previous.phrase() != word.phrase())) {
                runs.add(new ArrayList<>());
            }
            if (taken) {
                runs.get(runs.size() - 1).add(word);
            }
            previous = taken ? word : word.carries() ? null : previous;
        }
        return runs;
    }

    /** Whether each name and number that comes, and nearly each other word, is from the cited words. */
    public boolean addsNothingElse() {
        List<Word> added = now.words.stream()
                .filter(word -> word.carries() && !old.has(word) && !said.has(word))
                .toList();
        return added.size() <= OWN_WORDS && added.stream().noneMatch(word -> word.load() == Load.EXACT);
    }

    /** Whether it takes away the opening that the rest goes on from, as "Training for a race" is to "Tracks in Strava". */
    public boolean leavesAFragment() {
        List<Claims.Claim> claims = Claims.of(old.text);
        if (now.text.isEmpty() || claims.size() < 2) {
            return false;
        }
        Content opening = new Content(analyzer, claims.get(0).of(old.text));
        boolean labelled = now.text.matches("(?s)[^.,;\\n]{1,30}[:：].*");
        return !labelled
                && opening.words.stream().limit(1).noneMatch(now::has)
                && claims.stream()
                        .skip(1)
                        .anyMatch(claim -> now.text
                                .toLowerCase(Locale.ROOT)
                                .startsWith(claim.of(old.text)
                                        .toLowerCase(Locale.ROOT)
                                        .replaceFirst("[.。]$", "")));
    }

    /** Whether the cited words have any of those that tell what the entry is about: its headings, or else its opening. */
    public boolean namesItsSubject(String under) {
        String opening = under.isEmpty() ? Claims.of(old.text).get(0).of(old.text) : under;
        return new Content(analyzer, opening).words.stream().anyMatch(this::spokenOf);
    }

    /** The clauses of the new text that the old one lacks. */
    public String news() {
        return Claims.of(now.text).stream()
                .map(claim -> claim.of(now.text))
                .filter(claim -> !old.text.contains(claim.replaceFirst("[.。]$", "")))
                .collect(Collectors.joining("\n"));
    }

    /** The first clause of the old text that changes; failing that, the one that was spoken of. */
    public Range firstChange() {
        return old.clauses().stream()
                .filter(this::changes)
                .findFirst()
                .map(Revision::rangeOf)
                .orElseGet(this::spokenOf);
    }

    /** The clause of the old text that has the most of the cited words. */
    public Range spokenOf() {
        return old.clauses().stream()
                .max(Comparator.comparingLong(
                        clause -> clause.stream().filter(this::spokenOf).count()))
                .map(Revision::rangeOf)
                .orElse(new Range(0, old.text.length()));
    }

    private static Range rangeOf(List<Word> clause) {
        return new Range(
                clause.get(0).range().start(),
                clause.get(clause.size() - 1).range().end());
    }

    /** Two new texts of one entry as one, if they change different words of it. Else the later, which may have been meant to hold both. */
    public static String merged(String old, String earlier, String later) {
        List<String> base = pieces(old);
        List<Hunk> ours = hunks(base, pieces(later));
        List<Hunk> all = new ArrayList<>(ours);
        hunks(base, pieces(earlier)).stream()
                .filter(one -> ours.stream().noneMatch(other -> one.start <= other.end && other.start <= one.end))
                .forEach(all::add);
        all.sort(Comparator.comparingInt(hunk -> -hunk.start));
        List<String> result = new ArrayList<>(base);
        for (Hunk hunk : all) {
            result.subList(hunk.start, hunk.end).clear();
            result.addAll(hunk.start, hunk.instead);
        }
        return String.join("", result).strip();
    }

    private record Hunk(int start, int end, List<String> instead) {}

    private static List<String> pieces(String text) {
        return PIECE.matcher(text).results().map(MatchResult::group).toList();
    }

    /** By their longest common subsequence. Differences that only a blank or a mark keeps apart are one. */
    private static List<Hunk> hunks(List<String> from, List<String> to) {
        int[][] common = new int[from.size() + 1][to.size() + 1];
        for (int i = from.size() - 1; i >= 0; i--) {
            for (int j = to.size() - 1; j >= 0; j--) {
                common[i][j] = from.get(i).equals(to.get(j))
                        ? common[i + 1][j + 1] + 1
                        : Math.max(common[i + 1][j], common[i][j + 1]);
            }
        }
        List<Hunk> hunks = new ArrayList<>();
        int start = 0;
        int startTo = 0;
        for (int i = 0, j = 0; i <= from.size() && j <= to.size(); ) {
            boolean ends = i == from.size() && j == to.size();
            boolean same = i < from.size() && j < to.size() && from.get(i).equals(to.get(j));
            if (ends
                    || (same
                            && ((start == i && startTo == j)
                                    || Character.isLetterOrDigit(from.get(i).codePointAt(0))))) {
                int rest = 0;
                while (rest < Math.min(i - start, j - startTo)
                        && from.get(i - 1 - rest).equals(to.get(j - 1 - rest))) {
                    rest++;
                }
                if (start < i - rest || startTo < j - rest) {
                    hunks.add(new Hunk(start, i - rest, to.subList(startTo, j - rest)));
                }
                start = i + 1;
                startTo = j + 1;
            }
            if (same || ends) {
                i++;
                j++;
            } else if (j == to.size() || (i < from.size() && common[i + 1][j] >= common[i][j + 1])) {
                i++;
            } else {
                j++;
            }
        }
        return hunks;
    }
}
