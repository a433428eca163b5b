package dreamlog.projections.likeness;

import dreamlog.projections.likeness.Term.Kind;
import java.util.List;
import java.util.Set;

/** Gives "19:30", "7.30 pm" and "half past seven in the evening" the same terms. */
final class ClockTimes {
    static final String HALF_OF_DAY = "half of the day";
    /** Far enough for "seven in the evening". */
    private static final int REACH = 3;

    private ClockTimes() {}

    /** The key of a time on the twelve-hour clock; it equals that of the number 7.3 for 7:30. */
    static String key(int hour, int minute) {
        String hours = Integer.toString(hour > 12 ? hour - 12 : hour);
        return minute == 0
                ? hours
                : hours + (minute < 10 ? ".0" + minute : "." + (minute % 10 == 0 ? minute / 10 : minute));
    }

    static void unify(List<Term> terms) {
        for (int i = 0; i < terms.size(); i++) {
            Term term = terms.get(i);
            int at = term.is(WordRole.HALF) || term.is(WordRole.AM) || term.is(WordRole.PM) ? hourNear(terms, i) : -1;
            if (at < 0) {
                continue;
            }
            if (term.is(WordRole.HALF)) {
                Term hour = terms.get(at);
                terms.set(at, changed(hour, hour.key() + ".3", Kind.NUMBER, hour.group()));
            } else {
                terms.set(i, changed(term, term.is(WordRole.AM) ? "am" : "pm", Kind.WORD, HALF_OF_DAY));
            }
        }
    }

    private static int hourNear(List<Term> terms, int from) {
        for (int step : new int[] {1, -1}) {
            for (int i = from + step; i >= 0 && i < terms.size() && Math.abs(i - from) <= REACH; i += step) {
                if (terms.get(i).number() && terms.get(i).group().equals(TermReader.PLAIN_NUMBER)) {
                    return i;
                }
                if (terms.get(i).content()) {
                    break;
                }
            }
        }
        return -1;
    }

    private static Term changed(Term term, String key, Kind kind, String group) {
        return new Term(key, kind, Set.of(), group, term.range(), term.clause(), term.negated());
    }
}
