package dreamlog.projections.ledger;

import static java.util.Objects.requireNonNull;

import dreamlog.events.TextId;
import dreamlog.events.Voice;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The people behind the accounts. A person is known here by a label, never by a name. Immutable. */
public final class People {
    public static final String OWNER = "owner";

    /** What the installer calls an owner whose name it does not know. It is nobody's name. */
    public static final String UNNAMED = "Owner";

    private final List<Voice> voices;
    private final Map<String, TextId> names;
    private final Map<String, String> joined;
    private final Map<String, String> labels = new HashMap<>();
    private final boolean shared;

    People(List<Voice> voices, Map<String, TextId> names, Map<String, String> joined) {
        this.voices = voices;
        this.names = names;
        this.joined = joined;
        Map<TextId, List<String>> byName = names.keySet().stream()
                .filter(Accounts::identified)
                .collect(Collectors.groupingBy(account -> requireNonNull(names.get(account))));
        for (Voice voice : voices) {
            String account = voice.account();
            // A session that a whole group shares gives only names. One that a single account bears is that account.
            List<String> bearers = Accounts.identified(account) || joined.containsKey(account)
                    ? List.of()
                    : byName.getOrDefault(names.get(account), List.of());
            if (!account.isEmpty()) {
                labels.put(account, labelOf(bearers.size() == 1 ? bearers.get(0) : account));
            }
        }
        Set<String> persons = new HashSet<>(labels.values());
        if (joined.containsValue(OWNER)) {
            persons.add(OWNER);
        }
        shared = persons.size() > 1;
    }

    /** The setting may give an id with or without its platform. */
    private String labelOf(String account) {
        String bare = Accounts.identified(account) ? account.substring(account.indexOf(':') + 1) : account;
        return joined.getOrDefault(account, joined.getOrDefault(bare, account));
    }

    /** As they will be once this voice has spoken too. */
    public People with(Voice voice) {
        return voices.contains(voice)
                ? this
                : new People(Stream.concat(voices.stream(), Stream.of(voice)).toList(), names, joined);
    }

    /** Whether a second person has spoken. The terminal is never one. */
    public boolean shared() {
        return shared;
    }

    /** Whether the owner can be recognised in a chat. */
    public boolean ownerKnown() {
        return !shared || joined.containsValue(OWNER);
    }

    public String personOf(Voice voice) {
        return !shared || voice.account().isEmpty()
                ? OWNER
                : labels.getOrDefault(voice.account(), labelOf(voice.account()));
    }

    public boolean isOwner(Voice voice) {
        return personOf(voice).equals(OWNER);
    }

    public boolean isOwner(Message message) {
        return isOwner(message.voice());
    }

    public boolean same(Voice one, Voice other) {
        return personOf(one).equals(personOf(other));
    }

    public List<Voice> voices() {
        return voices;
    }

    /** The names under which a person has spoken. */
    public List<TextId> namesOf(Voice person) {
        return voices.stream()
                .filter(voice -> same(voice, person))
                .map(voice -> names.get(voice.account()))
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }
}
