package dreamlog.ops.simulation;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What Dreamlog has been asked to forget.
 *
 * <pre>
 * OPEN      --the request is in the log, or the store forgets a fact that we saw-->  OWED
 * OWED      --a command runs to its end with the store readable-->                   FORGOTTEN
 * OPEN      --the store forgets a fact that we never saw-->                          DROPPED
 * FORGOTTEN --a person says it again-->                                              OPEN
 * </pre>
 */
final class Promises {
    private enum State {
        OWED,
        FORGOTTEN,
        DROPPED
    }

    private final Chats chats;
    private final WallClock clock;
    private final Map<Topic, State> topics = new LinkedHashMap<>();
    private final Set<Topic> everClosed = new HashSet<>();
    private final Set<Instant> erased = new HashSet<>();
    private final Set<Instant> withdrawn = new HashSet<>();
    private final List<Runnable> owed = new ArrayList<>();
    private final Map<String, Instant> chatsForgottenAt = new HashMap<>();
    private Instant horizon = Instant.MIN;

    Promises(Chats chats, WallClock clock) {
        this.chats = chats;
        this.clock = clock;
    }

    void owe(Topic topic) {
        close(topic, State.OWED);
        List<Instant> messages = timesOf(one -> topic.isIn(one.words()));
        owed.add(() -> {
            topics.put(topic, State.FORGOTTEN);
            erased.addAll(messages);
        });
    }

    void oweChat(String chat) {
        chatsForgottenAt.put(chat, clock.furthest());
        List<Instant> messages = timesOf(one -> one.chat.equals(chat));
        owed.add(() -> {
            erased.addAll(messages);
            withdrawn.addAll(messages);
        });
    }

    void drop(Topic topic) {
        close(topic, State.DROPPED);
        owed.add(() -> {});
    }

    private void close(Topic topic, State state) {
        topics.put(topic, state);
        everClosed.add(topic);
    }

    void reopen(Topic topic) {
        topics.remove(topic);
    }

    /** From now on, all that was owed must hold. */
    void fallDue() {
        horizon = horizon();
        owed.forEach(Runnable::run);
        owed.clear();
    }

    boolean anyOwed() {
        return !owed.isEmpty();
    }

    boolean open(Topic topic) {
        return !topics.containsKey(topic);
    }

    boolean everClosed(Topic topic) {
        return everClosed.contains(topic);
    }

    List<Topic> forgotten() {
        return topics.keySet().stream()
                .filter(topic -> topics.get(topic) == State.FORGOTTEN)
                .toList();
    }

    /** The messages whose words are gone for good, even if their topic has come up again. */
    Set<Instant> erased() {
        return erased;
    }

    /** The messages of forgotten chats, which must no longer count either. */
    Set<Instant> withdrawn() {
        return withdrawn;
    }

    /** A clock that stepped back can date a new message before its chat was forgotten. */
    boolean mayBeWithdrawn(Chats.Utterance utterance) {
        return !utterance.at.isAfter(chatsForgottenAt.getOrDefault(utterance.chat, Instant.MIN));
    }

    /** A forget errs towards erasing, so it may keep out any message up to this time. */
    Instant horizon() {
        return anyOwed() ? clock.furthest() : horizon;
    }

    private List<Instant> timesOf(Predicate<Chats.Utterance> chosen) {
        return chats.all().filter(chosen).map(one -> one.at).toList();
    }
}
