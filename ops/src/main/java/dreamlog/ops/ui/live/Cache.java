package dreamlog.ops.ui.live;

import dreamlog.replay.past.Moment;
import dreamlog.replay.past.Past;
import java.util.NavigableMap;
import java.util.TreeMap;

/** What is too slow to redo for each request in a large home. It holds texts, so it lasts only for one epoch. */
public final class Cache {
    /** The last night, and one that a person is looking back at. */
    private static final int NIGHTS_KEPT = 2;

    private final SearchIndex index = new SearchIndex();
    private final NavigableMap<Integer, AssessedNight> nights = new TreeMap<>();

    Cache() {}

    public SearchIndex index() {
        return index;
    }

    synchronized AssessedNight night(int number, Past past) {
        if (!nights.containsKey(number) && nights.size() == NIGHTS_KEPT) {
            nights.pollFirstEntry();
        }
        return nights.computeIfAbsent(number, key -> new AssessedNight(momentOf(number, past)));
    }

    /** Asked for by its number, even the last night would be folded from the start and not from the checkpoint. */
    private static Moment momentOf(int number, Past past) {
        boolean last = past.one("last").nights().get(0).number() == number;
        Moment moment = past.moment(last ? "last" : Integer.toString(number));
        return moment.night().number() == number ? moment : past.moment(Integer.toString(number));
    }
}
