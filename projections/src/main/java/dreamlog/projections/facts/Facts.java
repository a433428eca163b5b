package dreamlog.projections.facts;

import dreamlog.events.Event;
import dreamlog.events.FactEvent.FactConfirmed;
import dreamlog.events.FactEvent.FactCountersChanged;
import dreamlog.events.FactEvent.FactEnded;
import dreamlog.events.FactEvent.FactMerged;
import dreamlog.events.FactEvent.FactVersionRecorded;
import dreamlog.events.FactEvent.StoreRead;
import dreamlog.events.LogEvent.Purged;
import dreamlog.events.Recorded;
import dreamlog.projections.fold.Stored;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Every fact that any store ever showed us, and the stores themselves. */
@Stored
public final class Facts {
    private static final String LETTER = "L";

    private final Map<Long, Fact> byId = new LinkedHashMap<>();
    private final Map<String, StoreRead> stores = new LinkedHashMap<>();

    /** The ids in use that look like our own. A store may have such ids too. */
    private final Set<String> lettered = new LinkedHashSet<>();

    private int own;

    public void apply(Recorded recorded) {
        Event event = recorded.event();
        if (event instanceof StoreRead read) {
            stores.put(read.store(), read);
        } else if (event instanceof FactVersionRecorded version) {
            Fact known = byId.get(version.fact());
            Fact fact = known == null ? Fact.first(version) : known.with(version);
            byId.put(fact.id(), fact);
            if (known == null && fact.ref().startsWith(LETTER)) {
                lettered.add(fact.ref());
                own += fact.own() ? 1 : 0;
            }
        } else if (event instanceof FactCountersChanged changed) {
            change(changed.fact(), fact -> fact.with(changed));
        } else if (event instanceof FactConfirmed confirmed) {
            change(confirmed.fact(), fact -> fact.with(confirmed));
        } else if (event instanceof FactMerged merged) {
            change(merged.fact(), fact -> fact.closed(Fact.Status.MERGED, merged.at(), merged));
        } else if (event instanceof FactEnded ended) {
            change(ended.fact(), fact -> fact.closed(Fact.Status.ENDED, ended.at(), null));
        } else if (event instanceof Purged purged) {
            purged.facts().forEach(id -> change(id, fact -> fact.closed(Fact.Status.FORGOTTEN, purged.at(), null)));
        }
    }

    private void change(long id, UnaryOperator<Fact> change) {
        byId.computeIfPresent(id, (key, fact) -> change.apply(fact));
    }

    /** In the order in which they reached the log. */
    public Collection<Fact> all() {
        return Collections.unmodifiableCollection(byId.values());
    }

    public List<Fact> live() {
        return byId.values().stream()
                .filter(fact -> fact.status() == Fact.Status.LIVE)
                .toList();
    }

    public Optional<Fact> withId(long id) {
        return Optional.ofNullable(byId.get(id));
    }

    /** The newest fact with the id that a person typed, such as {@code 41}, {@code #41} or {@code store#41}. */
    public Optional<Fact> withRef(String typed) {
        String ref = typed.strip().replaceFirst("^#", "");
        return byId.values().stream().filter(fact -> fact.ref().equals(ref)).reduce((older, newer) -> newer);
    }

    /** The id for the next fact of our own, which no fact has had. */
    public String nextOwnRef() {
        int number = own + 1;
        while (lettered.contains(LETTER + number)) {
            number++;
        }
        return LETTER + number;
    }

    public Optional<StoreRead> store(String name) {
        return Optional.ofNullable(stores.get(name));
    }

    public Collection<StoreRead> stores() {
        return Collections.unmodifiableCollection(stores.values());
    }
}
