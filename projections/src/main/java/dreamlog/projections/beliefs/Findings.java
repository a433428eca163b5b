package dreamlog.projections.beliefs;

import dreamlog.events.FileEvent.Entry;
import dreamlog.events.Finding;
import dreamlog.events.Finding.Alike;
import dreamlog.events.Finding.Clashing;
import dreamlog.events.Finding.Marked;
import dreamlog.events.Finding.Near;
import dreamlog.events.Finding.Overall;
import dreamlog.events.Finding.Overlapping;
import dreamlog.events.Finding.Recurring;
import dreamlog.events.Finding.Rejected;
import dreamlog.events.Finding.Revealed;
import dreamlog.events.Finding.Sized;
import dreamlog.events.Finding.Stated;
import dreamlog.events.Finding.Trait;
import dreamlog.events.Finding.Vanished;
import dreamlog.events.Span;
import dreamlog.events.TextId;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A night's findings, indexed. Nothing here depends on the order in which they were found or recorded. */
public final class Findings {
    private final Collection<Finding> all;

    private final Map<TextId, Map<Trait, Marked>> marks = new HashMap<>();
    private final Map<TextId, Near> nearest = new HashMap<>();
    private final Map<TextId, List<Clashing>> clashes = new HashMap<>();
    private final Map<TextId, NavigableSet<String>> rejections = new HashMap<>();
    private final Map<String, Vanished> vanished = new HashMap<>();
    private final List<Alike> alike = new ArrayList<>();
    private final List<Recurring> themes = new ArrayList<>();
    private final Map<TextId, Span> stated = new HashMap<>();
    private final Map<TextId, Integer> sizes = new HashMap<>();
    private final List<Overlapping> overlapping = new ArrayList<>();
    private final Set<Revealed> revealed = new HashSet<>();
    private Overall overall = new Overall("en", false);

    /** The rules' findings, with the traits that the reader saw in the facts. */
    Findings with(List<Marked> seen) {
        return seen.isEmpty()
                ? this
                : new Findings(Stream.concat(all.stream(), seen.stream()).toList());
    }

    Collection<Finding> all() {
        return all;
    }

    public Findings(Collection<Finding> all) {
        this.all = all;
        all.forEach(this::add);
        Comparator<Span> inOrder = Comparator.comparing(Span::text).thenComparingInt(Span::start);
        overlapping.sort(Comparator.comparing(Overlapping::first, inOrder).thenComparing(Overlapping::second, inOrder));
        clashes.values().forEach(list -> list.sort(Comparator.comparing(Clashing::other)));
        alike.sort(Comparator.comparingDouble(Alike::containment)
                .reversed()
                .thenComparing(Alike::a)
                .thenComparing(Alike::b));
        themes.sort(Comparator.comparingInt(Recurring::mentions)
                .reversed()
                .thenComparing(theme -> theme.word().text())
                .thenComparingInt(theme -> theme.word().start()));
    }

    private void add(Finding finding) {
        if (finding instanceof Marked marked) {
            marks.computeIfAbsent(marked.text(), key -> new EnumMap<>(Trait.class))
                    .put(marked.trait(), marked);
        } else if (finding instanceof Near near) {
            nearest.put(near.fact(), near);
        } else if (finding instanceof Clashing clash) {
            clashes.computeIfAbsent(clash.fact(), key -> new ArrayList<>()).add(clash);
        } else if (finding instanceof Rejected rejected) {
            rejections.computeIfAbsent(rejected.fact(), key -> new TreeSet<>()).add(rejected.rejection());
        } else if (finding instanceof Vanished gone) {
            vanished.put(gone.digest(), gone);
        } else if (finding instanceof Alike pair) {
            alike.add(pair);
        } else if (finding instanceof Recurring theme) {
            themes.add(theme);
        } else if (finding instanceof Stated claim) {
            stated.put(claim.fact(), claim.claim());
        } else if (finding instanceof Revealed told) {
            revealed.add(told);
        } else if (finding instanceof Sized sized) {
            sizes.put(sized.fact(), sized.chars());
        } else if (finding instanceof Overlapping pair) {
            overlapping.add(pair);
        } else if (finding instanceof Overall whole) {
            overall = whole;
        }
    }

    public boolean reveals(TextId fact, long message) {
        return revealed.contains(new Revealed(fact, message));
    }

    /** Both sides of every clash. */
    Set<TextId> clashing() {
        return clashes.values().stream()
                .flatMap(List::stream)
                .flatMap(clash -> Stream.of(clash.fact(), clash.other()))
                .collect(Collectors.toSet());
    }

    public Optional<Marked> mark(TextId text, Trait trait) {
        return Optional.ofNullable(marks.getOrDefault(text, Map.of()).get(trait));
    }

    /** When a passing fact ends. */
    public Optional<LocalDate> lastDay(TextId fact) {
        return mark(fact, Trait.DATED_EVENT).map(Marked::lastDay);
    }

    public boolean has(TextId text, Trait trait) {
        Map<Trait, Marked> own = marks.get(text);
        return own != null && own.containsKey(trait);
    }

    public List<Trait> traitsOf(TextId text) {
        return List.copyOf(marks.getOrDefault(text, Map.of()).keySet());
    }

    public boolean unsafe(TextId text) {
        return has(text, Trait.SECRET) || has(text, Trait.INJECTION);
    }

    public Optional<Near> nearest(TextId fact) {
        return Optional.ofNullable(nearest.get(fact));
    }

    public List<Clashing> clashesOf(TextId fact) {
        return clashes.getOrDefault(fact, List.of());
    }

    Set<String> rejectionsOf(TextId fact) {
        return rejections.getOrDefault(fact, Collections.emptyNavigableSet());
    }

    public Optional<Vanished> vanished(Entry entry) {
        return Optional.ofNullable(vanished.get(entry.digest()));
    }

    /** The claim of memory that states a fact. */
    public Optional<Span> stated(TextId fact) {
        return Optional.ofNullable(stated.get(fact));
    }

    /** In code points; 0 for a fact that nobody has mentioned. */
    public int size(TextId fact) {
        return sizes.getOrDefault(fact, 0);
    }

    public List<Overlapping> overlapping() {
        return overlapping;
    }

    /** Closest first. */
    public List<Alike> alike() {
        return alike;
    }

    public List<Recurring> themes() {
        return themes;
    }

    public Overall overall() {
        return overall;
    }
}
