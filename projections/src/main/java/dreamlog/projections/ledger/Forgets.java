package dreamlog.projections.ledger;

import dreamlog.events.Chat;
import dreamlog.events.Event;
import dreamlog.events.FactEvent.FactVersionRecorded;
import dreamlog.events.LogEvent.ForgetFinished;
import dreamlog.events.LogEvent.Purged;
import dreamlog.events.PersonEvent.ForgetRequested;
import dreamlog.events.Recorded;
import dreamlog.events.TextId;
import dreamlog.projections.fold.Stored;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;

/** What has been forgotten, so that it stays out, and which forgets are still under way. */
@Stored
public final class Forgets {
    /** Barred in place of a text when {@code state.db} could not be searched: no older message of it may be copied. */
    public static final String EVERY_UNCOPIED = "*";

    private List<TextId> lastUnrequested = List.of();
    private Instant heardUntil = Instant.EPOCH;
    private final Map<String, Bar> barred = new HashMap<>();
    private final Map<String, Instant> chats = new HashMap<>();
    private final Set<String> refs = new HashSet<>();
    private final NavigableMap<Long, ForgetRequested> unfinished = new TreeMap<>();
    private final Map<Long, Purged> purgedOfUnfinished = new HashMap<>();

    /**
     * Which purge barred a text, and up to which time messages that hold it stay out.
     *
     * @param saidAgain whether a person has since stated it afresh, so that stores and memory may hold it again
     */
    public record Bar(long purge, Instant at, Instant heardUntil, boolean saidAgain) {
        /** Whether a message was said before the forget. That could search Hermes's chats, but no export that came later. */
        public boolean follows(Chat chat, Instant said) {
            return !said.isAfter(heardUntil) || (chat.imported() && !said.isAfter(at));
        }
    }

    void apply(Recorded recorded) {
        Event event = recorded.event();
        if (event instanceof ForgetRequested requested) {
            unfinished.put(recorded.seq(), requested);
        } else if (event instanceof Purged purged) {
            Bar bar = new Bar(
                    recorded.seq(),
                    purged.at(),
                    purged.heardUntil() == null ? Instant.EPOCH : purged.heardUntil(),
                    false);
            heardUntil = Collections.max(List.of(heardUntil, bar.heardUntil()));
            lastUnrequested = purged.request() == 0 ? purged.texts() : lastUnrequested;
            purged.barred().forEach(fingerprint -> barred.put(fingerprint, bar));
            refs.addAll(purged.refs());
            if (purged.chat() != null) {
                chats.merge(purged.chat(), bar.heardUntil(), BinaryOperator.maxBy(Comparator.naturalOrder()));
            }
            if (unfinished.containsKey(purged.request())) {
                purgedOfUnfinished.put(purged.request(), purged);
            }
        } else if (event instanceof FactVersionRecorded version && version.text() != null) {
            barred.computeIfPresent(
                    version.fingerprint(), (text, bar) -> new Bar(bar.purge(), bar.at(), bar.heardUntil(), true));
        } else if (event instanceof ForgetFinished finished) {
            unfinished.remove(finished.request());
            purgedOfUnfinished.remove(finished.request());
        }
    }

    /** The time of the newest message that any forget took. */
    public Instant heardUntil() {
        return heardUntil;
    }

    /** The texts of the last purge of messages that Hermes had deleted. */
    public List<TextId> lastUnrequested() {
        return lastUnrequested;
    }

    public boolean barsAnything() {
        return !barred.isEmpty();
    }

    public Optional<Bar> bar(String fingerprint) {
        return Optional.ofNullable(barred.get(fingerprint));
    }

    /** Whether the message was said in a chat before that chat was forgotten. */
    public boolean withdraws(Chat chat, Instant at) {
        Instant until = chat.id() == null ? null : chats.get(chat.id());
        return until != null && !at.isAfter(until);
    }

    /** Whether a store's row, named with its generation, has been dealt with. */
    public boolean covers(String lastingRef) {
        return refs.contains(lastingRef);
    }

    /** By the sequence number of the request. */
    public NavigableMap<Long, ForgetRequested> unfinished() {
        return new TreeMap<>(unfinished);
    }

    public Optional<Purged> purgeOf(long unfinishedRequest) {
        return Optional.ofNullable(purgedOfUnfinished.get(unfinishedRequest));
    }
}
