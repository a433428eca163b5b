package dreamlog.projections.reading.model;

import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.messages.Message;
import dreamlog.projections.settings.ChatTrust;
import dreamlog.projections.settings.Settings;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The messages that may be sent, as they stand when a run of the reader begins. */
public final class Transcript {
    static final Comparator<Message> IN_ORDER = Comparator.comparing(Message::at)
            .thenComparingLong(message -> message.received().row())
            .thenComparingLong(Message::id);

    /** Long enough for the agent to answer, and for the person to think better of what they said. */
    private static final Duration ONE_BREATH = Duration.ofMinutes(10);

    private static final int MOST_IN_ONE_BREATH = 10;

    private final Map<String, NavigableSet<Message>> byChat = new TreeMap<>();

    public Transcript(Ledger ledger, Settings settings, Instant from, Instant now) {
        ChatTrust trust = new ChatTrust(settings);
        ledger.messages().all().stream()
                .filter(message ->
                        !message.withdrawn() && message.speech().isPresent() && trust.maySend(message.chat()))
                .filter(message -> !message.at().isBefore(from)
                        && message.at().isBefore(now.plusSeconds(1))
                        && !ledger.reader().withheld(message.id()))
                .forEach(this::add);
    }

    /** An import brings messages that the ledger does not hold. */
    public void add(Message message) {
        byChat.computeIfAbsent(message.chat().key(), chat -> new TreeSet<>(IN_ORDER))
                .add(message);
    }

    public Stream<Message> messages() {
        return byChat.values().stream().flatMap(Set::stream);
    }

    public void leaveOut(Message message) {
        byChat.values().forEach(chat -> chat.remove(message));
    }

    /** What its speaker said in its chat in the moments before it, the latest first. */
    Stream<Message> justBefore(Message message) {
        return inOneBreath(message, chatOf(message).headSet(message, false).descendingSet());
    }

    Stream<Message> justAfter(Message message) {
        return inOneBreath(message, chatOf(message).tailSet(message, false));
    }

    private static Stream<Message> inOneBreath(Message message, Set<Message> outwards) {
        return outwards.stream()
                .takeWhile(other ->
                        Duration.between(message.at(), other.at()).abs().compareTo(ONE_BREATH) <= 0)
                .filter(other -> other.voice().equals(message.voice()))
                .limit(MOST_IN_ONE_BREATH);
    }

    private NavigableSet<Message> chatOf(Message message) {
        return byChat.getOrDefault(message.chat().key(), new TreeSet<>(IN_ORDER));
    }

    /** The messages just before this one in its chat, oldest first. */
    List<Message> before(Message message, int count) {
        return chatOf(message).headSet(message, false).descendingSet().stream()
                .limit(count)
                .sorted(IN_ORDER)
                .toList();
    }
}
