package dreamlog.projections.reading;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.FactEvent.StoreKind;
import dreamlog.events.FileEvent.Entry;
import dreamlog.events.FileEvent.MemoryFile;
import dreamlog.events.FileEvent.PendingWrite;
import dreamlog.events.Finding;
import dreamlog.events.Finding.Marked;
import dreamlog.events.Finding.Near;
import dreamlog.events.Finding.Overlapping;
import dreamlog.events.Finding.Stated;
import dreamlog.events.Finding.Trait;
import dreamlog.events.Finding.Vanished;
import dreamlog.events.Span;
import dreamlog.events.TextId;
import dreamlog.projections.deciding.Score;
import dreamlog.projections.ledger.Fact;
import dreamlog.projections.likeness.Anchors;
import dreamlog.projections.likeness.ClashSearch;
import dreamlog.projections.likeness.DuplicateSearch;
import dreamlog.projections.likeness.EntryChanges;
import dreamlog.projections.likeness.MemoryIndex;
import dreamlog.projections.likeness.Wording;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import dreamlog.projections.text.Excerpts;
import dreamlog.projections.traits.FactTraits;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** How the memory files stand to the facts, to the approval queue, and to what they were. */
final class MemoryReading {
    /** An entry longer than this is not shown whole, so the agent must not replace it. */
    private static final int EDITABLE_LENGTH = 1200;

    private static final int HEAD_LENGTH = 60;

    private final Page page;
    private final Consumer<Finding> findings;
    private final List<Wording> wordings;

    MemoryReading(Page page, Consumer<Finding> findings) {
        this.page = page;
        this.findings = findings;
        wordings = wordingsOf(page.entries);
    }

    private List<Wording> wordingsOf(List<Page.Line> lines) {
        return lines.stream().map(line -> page.wording(line.text())).toList();
    }

    void compareWith(List<Wording> facts) {
        List<Page.Line> editable = page.entries.stream()
                .filter(line -> line.file().target() != null)
                .toList();
        MemoryIndex all = new MemoryIndex(wordings);
        MemoryIndex targets = editable.size() == page.entries.size() ? all : new MemoryIndex(wordingsOf(editable));
        List<Wording> queued = page.input.pending().stream()
                .map(write -> write.content() == null
                        ? null
                        : page.textOrNull(write.content().text()))
                .filter(Objects::nonNull)
                .map(page::wording)
                .toList();
        MemoryIndex staged = new MemoryIndex(queued);
        AliasRules aliases = new AliasRules(
                page.settings.get(Setting.ALIAS_RULES),
                page.entries.stream().map(Page.Line::text).collect(Collectors.joining("\n")));
        for (int i = 0; i < facts.size(); i++) {
            Wording wording = facts.get(i);
            Fact fact = page.facts.get(i);
            TextId id = fact.text();
            OptionalInt holder = all.holding(wording);
            if (holder.isPresent()) {
                findings.accept(Marked.as(id, Trait.IN_MEMORY));
                stating(wording, page.entries.get(holder.getAsInt()).id())
                        .ifPresent(claim -> findings.accept(new Stated(id, claim)));
            }
            boolean isStaged = !queued.isEmpty() && staged.holding(wording).isPresent();
            if (isStaged) {
                findings.accept(Marked.as(id, Trait.STAGED));
            }
            if (aliases.cover(page.factTexts.get(i))) {
                findings.accept(Marked.as(id, Trait.ALIASED));
            } else if (!isStaged && page.input.kindOf(fact) != StoreKind.EXTRA) {
                all.conflicts(wording)
                        .forEach(conflict -> findings.accept(FactReading.clashing(
                                id, page.entries.get(conflict.entry()).id(), conflict.clash())));
            }
            Optional<MemoryIndex.Nearest> nearest = targets.nearest(wording);
            if (nearest.isPresent()) {
                findings.accept(new Near(
                        id,
                        editable.get(nearest.get().entry()).id(),
                        Score.rounded(nearest.get().overlap())));
            } else if (holder.isPresent()
                    && page.entries.get(holder.getAsInt()).file().target() != null) {
                // A short fact shares too few words to have a nearest entry, yet this is the one to edit.
                findings.accept(new Near(id, page.entries.get(holder.getAsInt()).id(), 1));
            }
        }
    }

    /** None if the fact is spread over several claims of the entry, since an edit touches only one. */
    private Optional<Span> stating(Wording fact, TextId entry) {
        List<EntryClaim> claims = page.claims.stream()
                .filter(claim -> claim.span().text().equals(entry))
                .toList();
        MemoryIndex index = new MemoryIndex(
                claims.stream().map(claim -> page.wording(claim.text())).toList());
        OptionalInt holder = claims.size() == 1 ? OptionalInt.of(0) : index.holding(fact);
        return holder.stream().mapToObj(at -> claims.get(at).span()).findAny();
    }

    /** Copies and clashes inside each file. */
    void compareClaims() {
        for (String target : List.of("memory", "user")) {
            List<EntryClaim> claims = page.claims.stream()
                    .filter(claim -> claim.target().equals(target))
                    .toList();
            List<Wording> texts =
                    claims.stream().map(claim -> page.wording(claim.text())).toList();
            DuplicateSearch.find(
                            texts,
                            page.settings.number(Setting.MIN_CONTAINMENT),
                            page.settings.whole(Setting.MAX_PAIR_CHECKS))
                    .pairs()
                    .forEach(pair -> {
                        int richer = pair.duplicate().richerSide();
                        boolean keepA = richer == 0 ? pair.a() < pair.b() : richer < 0;
                        findings.accept(new Overlapping(
                                claims.get(keepA ? pair.a() : pair.b()).span(),
                                claims.get(keepA ? pair.b() : pair.a()).span(),
                                false));
                    });
            ClashSearch.find(texts)
                    .forEach(pair -> findings.accept(new Overlapping(
                            claims.get(Math.min(pair.a(), pair.b())).span(),
                            claims.get(Math.max(pair.a(), pair.b())).span(),
                            true)));
        }
    }

    void readEntries() {
        List<String> markers = page.settings.list(Setting.PINNED_MARKERS);
        for (Page.Line line : page.entries) {
            String lower = line.text().toLowerCase(Locale.ROOT);
            if (markers.stream()
                    .anyMatch(marker -> !marker.isBlank() && lower.contains(marker.toLowerCase(Locale.ROOT)))) {
                findings.accept(Marked.as(line.id(), Trait.PINNED));
            }
            if (new FactTraits(line.text()).givesAName()) {
                findings.accept(Marked.as(line.id(), Trait.NAME));
            }
            if (page.input.pending().stream().anyMatch(write -> edits(write, line))) {
                findings.accept(Marked.as(line.id(), Trait.QUEUED));
            }
            if (line.file().target() != null
                    && line.entry().chars() <= EDITABLE_LENGTH
                    && !page.hazards.containsKey(line.id())) {
                List<String> siblings = page.entries.stream()
                        .filter(other -> other.file().path().equals(line.file().path()))
                        .map(Page.Line::text)
                        .toList();
                Anchors.oldText(line.text(), siblings)
                        .ifPresent(range -> findings.accept(
                                new Marked(line.id(), Trait.ANCHORED, null, List.of(Page.span(line.id(), range)))));
            }
        }
        for (Entry probe : page.input.personal().getOrDefault(Setting.PROBES.key(), List.of())) {
            TextId id = probe.text();
            Optional<String> phrase = Optional.ofNullable(id)
                    .flatMap(page::screened)
                    .flatMap(Settings::json)
                    .map(JsonNode::asText);
            if (id != null && phrase.isPresent() && !EntryChanges.covers(page.wording(phrase.get()), wordings)) {
                findings.accept(Marked.as(id, Trait.PROBE_MISSING));
            }
        }
    }

    private boolean edits(PendingWrite write, Page.Line line) {
        String old =
                write.oldText() == null ? null : page.textOrNull(write.oldText().text());
        return old != null
                && write.target().equals(line.file().target())
                && line.text().contains(old);
    }

    /** Entries that were forgotten have no text here, and so their removal is no loss. */
    void compareWithBaseline() {
        Set<String> present = digests(page.input.memory());
        Set<String> before = digests(page.input.baseline());
        if (present.containsAll(before)) {
            return;
        }
        List<Page.Line> added = page.entries.stream()
                .filter(line -> !before.contains(line.entry().digest()))
                .toList();
        List<Wording> addedWordings = wordingsOf(added);
        List<Page.Line> old = page.linesOf(page.input.baseline());
        List<Wording> oldWordings = wordingsOf(old);
        for (int i = 0; i < old.size(); i++) {
            Page.Line line = old.get(i);
            if (present.contains(line.entry().digest())) {
                continue;
            }
            List<Wording> others = new ArrayList<>(oldWordings);
            Wording wording = others.remove(i);
            OptionalInt successor = EntryChanges.successor(wording, addedWordings);
            String head = Excerpts.first(line.text(), HEAD_LENGTH);
            int cutTo = added.stream()
                    .filter(other -> other.text().startsWith(head))
                    .mapToInt(other -> other.entry().chars())
                    .max()
                    .orElse(0);
            findings.accept(new Vanished(
                    line.entry().digest(),
                    EntryChanges.survives(wording, addedWordings, others),
                    successor.isPresent()
                            ? added.get(successor.getAsInt()).entry().fingerprint()
                            : null,
                    cutTo));
        }
    }

    private static Set<String> digests(List<MemoryFile> files) {
        return files.stream()
                .flatMap(file -> file.entries().stream())
                .map(Entry::digest)
                .collect(Collectors.toSet());
    }
}
