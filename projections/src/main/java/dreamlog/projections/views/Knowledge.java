package dreamlog.projections.views;

import static java.util.Objects.requireNonNull;

import dreamlog.events.FileEvent.Entry;
import dreamlog.events.FileEvent.MemoryFile;
import dreamlog.events.TextId;
import dreamlog.events.Texts;
import dreamlog.projections.audience.Visibility;
import dreamlog.projections.beliefs.Assessment;
import dreamlog.projections.beliefs.Beliefs;
import dreamlog.projections.beliefs.Past;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.facts.Objections;
import dreamlog.projections.forgetting.Fields;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.naming.Naming;
import dreamlog.projections.reading.rules.EntryClaim;
import dreamlog.projections.rendering.Learned;
import dreamlog.projections.screen.Screen;
import dreamlog.projections.search.Search;
import dreamlog.projections.text.Fingerprints;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The facts and claims of memory that one viewer may see, the best evidenced first. Rejected and unsafe ones are left out. */
public final class Knowledge {
    private static final Comparator<Known> BEST_FIRST = Comparator.comparing(
                    (Known known) -> !known.denials().isEmpty())
            .thenComparing(known -> known.past() != null)
            .thenComparingInt(known -> -Math.max(known.days(), known.held() ? 1 : 0))
            .thenComparing(known -> known.entry() == null)
            .thenComparingLong(
                    known -> known.fact() == null ? 0 : -known.fact().fact().id());

    /** Its evidence is weighed only once it is found, since a large home has thousands. */
    private record Item(String text, @Nullable Fact fact, Known.@Nullable InMemory entry) {}

    private final Beliefs beliefs;
    private final long readUpTo;
    private final Analyzer analyzer;
    private final Texts texts;
    private final Naming naming;
    private final Predicate<Fact> wanted;
    private boolean withEnded;
    private @Nullable List<Item> items;

    public Knowledge(Ledger ledger, Beliefs all, Texts texts, Visibility visibility) {
        this(ledger, all, texts, visibility, fact -> true);
    }

    /** With only some of the facts, and so without unsealing the others. */
    public Knowledge(Ledger ledger, Beliefs all, Texts texts, Visibility visibility, Predicate<Fact> wanted) {
        beliefs = all.seenBy(visibility);
        readUpTo = ledger.nights().lastOpenedAt();
        analyzer = new Analyzer(beliefs.held().settings().words());
        this.texts = texts;
        naming = new Naming(ledger, texts, beliefs.held().settings());
        this.wanted = wanted;
    }

    /** From now on it also has the facts that have ended: what used to hold, and events of long ago. */
    public Knowledge withThePast() {
        withEnded = true;
        items = null;
        return this;
    }

    private List<Item> items() {
        if (items == null) {
            items = itemsWith(wanted);
        }
        return items;
    }

    private Search<Item> search() {
        return new Search<>(analyzer, items(), Item::text);
    }

    private List<Item> itemsWith(Predicate<Fact> chosen) {
        List<Item> found = new ArrayList<>();
        List<Known.InMemory> claims = claimsIn();
        Map<String, Known.InMemory> byText = new HashMap<>();
        claims.forEach(claim -> byText.putIfAbsent(claim.claim().text(), claim));
        List<Fact> facts = Stream.concat(beliefs.facts(), withEnded ? beliefs.ended() : Stream.empty())
                .filter(fact -> chosen.test(fact) && !beliefs.rejected(fact))
                .toList();
        texts.expect(facts.stream().map(Fact::text).toList());
        Map<Known.InMemory, List<String>> stated = new HashMap<>();
        for (Fact fact : facts) {
            texts.find(fact.text())
                    .filter(text -> fact.status() == Fact.Status.LIVE
                            ? screened(fact.text(), text)
                            : Screen.hazardOf(text).isEmpty())
                    .ifPresent(text -> {
                        Known.InMemory claim = beliefs.findings()
                                .stated(fact.text())
                                .flatMap(where -> claims.stream()
                                        .filter(one ->
                                                where.overlaps(one.claim().span()))
                                        .findFirst())
                                .orElseGet(() -> byText.getOrDefault(text, byText.get(naming.named(fact, text))));
                        if (claim != null) {
                            stated.computeIfAbsent(claim, first -> new ArrayList<>())
                                    .add(text);
                        }
                        found.add(new Item(naming.named(fact, text), fact, claim));
                    });
        }
        // A claim that lists more than its facts say is known in its own right too.
        claims.stream()
                .filter(claim -> !stated.containsKey(claim)
                        || !new Fields(analyzer, claim.claim().text()).coveredBy(stated.get(claim)))
                .forEach(claim -> found.add(new Item(claim.claim().text(), null, claim)));
        return found;
    }

    /** The last night screened what it read, so only what is newer needs it. */
    private boolean screened(TextId id, String text) {
        return !beliefs.findings().unsafe(id)
                && (id.seq() < readUpTo || Screen.hazardOf(text).isEmpty());
    }

    private List<Known.InMemory> claimsIn() {
        List<Known.InMemory> claims = new ArrayList<>();
        for (MemoryFile file : beliefs.held().memory()) {
            for (Entry entry : file.entries()) {
                TextId id = entry.text();
                if (id != null && file.target() != null) {
                    texts.find(id)
                            .filter(text -> screened(id, text))
                            .ifPresent(text -> EntryClaim.in(requireNonNull(file.target()), id, text)
                                    .forEach(claim -> claims.add(new Known.InMemory(entry, claim))));
                }
            }
        }
        return claims;
    }

    private List<Known> known(List<Item> found) {
        Objections objections = beliefs.held().objections();
        return found.stream()
                .map(item -> {
                    if (item.fact() != null) {
                        Assessment one = beliefs.of(item.fact());
                        return new Known(
                                item.text(),
                                one,
                                item.entry(),
                                one.support().heard(),
                                objections.heldAt(item.fact().fingerprint()).isPresent(),
                                Past.of(beliefs, one)
                                        .or(() -> Learned.tookPlace(beliefs, one.fact())
                                                .map(day -> new Past(day, false)))
                                        .orElse(null));
                    }
                    Known.InMemory claim = requireNonNull(item.entry());
                    return new Known(
                            item.text(),
                            null,
                            claim,
                            beliefs.of(claim.entry(), claim.claim().span()).heard(),
                            objections.heldAt(claim.entry().fingerprint()).isPresent(),
                            null);
                })
                .sorted(BEST_FIRST)
                .toList();
    }

    public Beliefs beliefs() {
        return beliefs;
    }

    public List<Known> all() {
        return known(items());
    }

    /** Those that hold every word. Without words, all. */
    public List<Known> matching(String words) {
        return known(words.isBlank() ? items() : named(words).orElseGet(() -> once(search().matching(words))));
    }

    /** What a person most likely means by these words. It may hold only half of them, so nothing may be changed on it unasked. */
    public List<Known> meant(String words) {
        List<Item> near = named(words).orElseGet(() -> once(search().meant(words)));
        List<Item> exact = near.stream()
                .filter(item -> wording(item.text()).equals(wording(words)))
                .toList();
        return known(exact.isEmpty() ? near : exact);
    }

    /** Where words find a fact, they do not find its claim as well. */
    private static List<Item> once(List<Item> found) {
        Set<Known.InMemory> stated = found.stream()
                .filter(item -> item.fact() != null)
                .map(Item::entry)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
        return found.stream()
                .filter(item -> item.fact() != null || !stated.contains(item.entry()))
                .toList();
    }

    private static String wording(String text) {
        return Fingerprints.normalised(text).replaceFirst("[.。]$", "");
    }

    /** A bare number is more often a word of a fact than an id. */
    private Optional<List<Item>> named(String words) {
        String ref = words.strip().replaceFirst("^#", "");
        return words.strip().matches("\\d+")
                ? Optional.empty()
                : itemsWith(wanted.and(fact -> fact.ref().equalsIgnoreCase(ref))).stream()
                        .filter(item -> item.fact() != null)
                        .findFirst()
                        .map(List::of);
    }
}
