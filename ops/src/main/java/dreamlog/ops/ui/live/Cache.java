package dreamlog.ops.ui.live;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dreamlog.events.TextId;
import dreamlog.events.Texts;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.reading.rules.MentionReading;
import dreamlog.projections.reading.rules.UnsealedInput;
import dreamlog.projections.search.Search;
import dreamlog.projections.settings.Settings;
import dreamlog.replay.explain.Explanation;
import dreamlog.replay.past.Moment;
import dreamlog.replay.past.Past;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What is too slow to redo for each request in a large home. It holds texts, so it lasts only for one epoch. */
public final class Cache {

    private final Set<TextId> searchable = new HashSet<>();
    private @Nullable Search<Map.Entry<TextId, String>> search;
    private @Nullable Moment moment;
    private @Nullable MentionReading reading;

    private volatile Map.@Nullable Entry<Object, Object> kept;

    Cache() {}

    /** What was made last, if it was made for the same key. */
    public <T> T kept(Object key, Class<T> type, Supplier<T> make) {
        Map.Entry<Object, Object> last = kept;
        if (last != null && last.getKey().equals(key)) {
            return type.cast(last.getValue());
        }
        T made = make.get();
        kept = Map.entry(key, made);
        return made;
    }

    /** The texts that the query finds. Only those that are new since the last search are read. */
    public Set<TextId> matching(String query, List<TextId> among, Texts texts, Settings settings) {
        // Its own lock, so that a search never waits for a night to be read.
        synchronized (searchable) {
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
    }
    /** The night that was asked for last is kept. */
    public synchronized Moment moment(int night, Past past) {
        if (moment == null || moment.night().number() != night) {
            reading = null;
            moment = past.moment(night);
        }
        return moment;
    }

    /** The first call for a night reads all of its texts again. */
    public synchronized ArrayNode nearMisses(String ref, int night, Past past, int threads) {
        Moment then = moment(night, past);
        if (reading == null) {
            reading = new MentionReading(new UnsealedInput(then.input(), past.texts(), threads));
        }
        return Explanation.nearMisses(then, past.texts(), ref, reading);
    }
}
