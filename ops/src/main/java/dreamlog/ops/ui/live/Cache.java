package dreamlog.ops.ui.live;

import dreamlog.events.TextId;
import dreamlog.events.Texts;
import dreamlog.pipeline.home.Context;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.search.Search;
import dreamlog.projections.settings.Settings;
import dreamlog.replay.past.Moment;
import dreamlog.replay.past.Past;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What is too slow to redo for each request in a large home. It holds texts, so it lasts only for one epoch. */
public final class Cache {
    /** The last night, and one that a person is looking back at. */
    private static final int NIGHTS_KEPT = 2;

    private final Set<TextId> searchable = new HashSet<>();
    private @Nullable Search<Map.Entry<TextId, String>> search;
    private final NavigableMap<Integer, AssessedNight> nights = new TreeMap<>();

    private @Nullable Doubts doubts;

    Cache() {}

    synchronized Doubts doubts(long revision, Context context) {
        if (doubts == null || doubts.revision() < revision) {
            doubts = Doubts.read(revision, context);
        }
        return doubts;
    }

    /** The texts that the query finds. Only those that are new since the last search are read. */
    public synchronized Set<TextId> matching(String query, List<TextId> among, Texts texts, Settings settings) {
        if (search == null) {
            search = new Search<>(new Analyzer(settings.words()), List.of(), Map.Entry::getValue);
        }
        List<TextId> unknown = among.stream().filter(searchable::add).toList();
        texts.expect(unknown);
        for (TextId text : unknown) {
            search.add(Map.entry(text, texts.find(text).orElse("")));
        }
        return search.matching(query).stream().map(Map.Entry::getKey).collect(Collectors.toSet());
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
