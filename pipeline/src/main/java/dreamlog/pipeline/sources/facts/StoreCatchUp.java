package dreamlog.pipeline.sources.facts;

import dreamlog.events.FactEvent.Counters;
import dreamlog.events.FactEvent.FactConfirmed;
import dreamlog.events.FactEvent.FactCountersChanged;
import dreamlog.events.FactEvent.FactEnded;
import dreamlog.events.FactEvent.FactMerged;
import dreamlog.events.FactEvent.FactVersionRecorded;
import dreamlog.events.FactEvent.Labels;
import dreamlog.events.FactEvent.PastVersion;
import dreamlog.events.FactEvent.StoreKind;
import dreamlog.events.FactEvent.StoreRead;
import dreamlog.events.PersonEvent.Trigger;
import dreamlog.events.Recorded;
import dreamlog.events.Sealer;
import dreamlog.events.TextId;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.facts.Facts;
import dreamlog.projections.ledger.Forgets;
import dreamlog.projections.messages.Message;
import dreamlog.projections.reading.rules.ProvisionalReading;
import dreamlog.projections.screen.Screen;
import dreamlog.projections.settings.ChatTrust;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Appends the difference between one store's snapshot and what the log knows of that store. */
final class StoreCatchUp {
    private static final Set<String> PLAIN_CATEGORIES = Set.of("general", "user_pref", "project", "tool", "");

    private final Context context;
    private final Journal journal;
    private final String store;
    private final StoreSnapshot snapshot;
    private final Facts facts;
    private final Instant now;

    /** The facts of the store's present generation, by the store's id. */
    private final Map<String, Fact> known = new HashMap<>();

    /** Facts of a file that was replaced, by fingerprint: each goes on under its new id, or ends. */
    private final Map<String, Fact> leftOver = new LinkedHashMap<>();

    private int generation;

    StoreCatchUp(Context context, Journal journal, String store, StoreSnapshot snapshot) {
        this.context = context;
        this.journal = journal;
        this.store = store;
        this.snapshot = snapshot;
        facts = journal.ledger().facts();
        now = context.now();
    }

    List<Removal> run(StoreKind kind, Path file) {
        List<Fact> own =
                facts.all().stream().filter(fact -> fact.store().equals(store)).toList();
        journal.texts()
                .expect(own.stream()
                        .filter(fact -> fact.status() != Fact.Status.FORGOTTEN)
                        .map(Fact::text)
                        .toList());
        noteStore(kind, file, own);
        for (Fact fact : own) {
            if (fact.version().generation() == generation) {
                known.put(fact.version().hermesId(), fact);
            } else {
                leftOver.put(fact.fingerprint(), fact);
            }
        }
        snapshot.facts().values().stream()
                .filter(stored -> !snapshot.tombstones().containsKey(stored.id()))
                .forEach(this::compare);
        snapshot.facts().values().stream().filter(stored -> !stored.live()).forEach(this::close);
        own.stream()
                .map(fact -> facts.withId(fact.id()).orElseThrow())
                .filter(fact -> fact.version().generation() != generation && fact.status() == Fact.Status.LIVE)
                .forEach(fact -> journal.add(new FactEnded(fact.id(), now)));
        return removals();
    }

    private void noteStore(StoreKind kind, Path file, List<Fact> own) {
        // The name, not the path: moving a home does not replace its stores.
        String identity = journal.log().digests().of(file.getFileName() + "\n" + snapshot.identity());
        Optional<StoreRead> before = facts.store(store);
        generation = before.map(seen -> replaced(seen, identity, own) ? seen.generation() + 1 : seen.generation())
                .orElse(1);
        StoreRead read = new StoreRead(store, kind, generation, identity, snapshot.lastId(), snapshot.features());
        if (!before.equals(Optional.of(read))) {
            journal.add(read);
        }
    }

    private boolean replaced(StoreRead seen, String identity, List<Fact> own) {
        List<Fact> live = own.stream()
                .filter(fact ->
                        fact.status() == Fact.Status.LIVE && fact.version().generation() == seen.generation())
                .toList();
        long gone = 0;
        for (Fact fact : live) {
            StoredFact stored = snapshot.facts().get(fact.version().hermesId());
            gone += stored == null ? 1 : 0;
            boolean idReused = stored != null
                    && stored.live()
                    && !Objects.equals(stored.createdAt(), fact.version().createdAt())
                    && !sameText(fact, stored);
            if (idReused) {
                return true;
            }
        }
        boolean emptied = snapshot.absence() == StoreSnapshot.Absence.REMOVED_FROM_EXPORT && gone * 2 > live.size();
        return !seen.identity().equals(identity) || snapshot.lastId() < seen.lastId() || emptied;
    }

    private boolean sameText(Fact fact, StoredFact stored) {
        return journal.texts()
                .find(fact.text())
                .filter(stored.content()::equals)
                .isPresent();
    }

    private void compare(StoredFact stored) {
        Fact fact = known.get(stored.id());
        boolean forgotten = fact != null && fact.status() == Fact.Status.FORGOTTEN;
        if (fact == null
                || forgotten
                || !sameText(fact, stored)
                || (stored.live() && fact.status() != Fact.Status.LIVE)) {
            String fingerprint = journal.fingerprint(stored.content());
            boolean withheld = journal.barOn(stored.content(), false)
                    .filter(bar -> !(stored.live() && saidAgain(stored.content(), bar)))
                    .isPresent();
            if (forgotten && withheld) {
                return;
            }
            fact = record(fact == null ? leftOver.remove(fingerprint) : fact, stored, fingerprint, withheld);
            known.put(stored.id(), fact);
        } else if (stored.live()) {
            Fact before = fact;
            Labels kept = before.counters().labels();
            if (!labelsStand(kept, stored) || !counters(stored, kept).equals(before.counters())) {
                journal.add(sealer -> new FactCountersChanged(
                        before.id(), counters(stored, labelsStand(kept, stored) ? kept : labels(sealer, stored)), now));
            }
        }
        if (fact.status() == Fact.Status.LIVE && !stored.confirmations().isEmpty()) {
            long id = fact.id();
            List<FactConfirmed> recorded = new ArrayList<>(fact.confirmations());
            stored.confirmations().stream()
                    .map(confirmation -> new FactConfirmed(id, confirmation.at(), confirmation.byPerson()))
                    .filter(confirmed -> !recorded.remove(confirmed))
                    .forEach(journal::add);
        }
    }

    /** A forgotten text stays out, whatever stores it again, until a person confirms it after the forget. */
    private boolean saidAgain(String content, Forgets.Bar bar) {
        ChatTrust trust = new ChatTrust(context.settings());
        List<Message> since = journal.ledger().messages().all().stream()
                .filter(message -> message.id() > bar.purge()
                        && !message.withdrawn()
                        && !message.at().isAfter(now.plusSeconds(1)))
                .filter(message -> message.at().isAfter(bar.heardUntil()))
                .filter(message -> trust.trusts(message.chat())
                        || trust.feeds(store, message.chat(), message.received().speakerId()))
                .toList();
        return ProvisionalReading.of(List.of(content), since, journal.texts(), context.settings()).stream()
                .anyMatch(ProvisionalReading::confirms);
    }

    private Fact record(@Nullable Fact before, StoredFact stored, String fingerprint, boolean withheld) {
        Set<String> held = new HashSet<>(Set.of(fingerprint));
        if (before != null) {
            held.add(before.fingerprint());
            before.past().forEach(version -> held.add(version.fingerprint()));
        }
        boolean newText = before != null && !before.fingerprint().equals(fingerprint);
        // Without versions, updated_at also moves on a helpful mark, so it dates a text only if we saw the text change.
        Instant storedAt = Stream.of(
                        stored.storedAt(), newText ? stored.updatedAt() : null, stored.createdAt(), stored.updatedAt())
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        Recorded recorded = journal.add(sealer -> {
            TextId text = withheld ? null : sealer.seal(stored.content());
            List<PastVersion> earlier = new ArrayList<>();
            for (StoredFact.Version version : withheld ? List.<StoredFact.Version>of() : stored.earlier()) {
                String own = journal.fingerprint(version.content());
                if (held.add(own)) {
                    earlier.add(new PastVersion(
                            journal.sealUnlessBarred(sealer, version.content()), own, version.storedAt()));
                }
            }
            Labels labels = withheld ? new Labels(null, null, null, 0, false, null) : labels(sealer, stored);
            return new FactVersionRecorded(
                    before == null ? sealer.seq() : before.id(),
                    store,
                    generation,
                    stored.id(),
                    text,
                    fingerprint,
                    stored.createdAt(),
                    storedAt,
                    earlier,
                    counters(stored, labels),
                    now);
        });
        return facts.withId(((FactVersionRecorded) recorded.event()).fact()).orElseThrow();
    }

    private static Counters counters(StoredFact stored, Labels labels) {
        return new Counters(
                stored.trust(),
                stored.retrievals(),
                stored.helpful(),
                stored.origin(),
                stored.versionId(),
                stored.updatedAt(),
                labels);
    }

    private boolean labelsStand(Labels kept, StoredFact stored) {
        boolean lost = kept.tags() != null && journal.texts().find(kept.tags()).isEmpty();
        return !lost
                && Objects.equals(kept.marks(), stored.marks())
                && Objects.equals(kept.digest(), labelsDigest(stored))
                && Objects.equals(kept.category(), plainCategory(stored));
    }

    private @Nullable String labelsDigest(StoredFact stored) {
        return stored.tags().isEmpty() && plainCategory(stored) != null
                ? null
                : journal.log().digests().of(stored.category() + "\n" + stored.tags());
    }

    private static @Nullable String plainCategory(StoredFact stored) {
        if (stored.category().isEmpty()) {
            return "general";
        }
        return PLAIN_CATEGORIES.contains(stored.category()) ? stored.category() : null;
    }

    /** The provider's keywords are the last line of the tags. They are a model's guesses, so they do not count as tags. */
    private Labels labels(Sealer sealer, StoredFact stored) {
        String tags = stored.tags();
        int keywords = ("\n" + tags).lastIndexOf("\nkeywords: ");
        String own = keywords < 0 ? tags : tags.substring(0, keywords);
        int count = own.isEmpty()
                ? 0
                : (int) Arrays.stream(own.split(",", -1))
                        .filter(tag -> !tag.isBlank())
                        .count();
        String category = plainCategory(stored);
        return new Labels(
                category,
                category == null ? sealIfSafe(sealer, stored.category()) : null,
                sealIfSafe(sealer, tags),
                count,
                keywords >= 0,
                labelsDigest(stored),
                stored.marks());
    }

    /** Labels are shown beside a fact, and nothing else would screen them. */
    private @Nullable TextId sealIfSafe(Sealer sealer, String label) {
        return label.isEmpty()
                        || label.length() > StoredFact.MAX_LENGTH
                        || Screen.hazardOf(label).isPresent()
                ? null
                : journal.sealUnlessBarred(sealer, label);
    }

    private void close(StoredFact stored) {
        Fact fact = known.get(stored.id());
        StoredFact.Merge merge = stored.merge();
        Fact keeper = merge == null ? null : known.get(merge.into());
        if (fact == null || fact.status() == Fact.Status.FORGOTTEN) {
            return;
        }
        if (merge != null && keeper != null) {
            if (fact.merge() == null || fact.merge().into() != keeper.id()) {
                journal.add(new FactMerged(fact.id(), keeper.id(), merge.intoVersion(), now));
            }
        } else if (fact.status() == Fact.Status.LIVE) {
            journal.add(new FactEnded(fact.id(), now));
        }
    }

    private List<Removal> removals() {
        List<Long> forgotten = new ArrayList<>();
        List<String> refs = new ArrayList<>();
        Set<String> unseen = new HashSet<>();
        snapshot.tombstones().forEach((id, digests) -> {
            Fact fact = known.get(id);
            String ref = (store.isEmpty() ? id : store + "#" + id) + "@" + generation;
            if (fact != null && fact.status() != Fact.Status.FORGOTTEN) {
                forgotten.add(fact.id());
                refs.add(ref);
            } else if (fact == null && !journal.ledger().forgets().covers(ref)) {
                refs.add(ref);
                unseen.addAll(digests);
            }
        });
        List<Fact> removed = known.values().stream()
                .filter(fact ->
                        snapshot.absence() != StoreSnapshot.Absence.UNKNOWN && fact.status() != Fact.Status.FORGOTTEN)
                .filter(fact -> {
                    String id = fact.version().hermesId();
                    return !snapshot.facts().containsKey(id)
                            && !snapshot.skipped().contains(id)
                            && !snapshot.tombstones().containsKey(id);
                })
                .sorted(Comparator.comparingLong(Fact::id))
                .toList();
        List<Removal> removals = new ArrayList<>();
        if (!refs.isEmpty()) {
            boolean matchable = !unseen.isEmpty() && snapshot.tombstoneKey().matches("([0-9a-fA-F]{2})+");
            removals.add(new Removal(
                    Trigger.TOMBSTONE,
                    forgotten,
                    refs,
                    matchable ? new Tombstones(snapshot.tombstoneKey(), unseen) : null));
        }
        if (!removed.isEmpty()) {
            removals.add(new Removal(
                    Trigger.REMOVED,
                    removed.stream().map(Fact::id).toList(),
                    removed.stream().map(Fact::lastingRef).toList(),
                    null));
        }
        return removals;
    }
}
