package dreamlog.projections.report.deciding;

import dreamlog.events.Decisions.EntryItem;
import dreamlog.events.Decisions.NearEntry;
import dreamlog.events.Decisions.Shown;
import dreamlog.events.FileEvent.Entry;
import dreamlog.events.FileEvent.MemoryFile;
import dreamlog.events.Finding.Mention;
import dreamlog.events.Finding.Trait;
import dreamlog.events.Finding.Vanished;
import dreamlog.events.NightEvent.Availability;
import dreamlog.events.NightEvent.Sources;
import dreamlog.events.Section;
import dreamlog.events.Span;
import dreamlog.events.TextId;
import dreamlog.projections.beliefs.Assessment;
import dreamlog.projections.beliefs.Cooldowns;
import dreamlog.projections.beliefs.Obstacle;
import dreamlog.projections.beliefs.Support;
import dreamlog.projections.beliefs.Tonight;
import dreamlog.projections.ledger.Buckets;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** What to ask about the entries of MEMORY.md and USER.md: "still current?" and "someone said otherwise". */
final class EntryQuestions {
    private static final int TOO_SHORT = 10;

    private final Draft draft;
    private final Settings settings;
    private final Set<TextId> heardThroughAFact = new HashSet<>();
    private final List<EntryItem> stale = new ArrayList<>();
    private final List<EntryItem> contradicted = new ArrayList<>();

    /** Entries that a contradicted fact already points to are not asked about again. */
    EntryQuestions(Draft draft, List<Assessment> facts) {
        this.draft = draft;
        settings = draft.settings;
        Set<TextId> covered = new HashSet<>();
        facts.stream()
                .filter(fact -> fact.eligible() && fact.has(Obstacle.CONTRADICTED) && fact.inMemory())
                .forEach(fact ->
                        draft.findings.nearest(fact.fact().text()).ifPresent(near -> covered.add(near.entry())));
        facts.stream()
                .filter(fact -> fact.support().days() > 0)
                .forEach(fact -> draft.findings
                        .stated(fact.fact().text())
                        .ifPresent(claim -> heardThroughAFact.add(claim.text())));
        Set<String> rewritten = passOnAnswers();

        for (MemoryFile file : draft.input.memory()) {
            for (int index = 0; index < file.entries().size(); index++) {
                Entry entry = file.entries().get(index);
                Optional<NearEntry> shown = Optional.ofNullable(entry.text()).flatMap(text -> draft.entry(text, 1));
                if (shown.isEmpty()
                        || shown.get().unsafe()
                        || covered.contains(entry.text())
                        || draft.findings.has(shown.get().entry(), Trait.QUEUED)) {
                    continue;
                }
                Support support = draft.lately.of(entry);
                if (!askIfDenied(index, entry, shown.get(), support) && !rewritten.contains(entry.fingerprint())) {
                    askIfUnheard(index, entry, shown.get(), support);
                }
            }
        }
        draft.count("md_decays", stale.size());
    }

    /** Rewriting an entry answers the question about it. */
    private Set<String> passOnAnswers() {
        Set<String> rewritten = new TreeSet<>();
        draft.input.baseline().stream()
                .flatMap(file -> file.entries().stream())
                .filter(old -> draft.everShown(Buckets.STALE_ENTRIES, old.fingerprint())
                        || draft.everShown(Buckets.REWRITTEN_ENTRIES, old.fingerprint()))
                .forEach(old ->
                        draft.findings.vanished(old).map(Vanished::successor).ifPresent(rewritten::add));
        rewritten.forEach(successor -> draft.shown.add(new Shown(Buckets.REWRITTEN_ENTRIES, successor)));
        return rewritten;
    }

    private boolean askIfDenied(int index, Entry entry, NearEntry shown, Support support) {
        String bucket = Section.CONTRADICTED.key();
        Optional<Instant> asked = draft.input.reported().shownAt(bucket, entry.fingerprint());
        boolean confirmedSince = asked.filter(at -> support.daysAfter(at) > 0).isPresent();
        if (confirmedSince) {
            draft.lift(bucket, entry.fingerprint());
        }
        Instant added = draft.input.entryAddedAt().get(entry.fingerprint());
        Instant since = added == null ? Instant.MIN : added.minus(Tonight.NOTICED_WITHIN);
        List<Support.Heard> denials = support.byClaim().stream()
                .flatMap(claim -> claim.standingDenials(since).stream())
                .toList();
        if (!denials.isEmpty()
                && (asked.isEmpty() || confirmedSince)
                && contradicted.size() < settings.whole(Setting.PUBLISH_CAP)) {
            Mention first = denials.get(0).mention();
            Span line =
                    first.oldValue() != null && denials.get(0).evidence().byReader() ? first.oldValue() : first.claim();
            contradicted.add(new EntryItem(
                    index,
                    draft.findings.has(shown.entry(), Trait.DOCUMENT) ? shown.at(line) : shown,
                    null,
                    Support.evidence(denials),
                    FactSections.newValue(denials)));
            draft.shown.add(new Shown(bucket, entry.fingerprint()));
        }
        return !denials.isEmpty();
    }

    private void askIfUnheard(int index, Entry entry, NearEntry shown, Support support) {
        Sources sources = draft.input.opened().sources();
        Instant added = draft.input.entryAddedAt().getOrDefault(entry.fingerprint(), draft.input.watchedSince());
        Duration confirmedRest = settings.days(Setting.ENTRY_CONFIRMED_COOLDOWN);
        boolean due = !sources.sessions().failed()
                && sources.facts() != Availability.UNAVAILABLE
                && entry.chars() > TOO_SHORT
                && support.counted().isEmpty()
                && !draft.findings.has(shown.entry(), Trait.PINNED)
                && !draft.findings.has(shown.entry(), Trait.NAME)
                && !heardThroughAFact.contains(shown.entry())
                && draft.input.reader().backlog() == 0
                && !Cooldowns.within(draft.input.held(), added, settings.days(Setting.ENTRY_DECAY_DAYS))
                && !draft.resting(Buckets.REWRITTEN_ENTRIES, entry.fingerprint(), confirmedRest)
                && stale.size() < settings.whole(Setting.PUBLISH_CAP);
        if (due
                && draft.showUnlessResting(
                        Buckets.STALE_ENTRIES,
                        entry.fingerprint(),
                        settings.days(Setting.ENTRY_ASK_COOLDOWN).plus(confirmedRest))) {
            Integer lastMentionDays = draft.beliefs.of(entry).counted().stream()
                    .map(heard -> (int) Duration.between(heard.message().at(), draft.input.now())
                            .toDays())
                    .min(Comparator.naturalOrder())
                    .orElse(null);
            stale.add(new EntryItem(index, shown, lastMentionDays, List.of(), null));
        }
    }

    List<EntryItem> stale() {
        return stale;
    }

    List<EntryItem> contradicted() {
        return contradicted;
    }
}
