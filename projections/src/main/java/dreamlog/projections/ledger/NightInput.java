package dreamlog.projections.ledger;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.IntNode;
import dreamlog.events.Chat;
import dreamlog.events.FactEvent.FactMerged;
import dreamlog.events.FactEvent.Features;
import dreamlog.events.FactEvent.StoreKind;
import dreamlog.events.FactEvent.StoreRead;
import dreamlog.events.FileEvent.Entry;
import dreamlog.events.FileEvent.MemoryChanged;
import dreamlog.events.FileEvent.MemoryFile;
import dreamlog.events.FileEvent.PendingWrite;
import dreamlog.events.FileEvent.SettingsChanged;
import dreamlog.events.NightEvent.Availability;
import dreamlog.events.NightEvent.NightOpened;
import dreamlog.events.NightEvent.Sources;
import dreamlog.events.SessionEvent.ExtractionOffered;
import dreamlog.events.SessionEvent.ReportAcknowledged;
import dreamlog.events.SessionEvent.Speech;
import dreamlog.events.TextId;
import dreamlog.projections.settings.ChatTrust;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that a night reads and decides from, pinned at its opening.
 *
 * @param settings with the personal ones at their defaults: Reading unseals those itself
 * @param facts the live facts that take part, oldest first
 * @param known every fact by our id, for proposals that outlive their sides
 * @param copies the texts of merged copies that still speak for a fact, by the keeper's id
 * @param messages the window's messages that count for something, by id and in order of time
 */
public record NightInput(
        NightOpened opened,
        Settings settings,
        Map<String, List<Entry>> personal,
        List<Fact> facts,
        Map<Long, Fact> known,
        Map<Long, List<TextId>> copies,
        Map<String, StoreRead> stores,
        Map<Long, Message> messages,
        List<MemoryFile> memory,
        List<MemoryFile> baseline,
        Map<String, Instant> entryAddedAt,
        Instant watchedSince,
        List<PendingWrite> pending,
        List<ExtractionOffered> offers,
        int unansweredOffers,
        Standing standing,
        People people,
        ReaderFindings reader) {

    /** A fact that claims to come from further ahead than this has a bad clock, and is not kept waiting. */
    private static final Duration PLAUSIBLY_AHEAD = Duration.ofDays(400);

    public static NightInput of(Ledger ledger, NightOpened opened) {
        return of(ledger, opened, ledger.settings(), ledger.standing());
    }

    /** The input under other settings and another history of earlier nights. */
    public static NightInput of(Ledger ledger, NightOpened opened, Settings settings, Standing earlier) {
        Map<Long, Fact> known = new HashMap<>();
        Map<Long, List<TextId>> copies = new HashMap<>();
        List<Fact> facts = new ArrayList<>();
        Instant present = opened.at().plusSeconds(60);
        for (Fact fact : ledger.facts().all()) {
            known.put(fact.id(), fact);
            Instant created = fact.version().createdAt();
            boolean notYet =
                    created != null && created.isAfter(present) && created.isBefore(present.plus(PLAUSIBLY_AHEAD));
            FactMerged merge = fact.merge();
            if (fact.status() == Fact.Status.LIVE && takesPart(fact, opened, settings) && !notYet) {
                facts.add(fact);
            } else if (fact.status() == Fact.Status.MERGED
                    && merge != null
                    && ledger.facts()
                            .withId(merge.into())
                            .filter(keeper -> Objects.equals(keeper.counters().versionId(), merge.intoVersion()))
                            .isPresent()) {
                copies.computeIfAbsent(merge.into(), keeper -> new ArrayList<>())
                        .add(fact.text());
            }
        }
        Map<String, StoreRead> stores = new HashMap<>();
        ledger.facts().stores().forEach(store -> stores.put(store.store(), store));
        Standing standing = earlier.copy();
        if (opened.sources().sessions().failed()) {
            // We cannot tell whether the agent answered, and asking twice is the worse mistake.
            standing.unacknowledged()
                    .forEach(report -> standing.apply(new ReportAcknowledged(report.night(), report.proposals())));
        }
        Map<Long, Message> window = window(ledger, opened.at(), settings);
        return new NightInput(
                opened,
                settings,
                ledger.recordedSettings().map(SettingsChanged::personal).orElse(Map.of()),
                facts,
                known,
                copies,
                stores,
                window,
                ledger.memory().files(),
                ledger.memory().baseline(),
                ledger.memory().addedAt(),
                ledger.watchedSince().orElse(opened.at()),
                ledger.memory().current().map(MemoryChanged::pending).orElse(List.of()),
                ledger.extraction().offers(),
                ledger.extraction().unanswered().size(),
                standing,
                ledger.accounts().people(),
                ledger.reader().countedUnder(settings, window.values()));
    }

    private static boolean takesPart(Fact fact, NightOpened opened, Settings settings) {
        return fact.store().equals(Fact.OWN_IN_SHADOW)
                ? settings.text(Setting.READER_MODE).equals("on")
                : fact.own() || opened.sources().stores().contains(fact.store());
    }

    /**
     * All facts that the ledger holds and the wanted messages, whatever their dates: what any coming night could read.
     * A few more messages come along, so that the wanted ones read as they would among all.
     */
    public static NightInput ofEverything(Ledger ledger, Instant now, Predicate<Message> wanted) {
        Instant last = Stream.concat(
                        ledger.messages().all().stream().map(Message::at),
                        ledger.facts().live().stream().map(Fact::storedAt))
                .reduce(now, (one, other) -> one.isAfter(other) ? one : other);
        List<String> stores =
                ledger.facts().stores().stream().map(StoreRead::store).toList();
        Sources sources =
                new Sources(Availability.READ, Availability.READ, null, Map.of(), stores, null, null, Map.of());
        int days = (int) Duration.between(ledger.messages().floor(), last).toDays() + 1;
        Settings unbounded = ledger.settings().with(Map.of(Setting.CORROBORATION_DAYS.key(), IntNode.valueOf(days)));
        NightInput input = of(ledger, new NightOpened(0, last, "UTC", 0, 0, sources), unbounded, ledger.standing());
        input.messages().keySet().retainAll(withContext(input.messages().values(), wanted));
        return input;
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

    private static Map<Long, Message> window(Ledger ledger, Instant now, Settings settings) {
        ChatTrust trust = new ChatTrust(settings);
        Instant from = now.minus(settings.window());
        // A night's time is cut to whole seconds, and a message of that very second belongs to it.
        Instant until = now.plusSeconds(1);
        Map<Long, Message> window = new LinkedHashMap<>();
        ledger.messages().all().stream()
                .filter(message -> !message.withdrawn() && message.received().speech() != null)
                .filter(message -> !message.at().isBefore(from) && message.at().isBefore(until))
                .filter(message ->
                        trust.listensTo(message.chat(), message.received().speakerId()))
                .sorted(Comparator.comparing(Message::at)
                        .thenComparingLong(message -> message.received().row()))
                .forEach(message -> window.put(message.id(), message));
        return window;
    }

    public Instant now() {
        return opened.at();
    }

    public ZoneId zone() {
        return settings.zone();
    }

    public StoreKind kindOf(Fact fact) {
        return requireNonNull(stores.get(fact.store())).kind();
    }

    public Features mainFeatures() {
        StoreRead main = stores.get("");
        return (main == null || !opened.sources().stores().contains("")) ? Features.NONE : main.features();
    }

    /** A per-chat store's facts are confirmed only by their own chat, and all else only by trusted ones. */
    public boolean speaksFor(ChatTrust trust, Message message, @Nullable Fact fact) {
        return (fact != null && kindOf(fact) == StoreKind.CHAT)
                ? trust.feeds(fact.store(), message.chat(), message.received().speakerId())
                : trust.trusts(message.chat());
    }
}
