package dreamlog.projections.people;

import static java.util.Objects.requireNonNull;

import dreamlog.events.TextId;
import dreamlog.events.Voice;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The people behind the accounts. A person is known here by a label, never by a name. Immutable.
 *
 * <p>Two questions are kept apart. Who somebody is, and so what they may see and decide, follows from their account alone.
 * Whom their words are about also follows from the name under which they spoke, which anybody can take.
 */
public final class People {
    public static final String OWNER = "owner";

    /** What the installer calls an owner whose name it does not know. It is nobody's name. */
    public static final String UNNAMED = "Owner";

    private final List<Voice> voices;
    private final Map<String, TextId> names;
    private final Map<String, String> joined;
    private final Map<String, Instant> lastHeard;
    private final Map<String, String> seeming = new HashMap<>();
    private final Optional<String> owner;
    private final boolean shared;

    People(
            List<Voice> voices,
            Map<String, TextId> names,
            Map<String, String> joined,
            Map<String, Instant> lastHeard,
            @Nullable String founder) {
        this.voices = voices;
        this.names = names;
        this.joined = joined;
        this.lastHeard = lastHeard;
        Map<TextId, List<String>> byName = names.keySet().stream()
                .filter(Accounts::identified)
                .collect(Collectors.groupingBy(account -> requireNonNull(names.get(account))));
        for (Voice voice : voices) {
            String account = voice.account();
            // A session that a whole group shares gives only names. One that a single account bears seems to be that
            // account.
            List<String> bearers = Accounts.identified(account) || joined.containsKey(account)
                    ? List.of()
                    : byName.getOrDefault(names.get(account), List.of());
            if (!account.isEmpty()) {
                seeming.put(account, labelOf(bearers.size() == 1 ? bearers.get(0) : account));
            }
        }
        boolean named = joined.entrySet().stream()
                .anyMatch(one -> one.getValue().equals(OWNER) && Accounts.identified(one.getKey()));
        owner = named
                ? Optional.of(OWNER)
                : (founder == null ? onlyAccount() : Optional.of(founder).filter(Accounts::identified))
                        .map(this::labelOf);
        shared = voices.stream().anyMatch(voice -> voice.group() || !isOwner(voice));
    }

    /** The setting may give an id with or without its platform. */
    private String labelOf(String account) {
        String bare = Accounts.identified(account) ? account.substring(account.indexOf(':') + 1) : account;
        return joined.getOrDefault(account, joined.getOrDefault(bare, account));
    }

    /** An account of the only person who has spoken outside the terminal. */
    public Optional<String> onlyAccount() {
        return Set.copyOf(seeming.values()).size() != 1
                ? Optional.empty()
                : voices.stream()
                        .map(Voice::account)
                        .filter(Accounts::identified)
                        .findFirst();
    }

    /** Whether a second person has spoken, or anybody in a group, which has silent members. */
    public boolean shared() {
        return shared;
    }

    /** Whether the owner can be recognised in a chat. */
    public boolean ownerKnown() {
        return owner.isPresent();
    }

    /** Whether the account has spoken here, or is in the settings. */
    public boolean knows(String account) {
        return seeming.containsKey(account) || !labelOf(account).equals(account);
    }

    private String personOf(Voice voice) {
        String account = voice.account();
        if (!Accounts.identified(account)) {
            return voice.equals(Voice.TERMINAL) ? OWNER : "nobody " + voice.chat() + " " + account;
        }
        return withOwner(labelOf(account));
    }

    private String withOwner(String label) {
        return owner.filter(label::equals).isPresent() ? OWNER : label;
    }

    public boolean isOwner(Voice voice) {
        return personOf(voice).equals(OWNER);
    }

    public boolean same(Voice one, Voice other) {
        return personOf(one).equals(personOf(other));
    }

    /** When a person last spoke in a group. */
    public Optional<Instant> lastHeard(Voice person, String group) {
        return voices.stream()
                .filter(voice -> voice.chat().equals(group) && same(voice, person))
                .flatMap(voice -> Stream.ofNullable(lastHeard.get(Accounts.keyOf(voice))))
                .max(Comparator.naturalOrder());
    }

    /** Whom a speaker's "I" is about. It grants nothing. */
    public String takenFor(Voice voice) {
        boolean alone = owner.isEmpty() && Set.copyOf(seeming.values()).size() <= 1 && !joined.containsValue(OWNER);
        return alone || voice.account().isEmpty()
                ? OWNER
                : withOwner(seeming.getOrDefault(voice.account(), labelOf(voice.account())));
    }

    public boolean takenForOwner(Voice voice) {
        return takenFor(voice).equals(OWNER);
    }

    /** Whether words need their speaker's name beside them. */
    public boolean several() {
        return voices.stream().anyMatch(voice -> !takenForOwner(voice));
    }

    /** The accounts that the settings list, each with or without its platform. */
    public Set<String> listed() {
        return new TreeSet<>(joined.keySet());
    }

    public List<Voice> voices() {
        return voices;
    }

    /** The names under which a person seems to have spoken. */
    public List<TextId> namesOf(Voice person) {
        return voices.stream()
                .filter(voice -> takenFor(voice).equals(takenFor(person)))
                .map(voice -> names.get(voice.account()))
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    /** Whether words from both may go into one text: they are of one chat, or of the owner's own chats. */
    public boolean oneAudience(Voice one, Voice other) {
        return one.chat().equals(other.chat()) || (!one.group() && !other.group() && isOwner(one) && isOwner(other));
    }
}
