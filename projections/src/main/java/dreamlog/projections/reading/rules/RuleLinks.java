package dreamlog.projections.reading.rules;

import dreamlog.events.Chat;
import dreamlog.events.Finding.Mention;
import dreamlog.events.SessionEvent.Speech;
import dreamlog.events.TextId;
import dreamlog.events.Texts;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.ledger.Holdings;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.messages.Message;
import dreamlog.projections.messages.Messages;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;

/** What the rules read in some messages about all that the ledger holds, whatever the dates: what any night could find. */
public record RuleLinks(Ledger ledger, Texts texts, Instant now, int threads) {
    /** Of the wanted ones among these messages, which need not be in the ledger any more. */
    public List<Mention> in(Collection<Message> all, Predicate<Message> wanted) {
        Map<Long, Message> messages = Messages.counting(all, ledger.settings(), message -> true);
        messages.keySet().retainAll(withContext(messages.values(), wanted));
        Instant last = ledger.facts().live().stream()
                .map(Fact::storedAt)
                .reduce(now, BinaryOperator.maxBy(Comparator.naturalOrder()));
        Holdings held =
                Holdings.of(ledger, ledger.settings(), last, store -> true, ledger.carryover(), ledger.testimony());
        return new MentionReading(new UnsealedInput(
                        held,
                        ledger.personalSettings(),
                        messages,
                        texts,
                        threads,
                        Analyzer::new,
                        new ConcurrentHashMap<>()))
                .mentions();
    }

    /** The wanted messages, the one before each in its chat, and one of each speaker, whose names the rules learn from them. */
    private static Set<Long> withContext(Collection<Message> inOrder, Predicate<Message> wanted) {
        Set<Long> kept = new HashSet<>();
        Set<Optional<TextId>> speakers = new HashSet<>();
        Map<Chat, Long> lastInChat = new HashMap<>();
        for (Message message : inOrder) {
            Long before = lastInChat.put(message.chat(), message.id());
            if (wanted.test(message)) {
                kept.addAll(before == null ? List.of(message.id()) : List.of(before, message.id()));
            }
            if (speakers.add(message.speech().map(Speech::speaker))) {
                kept.add(message.id());
            }
        }
        return kept;
    }
}
