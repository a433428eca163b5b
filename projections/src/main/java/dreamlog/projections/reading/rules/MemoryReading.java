package dreamlog.projections.reading.rules;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.FactEvent.StoreKind;
import dreamlog.events.FileEvent.Entry;
import dreamlog.events.FileEvent.MemoryFile;
import dreamlog.events.FileEvent.PendingWrite;
import dreamlog.events.Finding;
import dreamlog.events.Finding.Clashing;
import dreamlog.events.Finding.Marked;
import dreamlog.events.Finding.Overlapping;
import dreamlog.events.Finding.Stated;
import dreamlog.events.Finding.Trait;
import dreamlog.events.Finding.Vanished;
import dreamlog.events.Span;
import dreamlog.events.TextId;
import dreamlog.projections.beliefs.Score;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.ledger.NightInput;
import dreamlog.projections.likeness.Anchors;
import dreamlog.projections.likeness.ClashSearch;
import dreamlog.projections.likeness.DuplicateSearch;
import dreamlog.projections.likeness.EntryChanges;
import dreamlog.projections.likeness.MemoryIndex;
import dreamlog.projections.likeness.Subjecthood;
import dreamlog.projections.likeness.Wording;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import dreamlog.projections.text.Excerpts;
import dreamlog.projections.text.Items;
import dreamlog.projections.traits.FactTraits;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/** How the memory files stand to the facts, to the approval queue, and to what they were. */
final class MemoryReading {
    /** An entry longer than this is not shown whole, so the agent must not replace it. */
    private static final int EDITABLE_LENGTH = 1200;

    private static final int HEAD_LENGTH = 60;

    private final NightInput input;
    private final UnsealedInput unsealed;
    private final Consumer<Finding> findings;
    private final List<Wording> wordings;

    MemoryReading(NightInput input, UnsealedInput unsealed, Consumer<Finding> findings) {
        this.input = input;
        this.unsealed = unsealed;
        this.findings = findings;
        wordings = wordingsOf(unsealed.entries);
    }

    private List<Wording> wordingsOf(List<UnsealedInput.Line> lines) {
        return lines.stream().map(line -> unsealed.wording(line.text())).toList();
    }

    void compareWith(IntFunction<Wording> facts) {
        Comparison comparison = new Comparison();
        unsealed.eachIndex(unsealed.facts.size(), i -> {
                    Fact fact = unsealed.facts.get(i);
                    boolean mayClash = input.kindOf(fact) != StoreKind.EXTRA;
                    return comparison.with(fact, unsealed.factTexts.get(i), facts.apply(i), mayClash);
                })
                .forEach(found -> found.forEach(findings));
    }

    /** The entries and the queued writes, ready for any fact. */
    private final class Comparison {
        private final List<String> queued = input.pending().stream()
                .map(write -> write.content() == null
                        ? null
                        : unsealed.textOrNull(write.content().text()))
                .filter(Objects::nonNull)
                .toList();
        private final List<Item> items = itemsOf(unsealed.entries);
        private final List<Item> editable = items.stream()
                .filter(item -> item.line().file().target() != null)
                .toList();
        private final MemoryIndex all = indexOf(items);
        private final MemoryIndex targets = editable.size() == items.size() ? all : indexOf(editable);
        private final Links links = new Links(unsealed);
        private final MemoryIndex staged =
                new MemoryIndex(queued.stream().map(unsealed::wording).toList());
        private final AliasRules aliases = new AliasRules(
                unsealed.settings.get(Setting.ALIAS_RULES),
                unsealed.entries.stream().map(UnsealedInput.Line::text).collect(Collectors.joining("\n")));

        List<Finding> with(Fact fact, String text, Wording wording, boolean mayClash) {
            TextId id = fact.text();
            List<Finding> found = new ArrayList<>(0);
            Optional<Item> recorded = links.of(id)
                    .flatMap(where -> items.stream()
                            .filter(item -> item.span().overlaps(where))
                            .max(Comparator.comparingInt(
                                    item -> Subjecthood.shared(unsealed.analyzer, text, item.alone()))))
                    .filter(item -> !item.speaksOfAnother(unsealed.analyzer, text));
            Optional<Item> holder = recorded.or(() -> all
                    .holding(
                            wording,
                            index -> !items.get(index).speaksOfAnother(unsealed.analyzer, text)
                                    && !(fact.own()
                                            && Subjecthood.ofAnotherThing(
                                                    unsealed.analyzer,
                                                    items.get(index).alone(),
                                                    text)))
                    .stream()
                    .mapToObj(items::get)
                    .findFirst());
            if (holder.isPresent()) {
                found.add(Marked.as(id, Trait.IN_MEMORY));
                stating(wording, holder.get())
                        .or(() -> recorded.map(item -> item.nearestTo(unsealed.analyzer, text)))
                        .ifPresent(claim -> found.add(new Stated(id, claim)));
            }
            boolean isStaged = !queued.isEmpty() && staged.holding(wording).isPresent();
            if (isStaged) {
                found.add(Marked.as(id, Trait.STAGED));
            }
            if (aliases.cover(text)) {
                found.add(Marked.as(id, Trait.ALIASED));
            } else if (!isStaged && mayClash && recorded.isEmpty()) {
                for (MemoryIndex.Conflict conflict : all.conflicts(wording)) {
                    Item item = items.get(conflict.entry());
                    if (!item.speaksOfAnother(unsealed.analyzer, text)
                            && Subjecthood.among(
                                            unsealed.analyzer,
                                            item.alone(),
                                            items.stream().map(Item::alone).toList(),
                                            text)
                                    != Subjecthood.Meant.ANOTHER) {
                        Clashing clash = FactReading.clashing(id, item.line().id(), conflict.clash());
                        found.add(new Clashing(
                                id,
                                clash.other(),
                                clash.differIn(),
                                clash.inFact(),
                                clash.inOther().stream().flatMap(item::inEntry).toList()));
                    }
                }
            }
            Optional<MemoryIndex.Nearest> nearest = targets.nearest(wording);
            if (nearest.isPresent()) {
                found.add(editable.get(nearest.get().entry())
                        .near(id, Score.rounded(nearest.get().overlap())));
            } else if (holder.isPresent() && holder.get().line().file().target() != null) {
                // A short fact shares too few words to have a nearest entry, yet this is the one to edit.
                found.add(holder.get().near(id, 1));
            }
            return found;
        }
    }

    private static List<Item> itemsOf(List<UnsealedInput.Line> lines) {
        return lines.stream().flatMap(Item::in).toList();
    }

    private MemoryIndex indexOf(List<Item> items) {
        return new MemoryIndex(
                items.stream().map(item -> unsealed.wording(item.compared())).toList());
    }

    /** None if the fact is spread over several claims of the entry, since an edit touches only one. */
    private Optional<Span> stating(Wording fact, Item item) {
        return unsealed.claims.stream()
                .filter(claim ->
                        claim.span().overlaps(item.span()) && MemoryIndex.states(unsealed.wording(claim.text()), fact))
                .map(EntryClaim::span)
                .findFirst();
    }

    /** Copies and clashes inside each file. */
    void compareClaims() {
        for (String target : List.of("memory", "user")) {
            List<EntryClaim> claims = unsealed.claims.stream()
                    .filter(claim -> claim.target().equals(target))
                    .toList();
            List<Wording> texts =
                    claims.stream().map(claim -> unsealed.wording(claim.text())).toList();
            List<Item> items = itemsOf(unsealed.entries);

            DuplicateSearch.find(
                            texts,
                            unsealed.settings.number(Setting.MIN_CONTAINMENT),
                            unsealed.settings.whole(Setting.MAX_PAIR_CHECKS))
                    .pairs()
                    .forEach(pair -> {
                        int richer = pair.duplicate().richerSide();
                        boolean keepA = richer == 0 ? pair.a() < pair.b() : richer < 0;
                        EntryClaim kept = claims.get(keepA ? pair.a() : pair.b());
                        EntryClaim going = claims.get(keepA ? pair.b() : pair.a());
                        if (canGiveWay(going, kept, items)) {
                            findings.accept(new Overlapping(kept.span(), going.span(), false));
                        }
                    });
            ClashSearch.find(texts).forEach(pair -> {
                EntryClaim first = claims.get(Math.min(pair.a(), pair.b()));
                EntryClaim second = claims.get(Math.max(pair.a(), pair.b()));
                if (canGiveWay(first, second, items)) {
                    findings.accept(new Overlapping(first.span(), second.span(), true));
                }
            });
        }
    }

    /** Only a claim about the same thing as the other can, and not the opening that the rest of its entry goes on from. */
    private boolean canGiveWay(EntryClaim going, EntryClaim kept, List<Item> items) {
        Optional<Item> own = items.stream()
                .filter(item -> item.span().overlaps(going.span()))
                .findFirst();
        Optional<Item> other =
                items.stream().filter(item -> item.span().overlaps(kept.span())).findFirst();
        return own.isPresent()
                && other.isPresent()
                && (own.equals(other)
                        || (!own.get().opensWith(going.span())
                                && !Subjecthood.apart(
                                        unsealed.analyzer,
                                        own.get().scopeOf(going.span()),
                                        other.get().alone())
                                && !Subjecthood.apart(
                                        unsealed.analyzer,
                                        other.get().scopeOf(kept.span()),
                                        own.get().alone())));
    }

    void readEntries() {
        List<String> markers = unsealed.settings.list(Setting.PINNED_MARKERS);
        for (UnsealedInput.Line line : unsealed.entries) {
            String lower = line.text().toLowerCase(Locale.ROOT);
            if (markers.stream()
                    .anyMatch(marker -> !marker.isBlank() && lower.contains(marker.toLowerCase(Locale.ROOT)))) {
                findings.accept(Marked.as(line.id(), Trait.PINNED));
            }
            if (new FactTraits(line.text()).givesAName()) {
                findings.accept(Marked.as(line.id(), Trait.NAME));
            }
            if (Items.of(line.text()).size() > 1) {
                findings.accept(Marked.as(line.id(), Trait.DOCUMENT));
            }
            if (input.pending().stream().anyMatch(write -> edits(write, line))) {
                findings.accept(Marked.as(line.id(), Trait.QUEUED));
            }
            if (line.file().target() != null
                    && line.entry().chars() <= EDITABLE_LENGTH
                    && !unsealed.hazards.containsKey(line.id())) {
                List<String> siblings = unsealed.entries.stream()
                        .filter(other -> other.file().path().equals(line.file().path()))
                        .map(UnsealedInput.Line::text)
                        .toList();
                Anchors.oldText(line.text(), siblings)
                        .ifPresent(range -> findings.accept(new Marked(
                                line.id(), Trait.ANCHORED, null, List.of(UnsealedInput.span(line.id(), range)))));
            }
        }
        for (Entry probe : input.personal().getOrDefault(Setting.PROBES.key(), List.of())) {
            TextId id = probe.text();
            Optional<String> phrase = Optional.ofNullable(id)
                    .flatMap(unsealed::screened)
                    .flatMap(Settings::json)
                    .map(JsonNode::asText);
            if (id != null && phrase.isPresent() && !EntryChanges.covers(unsealed.wording(phrase.get()), wordings)) {
                findings.accept(Marked.as(id, Trait.PROBE_MISSING));
            }
        }
    }

    private boolean edits(PendingWrite write, UnsealedInput.Line line) {
        String old = write.oldText() == null
                ? null
                : unsealed.textOrNull(write.oldText().text());
        return old != null
                && write.target().equals(line.file().target())
                && line.text().contains(old);
    }

    /** Entries that were forgotten have no text here, and so their removal is no loss. */
    void compareWithBaseline() {
        Set<String> present = digests(input.memory());
        Set<String> before = digests(input.baseline());
        if (present.containsAll(before)) {
            return;
        }
        List<UnsealedInput.Line> added = unsealed.entries.stream()
                .filter(line -> !before.contains(line.entry().digest()))
                .toList();
        List<Wording> addedWordings = wordingsOf(added);
        List<UnsealedInput.Line> old = unsealed.linesOf(input.baseline());
        List<Wording> oldWordings = wordingsOf(old);
        for (int i = 0; i < old.size(); i++) {
            UnsealedInput.Line line = old.get(i);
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
