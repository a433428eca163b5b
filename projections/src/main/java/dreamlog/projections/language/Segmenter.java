package dreamlog.projections.language;

import com.ibm.icu.text.BreakIterator;
import com.ibm.icu.util.ULocale;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;

/**
 * Cuts a run of Chinese, Japanese or Thai into words. ICU's dictionary proposes the cuts; the
 * language's lists and the home's own words overrule it, because it knows few names and glues
 * pronouns and negations to their verbs.
 */
final class Segmenter {
    private static final int LONGEST_WORD = 10;
    private static final ThreadLocal<BreakIterator> DICTIONARY =
            ThreadLocal.withInitial(() -> BreakIterator.getWordInstance(ULocale.ROOT));

    private final String run;
    private final Lexicon lexicon;
    private final Set<String> homeWords;
    private final BitSet cuts = new BitSet();

    private Segmenter(String run, Lexicon lexicon, Set<String> homeWords) {
        this.run = run;
        this.lexicon = lexicon;
        this.homeWords = homeWords;
    }

    /** The offsets at which the run's words end. */
    static List<Integer> wordEnds(String run, Lexicon lexicon, Set<String> homeWords) {
        return new Segmenter(run, lexicon, homeWords).wordEnds();
    }

    private List<Integer> wordEnds() {
        BreakIterator dictionary = DICTIONARY.get();
        dictionary.setText(run);
        for (int cut = dictionary.first(); cut != BreakIterator.DONE; cut = dictionary.next()) {
            cuts.set(cut);
        }
        List<Integer> ends = new ArrayList<>();
        for (int start = 0; start < run.length(); ) {
            start = endOfWordAt(start);
            ends.add(start);
        }
        return ends;
    }

    private int endOfWordAt(int start) {
        // A digit after a ten ends that number, whatever word it could open: 十一点 is not 十 + 一点.
        if (start > 0
                && lexicon.isTen(run.substring(start - 1, start))
                && lexicon.isNumber(run.substring(start, start + 1))) {
            return start + 1;
        }
        int proposed = cuts.nextSetBit(start + 1);
        int listed = longestListed(start);
        if (listed >= proposed) {
            // "我家豪" is 我 + 家豪: give way when the last character opens a longer or a home word.
            boolean yields = listed - start == 2
                    && !homeWords.contains(run.substring(start, listed))
                    && (longestListed(start + 1) > listed + 1
                            || isHomeWordAt(start + 1)
                            || (listed > proposed && longestListed(start + 1) > listed && !cuts.get(listed)));
            return yields ? start + 1 : listed;
        }
        for (int inner = start + 1; inner < proposed && inner < start + LONGEST_WORD; inner++) {
            if (isHomeWordAt(inner)) {
                return listed > start && listed <= inner ? listed : inner;
            }
        }
        if (listed == start) {
            return proposed;
        }
        int next = longestListed(listed);
        boolean glued = next >= proposed
                && (lexicon.isGrammatical(run.substring(start, listed))
                        || lexicon.isGrammatical(run.substring(listed, next))
                        || next > proposed);
        boolean counted = next > listed && lexicon.isNumber(run.substring(start, listed));
        return glued || counted || listed - start > 1 ? listed : proposed;
    }

    private boolean isHomeWordAt(int start) {
        int end = longestListed(start);
        return end > start + 1 && homeWords.contains(run.substring(start, end));
    }

    private int longestListed(int start) {
        for (int end = Math.min(run.length(), start + LONGEST_WORD); end > start; end--) {
            String word = run.substring(start, end);
            if (lexicon.hasUnspaced(word) || homeWords.contains(word)) {
                return end;
            }
        }
        return start;
    }
}
