package dreamlog.projections.ledger;

import static java.util.Objects.requireNonNull;

import dreamlog.events.Chat;
import dreamlog.events.FactEvent.FactMerged;
import dreamlog.events.FactEvent.StoreKind;
import dreamlog.events.FactEvent.StoreRead;
import dreamlog.events.FileEvent.MemoryFile;
import dreamlog.events.Finding.Marked;
import dreamlog.events.Importance;
import dreamlog.events.SessionEvent.ExtractionOffered;
import dreamlog.events.TextId;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.facts.Objections;
import dreamlog.projections.facts.Tellings;
import dreamlog.projections.people.People;
import dreamlog.projections.proposals.Proposals;
import dreamlog.projections.settings.ChatTrust;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/**
 * The facts and entries that stand at one moment, with all that has been said and answered about them.
 *
 * @param settings with the personal ones at their defaults, for a night: Reading unseals those itself
 * @param facts the live facts that take part, oldest first
 * @param known every fact by our id, for proposals that outlive their sides
 * @param copies the texts of merged copies that still speak for a fact, by the keeper's id
 * @param leftToRules the messages that the reader could not be sent
 * @param marks the traits that the reader saw in the facts
 */
public record Holdings(
        Instant now,
        Settings settings,
        List<Fact> facts,
        Map<Long, Fact> known,
        Map<Long, List<TextId>> copies,
        Map<String, StoreRead> stores,
        List<MemoryFile> memory,
        List<ExtractionOffered> offers,
        Carryover carryover,
        People people,
        Testimony testimony,
        Set<Long> leftToRules,
        List<Marked> marks,
        Map<Long, Importance> weighed) {
    /** A fact that claims to come from further ahead than this has a bad clock, and is not kept waiting. */
    private static final Duration PLAUSIBLY_AHEAD = Duration.ofDays(400);

    /**
     * Takes from the ledger what stands at a time.
     *
     * @param read which of the stores take part
     */
    public static Holdings of(
            Ledger ledger,
            Settings settings,
            Instant now,
            Predicate<String> read,
            Carryover carryover,
            Testimony testimony) {
        Map<Long, Fact> known = new HashMap<>();
        Map<Long, List<TextId>> copies = new HashMap<>();
        List<Fact> facts = new ArrayList<>();
        Instant present = now.plusSeconds(60);
        boolean readerOn = settings.text(Setting.READER_MODE).equals("on");
        for (Fact fact : ledger.facts().all()) {
            known.put(fact.id(), fact);
            Instant created = fact.version().createdAt();
            boolean notYet =
                    created != null && created.isAfter(present) && created.isBefore(present.plus(PLAUSIBLY_AHEAD));
            boolean takesPart =
                    fact.store().equals(Fact.OWN_IN_SHADOW) ? readerOn : fact.own() || read.test(fact.store());
            FactMerged merge = fact.merge();
            if (fact.status() == Fact.Status.LIVE && takesPart && !notYet) {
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
        return new Holdings(
                now,
                settings,
                facts,
                known,
                copies,
                stores,
                ledger.memory().files(),
                ledger.extraction().offers(),
                carryover,
                ledger.accounts().people(),
                testimony,
                ledger.reader().leftToRules(),
                ledger.reader().marksUnder(settings),
                ledger.reader().weighedUnder(settings));
    }

    /** Of a fact's text, or an entry's. */
    public Importance importance(TextId subject) {
        Importance known = weighed.get(subject.value());
        return known == null ? Importance.usual(subject) : known;
    }

    public StoreKind kindOf(Fact fact) {
        return requireNonNull(stores.get(fact.store())).kind();
    }

    /** Which messages the rules serve: with the reader on, only those that it may not, or could not, be sent. */
    public BiPredicate<Long, Chat> servedByRules() {
        boolean readerOn = settings.text(Setting.READER_MODE).equals("on");
        ChatTrust trust = new ChatTrust(settings);
        return (message, chat) -> !readerOn || !trust.maySend(chat) || leftToRules.contains(message);
    }

    public Proposals proposals() {
        return carryover.proposals();
    }

    public Reported reported() {
        return carryover.reported();
    }

    public Tellings tellings() {
        return carryover.tellings();
    }

    public Objections objections() {
        return carryover.objections();
    }
}
