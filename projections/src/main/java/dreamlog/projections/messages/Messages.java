package dreamlog.projections.messages;

import dreamlog.events.Event;
import dreamlog.events.Finding.Mention;
import dreamlog.events.LogEvent.Purged;
import dreamlog.events.Recorded;
import dreamlog.events.SessionEvent.MessageMoved;
import dreamlog.events.SessionEvent.MessageReceived;
import dreamlog.events.SessionEvent.MessageWithdrawn;
import dreamlog.events.SessionEvent.MessagesMissed;
import dreamlog.events.SessionEvent.SessionsRead;
import dreamlog.events.SessionEvent.SpeakerNamed;
import dreamlog.events.SessionEvent.Speech;
import dreamlog.events.TextId;
import dreamlog.projections.fold.Stored;
import dreamlog.projections.settings.ChatTrust;
import dreamlog.projections.settings.Settings;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The messages since a floor in time. Older ones are let go, so that memory follows the window and not the home's age. */
@Stored
public final class Messages {
    private final NavigableMap<Long, Message> byId = new TreeMap<>();
    private final Map<String, Long> byDigest = new HashMap<>();
    private final Map<String, TextId> speakers = new HashMap<>();
    private final Map<Long, Instant> missedSince = new HashMap<>();
    private Instant floor = Instant.EPOCH;
    private @Nullable SessionsRead cursor;
    private int newestGeneration;
    private long newestRow;

    public void apply(Recorded recorded) {
        Event event = recorded.event();
        if (event instanceof MessageReceived received && received.chat().imported()) {
            // Only their import reads them, from the log. Years of them would weigh on every command.
            return;
        }
        if (event instanceof MessageReceived received) {
            noteRow(received.generation(), received.row());
        }
        if (event instanceof MessageReceived received && !received.at().isBefore(floor)) {
            Long replaced = byDigest.put(received.digest(), recorded.seq());
            if (replaced != null) {
                byId.remove(replaced);
            }
            byId.put(
                    recorded.seq(),
                    new Message(recorded.seq(), received, received.generation(), received.row(), false, null));
        } else if (event instanceof MessageMoved moved) {
            noteRow(moved.generation(), moved.row());
            missedSince.remove(moved.message());
            change(
                    moved.message(),
                    old -> new Message(
                            old.id(), old.received(), moved.generation(), moved.row(), false, old.erasure()));
        } else if (event instanceof MessageWithdrawn withdrawn) {
            change(withdrawn.message(), Messages::withdrawn);
        } else if (event instanceof MessagesMissed missed) {
            missed.messages().forEach(message -> missedSince.putIfAbsent(message, missed.at()));
        } else if (event instanceof SpeakerNamed named) {
            speakers.put(named.digest(), named.name());
        } else if (event instanceof SessionsRead read) {
            if (cursor != null && cursor.generation() != read.generation()) {
                // Another file's missing rows say nothing about what Hermes keeps.
                missedSince.clear();
            }
            cursor = read;
        } else if (event instanceof Purged purged) {
            purge(recorded.seq(), purged);
        }
    }

    private void noteRow(int generation, long row) {
        newestRow = generation == newestGeneration ? Math.max(newestRow, row) : row;
        newestGeneration = generation;
    }

    private void purge(long seq, Purged purged) {
        Set<TextId> gone = new HashSet<>(purged.texts());
        Map<Long, List<Mention>> kept = purged.kept().stream().collect(Collectors.groupingBy(Mention::message));
        speakers.values().removeIf(gone::contains);
        missedSince.keySet().removeIf(message -> gone.contains(TextId.of(message, 0)));
        byId.replaceAll((id, old) -> {
            Speech speech = old.received().speech();
            Message now = old;
            if (speech != null && speech.texts().stream().anyMatch(gone::contains)) {
                boolean whole = old.speech().isEmpty() || gone.contains(speech.words());
                now = new Message(
                        id,
                        old.received(),
                        old.generation(),
                        old.row(),
                        old.withdrawn(),
                        new Message.Erasure(seq, whole, kept.getOrDefault(id, List.of())));
            }
            return purged.chat() != null && purged.chat().equals(old.chat().id()) ? withdrawn(now) : now;
        });
    }

    private static Message withdrawn(Message old) {
        return new Message(old.id(), old.received(), old.generation(), old.row(), true, old.erasure());
    }

    private void change(long id, UnaryOperator<Message> change) {
        byId.computeIfPresent(id, (key, old) -> change.apply(old));
    }

    public void raiseFloor(Instant to) {
        if (to.isAfter(floor)) {
            floor = to;
            byId.values().removeIf(message -> message.at().isBefore(to));
            byDigest.values().removeIf(id -> !byId.containsKey(id));
        }
    }

    public Instant floor() {
        return floor;
    }

    /** In the order in which they reached the log. */
    public Collection<Message> all() {
        return Collections.unmodifiableCollection(byId.values());
    }

    public Optional<Message> withId(long id) {
        return Optional.ofNullable(byId.get(id));
    }

    public Optional<Message> withDigest(String digest) {
        return Optional.ofNullable(byDigest.get(digest)).map(byId::get);
    }

    public Optional<TextId> speaker(String digest) {
        return Optional.ofNullable(speakers.get(digest));
    }

    /** Messages of any age whose rows Hermes has deleted and whose text we still hold. */
    public Map<Long, Instant> missedSince() {
        return Collections.unmodifiableMap(missedSince);
    }

    /** Whether a catch-up copied rows that the cursor does not count, as one does that a crash cuts short. */
    public boolean aheadOfCursor() {
        if (cursor == null) {
            return newestRow > 0;
        }
        return newestGeneration == cursor.generation()
                ? newestRow > cursor.lastRow()
                : newestGeneration > cursor.generation();
    }

    public Optional<SessionsRead> cursor() {
        return Optional.ofNullable(cursor);
    }

    /** Those of the wanted messages that count for something, by id and in order of time. */
    public Map<Long, Message> counting(Settings settings, Predicate<Message> wanted) {
        return counting(byId.values(), settings, wanted);
    }

    public static Map<Long, Message> counting(Collection<Message> all, Settings settings, Predicate<Message> wanted) {
        ChatTrust trust = new ChatTrust(settings);
        Map<Long, Message> counting = new LinkedHashMap<>();
        all.stream()
                .filter(message -> !message.withdrawn() && message.received().speech() != null && wanted.test(message))
                .filter(message ->
                        trust.listensTo(message.chat(), message.received().speakerId()))
                .sorted(Comparator.comparing(Message::at)
                        .thenComparingLong(message -> message.received().row()))
                .forEach(message -> counting.put(message.id(), message));
        return counting;
    }
}
