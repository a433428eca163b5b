package dreamlog.projections.people;

import static java.util.Objects.requireNonNullElse;

import dreamlog.events.Chat;
import dreamlog.events.Event;
import dreamlog.events.FileEvent.PeopleJoined;
import dreamlog.events.Saying;
import dreamlog.events.SessionEvent.MessageReceived;
import dreamlog.events.SessionEvent.Speech;
import dreamlog.events.TextId;
import dreamlog.events.Voice;
import dreamlog.projections.fold.Stored;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Every account that has ever spoken in the home, in any chat, and which of them the settings join. */
@Stored
public final class Accounts {
    private static final Set<String> TERMINALS = Set.of("cli", "tui", "desktop", "local");
    private static final String NAMED = "named:";
    private static final String UNKNOWN = "unknown:";

    private final SortedSet<Voice> voices = new TreeSet<>();
    private final SortedMap<String, TextId> names = new TreeMap<>();
    private final SortedMap<String, Instant> lastHeard = new TreeMap<>();
    private Map<String, String> joined = Map.of();
    private @Nullable String founder;

    public void apply(Event event) {
        if (event instanceof MessageReceived received) {
            Voice voice = voiceOf(received);
            Speech speech = received.speech();
            if (speech != null && speech.speaker() != null) {
                names.put(voice.account(), speech.speaker());
            }
            if (!voices.contains(voice)) {
                hear(voice);
            }
            if (voice.group()) {
                lastHeard.merge(keyOf(voice), received.at(), BinaryOperator.maxBy(Comparator.naturalOrder()));
            }
        } else if (event instanceof PeopleJoined people) {
            joined = people.persons();
            founder = people.founder();
        }
    }

    /** A group whose speakers we cannot tell apart stands for one stranger, until we can. */
    private void hear(Voice voice) {
        if (!voice.account().startsWith(UNKNOWN)) {
            voices.removeIf(other -> other.account().equals(UNKNOWN + voice.chat()));
            voices.add(voice);
        } else if (voices.stream().noneMatch(other -> other.chat().equals(voice.chat()))) {
            voices.add(voice);
        }
    }

    public static Voice voiceOf(MessageReceived message) {
        return voiceOf(
                message.chat(),
                message.speakerId(),
                message.speech() == null ? null : message.speech().speaker());
    }

    static String keyOf(Voice voice) {
        return voice.chat() + " " + voice.account();
    }

    public static Voice voiceOf(Saying said) {
        return voiceOf(said.chat(), said.speakerId(), said.name());
    }

    public static Voice voiceOf(Chat chat, @Nullable String speaker, @Nullable TextId name) {
        if (chat.id() == null && (TERMINALS.contains(chat.source()) || (speaker == null && chat.type() == null))) {
            return Voice.TERMINAL;
        }
        String place = chat.source() + ":" + requireNonNullElse(chat.id(), requireNonNullElse(speaker, ""));
        // Old rows have no type. Taking a group for a private chat is the safer mistake.
        boolean group = chat.type() == null ? place.contains(":-") : !chat.direct();
        if (speaker != null) {
            return new Voice(place, group, chat.source() + ":" + speaker);
        }
        return new Voice(place, group, !group ? place : name == null ? UNKNOWN + place : NAMED + name.value());
    }

    /** Whether Hermes gave an id for the account, rather than only a name or nothing. */
    public static boolean identified(String account) {
        return !account.isEmpty() && !account.startsWith(NAMED) && !account.startsWith(UNKNOWN);
    }

    public Set<Voice> voices() {
        return Collections.unmodifiableSet(voices);
    }

    /** The name under which each account last spoke. */
    public Map<String, TextId> names() {
        return Collections.unmodifiableMap(names);
    }

    public Map<String, String> joined() {
        return joined;
    }
    /** As {@link PeopleJoined#founder}. */
    public @Nullable String founder() {
        return founder;
    }

    public People people() {
        return joinedAs(joined);
    }

    /** As they would be under other settings. */
    public People joinedAs(Map<String, String> persons) {
        return new People(List.copyOf(voices), new TreeMap<>(names), persons, Map.copyOf(lastHeard), founder);
    }
}
