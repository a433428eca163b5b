package dreamlog.ops.health;

import static java.util.Objects.requireNonNull;

import dreamlog.events.Texts;
import dreamlog.events.Voice;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.messages.Message;
import dreamlog.projections.people.Accounts;
import dreamlog.projections.settings.ChatTrust;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The chats and accounts of the recent messages, for a person to choose from.
 *
 * @param ignored the groups whose messages do not count, each with their number
 */
public record SeenChats(List<Seen> chats, List<Account> accounts, List<Seen> ignored) {

    /** A chat as {@code platform:id}, with those who speak in it. */
    public record Seen(String target, String id, boolean group, int messages, List<String> speakers) {}

    /** An account; its id is empty where Hermes gives only a name. */
    public record Account(String id, String name, long messages) {}

    /** A group that shares one session knows its members only by name, which is nobody new if an account bears it. */
    public List<Account> people() {
        return accounts.stream()
                .filter(account -> !account.id().isEmpty()
                        || accounts.stream()
                                .noneMatch(other ->
                                        !other.id().isEmpty() && other.name().equals(account.name())))
                .toList();
    }

    /** The busiest first. The ledger must have caught up. */
    public static SeenChats in(Ledger ledger, Texts texts, Settings settings) {
        Function<String, String> nameOf =
                account -> Optional.ofNullable(ledger.accounts().names().get(account))
                        .flatMap(texts::find)
                        .orElse("");
        List<Message> spoken = ledger.messages().all().stream()
                .filter(message -> !message.voice().equals(Voice.TERMINAL))
                .toList();
        ChatTrust trust = new ChatTrust(settings);
        List<Account> accounts = spoken.stream()
                .collect(Collectors.groupingBy(
                        message -> message.voice().account(), TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .map(one -> new Account(
                        Accounts.identified(one.getKey()) ? one.getKey() : "",
                        nameOf.apply(one.getKey()),
                        one.getValue()))
                .filter(account -> !(account.id() + account.name()).isEmpty())
                .sorted(Comparator.comparingLong(account -> -account.messages()))
                .toList();
        List<Message> unheard = spoken.stream()
                .filter(message -> message.voice().group()
                        && !settings.list(Setting.TRUSTED_CHAT_IDS)
                                .contains(message.chat().id())
                        && !trust.listensTo(message.chat(), message.received().speakerId()))
                .toList();
        return new SeenChats(chatsOf(spoken, nameOf), accounts, chatsOf(unheard, nameOf));
    }

    private static List<Seen> chatsOf(List<Message> messages, Function<String, String> nameOf) {
        return messages.stream()
                .filter(message -> message.chat().id() != null)
                .collect(Collectors.groupingBy(message -> message.voice().chat(), TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(said -> new Seen(
                        said.get(0).voice().chat(),
                        requireNonNull(said.get(0).chat().id()),
                        said.get(0).voice().group(),
                        said.size(),
                        said.stream()
                                .map(message -> message.voice().account())
                                .distinct()
                                .map(nameOf)
                                .filter(name -> !name.isEmpty())
                                .toList()))
                .sorted(Comparator.comparingInt(chat -> -chat.messages()))
                .toList();
    }
}
