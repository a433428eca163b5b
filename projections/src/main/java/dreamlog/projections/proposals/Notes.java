package dreamlog.projections.proposals;

import dreamlog.events.Event;
import dreamlog.events.MemoryEvent.NoteSent;
import dreamlog.projections.fold.Stored;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;

/** What the notes have already said, so that nobody hears the same thing twice. */
@Stored
public final class Notes {
    /** In the place of a chat, for a note whose record does not say where it went. */
    public static final String ANYWHERE = "*";

    private static final String LEARNED = "learned ";
    private static final String ASKED = " open";
    private static final String SHOWN = " shown";

    private final Map<String, Instant> sentAt = new HashMap<>();
    private final Map<String, SortedSet<String>> shownIn = new HashMap<>();
    private List<String> latest = List.of();

    public void apply(Event event) {
        if (event instanceof NoteSent sent) {
            sent.topics().forEach(topic -> sentAt.put(topic, sent.at()));
            sent.topics().stream()
                    .filter(topic -> topic.endsWith(ASKED) || topic.endsWith(SHOWN))
                    .forEach(topic -> shownIn.computeIfAbsent(topic.split(" ", 2)[0], first -> new TreeSet<>())
                            .addAll(
                                    sent.chats() == null
                                            ? List.of(ANYWHERE)
                                            : sent.chats().isEmpty() ? List.of("") : sent.chats()));
            latest = sent.nightly() ? sent.topics() : latest;
        }
    }

    public Optional<Instant> sentAt(String topic) {
        return Optional.ofNullable(sentAt.get(topic));
    }

    /** The topic of the facts that were learned, up to the one with this id. */
    public static String learned(long upTo) {
        return LEARNED + upTo;
    }

    /** The id of the newest fact that a note has called learned, among the topics that arrived. */
    public long learnedUpTo(Predicate<String> arrived) {
        return sentAt.keySet().stream()
                .filter(topic -> topic.startsWith(LEARNED) && arrived.test(topic))
                .mapToLong(topic -> Long.parseLong(topic.substring(LEARNED.length())))
                .max()
                .orElse(0);
    }

    public List<String> latest() {
        return latest;
    }

    /** The topic of a question that a chat saw outside a note, which may therefore still ask it. */
    public static String shown(Proposal proposal) {
        return proposal.name() + SHOWN;
    }

    /** The chats that were shown a question; an empty name is this machine. */
    public Set<String> shownIn(Proposal proposal) {
        return shownIn.getOrDefault(proposal.name(), Collections.emptySortedSet());
    }
}
