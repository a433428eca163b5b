package dreamlog.projections.reading.rules;

import dreamlog.projections.language.Range;
import dreamlog.projections.text.Excerpts;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Picks what to quote of a clause: no links, and no more than a given length. */
public final class Quotation {
    private static final int LEAD = 30;

    private Quotation() {}

    /** The pieces between links, in order. Joined by spaces they are at most {@code length} code points. */
    public static List<Range> of(String text, Range clause, int focus, int length) {
        int start = clause.start();
        if (clause.end() - start > length && focus - LEAD > start && focus < clause.end()) {
            int space = text.indexOf(' ', focus - LEAD);
            start = space >= 0 && space < focus ? space + 1 : focus;
        }
        List<Range> pieces = new ArrayList<>();
        int room = length;
        boolean joined = false;
        for (int at = start; at < clause.end() && room > 0; at++) {
            if (Excerpts.space(text.charAt(at))) {
                continue;
            }
            int end = wordEnd(text, at, clause.end());
            int link = linkStart(text, at);
            int stop = link < 0 ? end : Math.max(at, Math.min(link, end));
            String word = Excerpts.first(text.substring(at, stop), room);
            if (!word.isEmpty()) {
                int from = joined ? pieces.remove(pieces.size() - 1).start() : at;
                pieces.add(new Range(from, at + word.length()));
                room -= Excerpts.length(word) + 1;
            }
            joined = link < 0;
            at = end;
        }
        return pieces;
    }

    private static int wordEnd(String text, int from, int limit) {
        int end = from;
        while (end < limit && !Excerpts.space(text.charAt(end))) {
            end++;
        }
        return end;
    }

    /** Where a link starts in the unspaced run around a position, or -1. A clause may begin inside a link. */
    private static int linkStart(String text, int at) {
        int start = at;
        while (start > 0 && !Excerpts.space(text.charAt(start - 1))) {
            start--;
        }
        String run = text.substring(start, wordEnd(text, at, text.length())).toLowerCase(Locale.ROOT);
        int dot = run.indexOf('.');
        int slash = run.indexOf('/', Math.max(dot, 0));
        int mark = Math.max(run.indexOf("://"), run.indexOf("www."));
        if (mark < 0 && dot > 0 && slash > dot + 2 && Character.isLetter(run.charAt(slash - 1))) {
            mark = dot;
        }
        while (mark > 0 && run.charAt(mark - 1) < 0x80) {
            mark--;
        }
        return mark < 0 ? -1 : start + mark;
    }
}
