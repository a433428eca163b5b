package dreamlog.projections.report.deciding;

import dreamlog.events.Decisions.Conflict;
import dreamlog.events.Decisions.Item;
import dreamlog.events.Decisions.Rejection;
import dreamlog.events.Decisions.Relations;
import dreamlog.events.Decisions.Shown;
import dreamlog.events.FactEvent.StoreKind;
import dreamlog.events.Finding.Alike;
import dreamlog.events.Finding.Clashing;
import dreamlog.events.PersonEvent.FactRejected;
import dreamlog.events.Section;
import dreamlog.events.Span;
import dreamlog.events.TextId;
import dreamlog.projections.beliefs.Assessment;
import dreamlog.projections.beliefs.Cooldowns;
import dreamlog.projections.beliefs.Obstacle;
import dreamlog.projections.beliefs.Offers;
import dreamlog.projections.beliefs.Support;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sections that list facts. Cooldowns filter before the cap, and only what is published starts to rest. */
final class FactSections {
    private static final int CONFIRM_CAP = 10;
    private static final int CONFIRM_ASK_CAP = 3;
    private static final Duration CONFIRMED_REST = Duration.ofDays(30);
    private static final double DECAY_TRUST = 0.5;
    private static final Comparator<Assessment> BEST_FIRST =
            Comparator.comparingDouble(one -> -one.score().total());
    private static final Comparator<Assessment> NEWEST_FIRST = Comparator.comparingInt(
                    (Assessment one) -> one.score().daysOld())
            .thenComparingLong(one -> -one.fact().id());

    private final Draft draft;
    private final Settings settings;
    private final List<Assessment> all;
    private final Map<Section, List<Item>> sections = new EnumMap<>(Section.class);
    private final Map<TextId, List<TextId>> twins = new HashMap<>();
    private final Set<TextId> factTexts = new HashSet<>();
    private final Set<Long> promoted = new HashSet<>();
    private final int cap;
    private final Duration seenCooldown;
    private int twinsFolded;

    private FactSections(Draft draft, List<Assessment> all) {
        this.draft = draft;
        this.all = all;
        settings = draft.settings;
        cap = settings.whole(Setting.PUBLISH_CAP);
        seenCooldown = settings.days(Setting.SEEN_COOLDOWN);
        all.forEach(one -> factTexts.add(one.fact().text()));
        for (Alike pair : draft.findings.alike()) {
            if (pair.twins()) {
                twins.computeIfAbsent(pair.a(), key -> new ArrayList<>()).add(pair.b());
                twins.computeIfAbsent(pair.b(), key -> new ArrayList<>()).add(pair.a());
            }
        }
    }

    static Map<Section, List<Item>> decide(Draft draft, List<Assessment> all) {
        FactSections sections = new FactSections(draft, all);
        sections.setAside();
        sections.promotions();
        sections.newFacts();
        sections.conflicts();
        sections.contradicted();
        sections.decays();
        sections.saidAgain();
        sections.trustFeedback();
        sections.keywords();
        draft.count("store_duplicates", sections.twinsFolded);
        return sections.sections;
    }

    private void setAside() {
        draft.count(
                "rejected_suppressed", where(one -> one.has(Obstacle.REJECTED)).count());
        draft.count(
                "staged_suppressed",
                where(one -> one.eligible() && one.has(Obstacle.STAGED) && !one.has(Obstacle.IN_MEMORY))
                        .count());
        // Those that the agent has not heard of come first, so that the cap cannot hide them for ever.
        List<Item> unsafe = list(
                Section.QUARANTINED,
                where(one -> one.has(Obstacle.UNSAFE) && !one.has(Obstacle.REJECTED))
                        .sorted(Comparator.comparing(one -> draft.everShown(
                                Section.QUARANTINED.key(), one.fact().fingerprint()))));
        unsafe.stream()
                .filter(item ->
                        !draft.everShown(Section.QUARANTINED.key(), item.fact().fingerprint()))
                .forEach(item -> draft.shown.add(
                        new Shown(Section.QUARANTINED.key(), item.fact().fingerprint())));
        list(
                Section.EXPIRED_EVENTS,
                where(one -> one.has(Obstacle.EXPIRED) && !one.has(Obstacle.REJECTED) && !one.has(Obstacle.UNSAFE))
                        .sorted(NEWEST_FIRST));
        list(
                Section.EPHEMERAL_EVENTS,
                where(one -> one.has(Obstacle.PASSING) && one.passesBut(Obstacle.PASSING, Obstacle.RESTING))
                        .sorted(BEST_FIRST));
    }

    private void promotions() {
        List<Assessment> ready =
                where(one -> one.passesBut(Obstacle.RESTING)).sorted(BEST_FIRST).toList();
        ready.forEach(one -> promoted.add(one.fact().id()));
        Duration cooldown = settings.days(Setting.PROMOTION_COOLDOWN);
        Offers offers = new Offers(draft.input.held());
        List<Assessment> unsettled =
                ready.stream().filter(one -> offers.settling(one).isEmpty()).toList();
        draft.count("promotions", publish(Section.PROMOTIONS, unsettled, cooldown, cap));
    }

    private void newFacts() {
        List<Assessment> recent = where(
                        one -> one.eligible() && one.score().daysOld() <= settings.whole(Setting.THEMES_DAYS))
                .toList();
        draft.count("new_facts_window", recent.size());
        List<Assessment> fresh = recent.stream()
                .filter(one -> one.sound()
                        && !one.inMemory()
                        && !one.has(Obstacle.INFERRED)
                        && !one.has(Obstacle.ONE_OFF_REQUEST))
                .filter(one -> !promoted.contains(one.fact().id()))
                .sorted(NEWEST_FIRST)
                .toList();
        publish(Section.NEW_FACTS, fresh, seenCooldown, settings.whole(Setting.NEW_FACTS_CAP));
        draft.count("new_facts_reviewed", published(Section.NEW_FACTS));
    }

    private void conflicts() {
        List<Assessment> clashing = where(
                        one -> one.sound() && !promoted.contains(one.fact().id()) && !one.has(Obstacle.PASSING))
                .filter(one -> !conflictsWithMemory(one).isEmpty())
                .sorted(BEST_FIRST)
                .toList();
        draft.count("conflicts", publish(Section.CONFLICTS, clashing, seenCooldown, cap));
    }

    /** Asked once. The rest ends when a person confirms the fact again; a new text has a new fingerprint. */
    private void contradicted() {
        String bucket = Section.CONTRADICTED.key();
        List<Assessment> open = new ArrayList<>();
        for (Assessment one : all) {
            if (one.support().heard().isEmpty() && !one.has(Obstacle.CONTRADICTED)) {
                continue;
            }
            Optional<Instant> asked =
                    draft.input.reported().shownAt(bucket, one.fact().fingerprint());
            boolean confirmedSince = asked.filter(at -> one.support().daysAfter(at) > 0
                            || one.fact()
                                    .lastConfirmed(true)
                                    .filter(at::isBefore)
                                    .isPresent())
                    .isPresent();
            if (confirmedSince) {
                draft.lift(bucket, one.fact().fingerprint());
            }
            // That a cold has passed is news only if memory still says otherwise.
            boolean worthAsking = !one.has(Obstacle.PASSING) || one.inMemory();
            if (one.eligible()
                    && one.has(Obstacle.CONTRADICTED)
                    && worthAsking
                    && (asked.isEmpty() || confirmedSince)) {
                open.add(one);
            }
        }
        open.sort(Comparator.comparing((Assessment one) -> !one.inMemory())
                .thenComparing(one -> one.denials().isEmpty())
                .thenComparing(BEST_FIRST));
        list(Section.CONTRADICTED, open.stream())
                .forEach(item -> draft.shown.add(new Shown(bucket, item.fact().fingerprint())));
    }

    private void decays() {
        boolean heardEverything = !draft.input.opened().sources().sessions().failed()
                && draft.input.reader().backlog() == 0;
        List<Assessment> unused = where(one -> heardEverything
                        && one.sound()
                        && !one.inMemory()
                        && draft.input.kindOf(one.fact()) != StoreKind.EXTRA
                        && one.fact().counters().retrievals() == 0
                        && one.support().counted().isEmpty()
                        && one.score().daysOld() > 2 * settings.whole(Setting.THEMES_DAYS)
                        && one.fact().counters().trust() <= DECAY_TRUST)
                .sorted(NEWEST_FIRST.reversed())
                .toList();
        draft.count("fact_decays", publish(Section.FACT_DECAYS, unused, seenCooldown, cap));
    }

    /** Only days since the store's last confirmation count, so the same words never raise trust twice. */
    private void saidAgain() {
        Map<Boolean, List<Assessment>> byInferred = where(
                        one -> one.support().days() >= 2 && one.sound() && ofProvider(one))
                .filter(one -> draft.input.mainFeatures().confirmations() && !one.has(Obstacle.ONE_OFF_REQUEST))
                .filter(one -> one.fact()
                        .lastConfirmed(false)
                        .map(at -> !Cooldowns.within(draft.input.held(), at, CONFIRMED_REST)
                                && one.support().daysAfter(at) >= 2)
                        .orElse(true))
                .sorted(Comparator.comparingInt(one -> -one.support().days()))
                .collect(Collectors.partitioningBy(one -> one.has(Obstacle.INFERRED)));
        publish(Section.CONFIRM, byInferred.getOrDefault(false, List.of()), seenCooldown, CONFIRM_CAP);
        publish(Section.CONFIRM_ASK, byInferred.getOrDefault(true, List.of()), seenCooldown, CONFIRM_ASK_CAP);
        draft.count("confirm", published(Section.CONFIRM));
        draft.count("confirm_ask", published(Section.CONFIRM_ASK));
    }

    private void trustFeedback() {
        List<Assessment> recalled = where(one -> one.has(Obstacle.REJECTED) && ofProvider(one))
                .filter(one -> one.fact().counters().trust() >= Decider.trustFloor(settings))
                .sorted(Comparator.comparingDouble(one -> -one.fact().counters().trust()))
                .toList();
        publish(Section.TRUST_FEEDBACK, recalled, seenCooldown, settings.whole(Setting.FEEDBACK_CAP));
        draft.count("trust_feedback", published(Section.TRUST_FEEDBACK));
    }

    private void keywords() {
        List<Assessment> lacking = where(one -> settings.on(Setting.KEYWORDS_ENABLED) && one.sound() && ofProvider(one))
                .filter(one -> !one.fact().counters().labels().keywords())
                .sorted(Comparator.comparingInt(one -> -one.fact().counters().retrievals()))
                .toList();
        publish(Section.KEYWORDS_NEEDED, lacking, seenCooldown, settings.whole(Setting.KEYWORDS_CAP));
        draft.count("keywords_missing", lacking.size());
        draft.count("keywords_needed", published(Section.KEYWORDS_NEEDED));
    }

    /** Whether the agent's fact tools can reach it. */
    private boolean ofProvider(Assessment one) {
        return one.fact().store().isEmpty()
                && settings.text(Setting.FACT_SOURCE).equals("holographic");
    }

    private Stream<Assessment> where(Predicate<Assessment> condition) {
        return all.stream().filter(condition);
    }

    private int published(Section section) {
        return sections.getOrDefault(section, List.of()).size();
    }

    /** A section without a cooldown. */
    private List<Item> list(Section section, Stream<Assessment> members) {
        List<Assessment> everyone = members.toList();
        draft.count(section.key(), everyone.size());
        List<Item> items = everyone.stream()
                .limit(cap)
                .map(one -> item(section, one, List.of()))
                .toList();
        sections.put(section, items);
        return items;
    }

    /** Returns how many items were due, before the cap. */
    private int publish(Section section, List<Assessment> candidates, Duration cooldown, int most) {
        Map<TextId, Assessment> due = new LinkedHashMap<>();
        candidates.stream()
                .filter(one -> !draft.resting(section.key(), one.fact().fingerprint(), cooldown))
                .forEach(one -> due.put(one.fact().text(), one));
        draft.count(section.key() + "_suppressed", candidates.size() - due.size());
        boolean foldTwins = section == Section.PROMOTIONS || section == Section.NEW_FACTS;
        List<Item> items = new ArrayList<>();
        int total = 0;
        for (Assessment one : List.copyOf(due.values())) {
            if (due.remove(one.fact().text()) == null) {
                continue;
            }
            List<Fact> folded = new ArrayList<>();
            for (TextId twin : foldTwins ? twins.getOrDefault(one.fact().text(), List.of()) : List.<TextId>of()) {
                Optional.ofNullable(due.remove(twin)).ifPresent(other -> folded.add(other.fact()));
            }
            twinsFolded += folded.size();
            if (total++ < most) {
                items.add(item(section, one, folded));
                Stream.concat(Stream.of(one.fact()), folded.stream())
                        .forEach(fact -> draft.shown.add(new Shown(section.key(), fact.fingerprint())));
            }
        }
        sections.put(section, items);
        return total;
    }

    private List<Conflict> conflictsWithMemory(Assessment one) {
        List<Clashing> clashes = draft.findings.clashesOf(one.fact().text());
        return clashes.isEmpty()
                ? List.of()
                : clashes.stream()
                        .filter(clash -> !factTexts.contains(clash.other()))
                        .map(clash -> new Conflict(clash, null, draft.findings.unsafe(clash.other())))
                        .toList();
    }

    private Item item(Section section, Assessment one, List<Fact> folded) {
        Fact fact = one.fact();
        boolean denied = section == Section.CONTRADICTED;
        FactRejected rejected = one.rejection();
        TextId reason = rejected == null ? null : rejected.reason();
        Relations relations = new Relations(
                folded.stream().map(Fact::ref).toList(),
                rejected == null
                        ? null
                        : new Rejection(rejected.at(), reason == null || draft.findings.unsafe(reason) ? null : reason),
                draft.findings
                        .nearest(fact.text())
                        .flatMap(near ->
                                draft.entry(near.entry(), near.overlap()).map(entry -> entry.at(near.item())))
                        .orElse(null),
                denied ? Stream.ofNullable(one.supersededBy()).toList() : conflictsWithMemory(one),
                denied ? newValue(one.denials()) : null);
        return new Item(
                fact.reference(),
                draft.input.kindOf(fact),
                fact.counters().labels(),
                fact.origin(),
                fact.counters().trust(),
                fact.counters().retrievals(),
                one.score().daysOld(),
                one.score().total(),
                one.score().signals(),
                one.support().counted().size(),
                one.support().days(),
                Support.evidence(denied ? one.denials() : one.support().counted()),
                draft.findings.traitsOf(fact.text()),
                relations);
    }

    static @Nullable Span newValue(List<Support.Heard> denials) {
        return denials.stream()
                .filter(Support.Heard::quotable)
                .map(denial -> denial.mention().newValue())
                .filter(Objects::nonNull)
                .reduce((older, newer) -> newer)
                .orElse(null);
    }
}
