package dreamlog.projections.reading.rules;

import dreamlog.events.FactEvent.Labels;
import dreamlog.events.FactEvent.Marks;
import dreamlog.events.FactEvent.StoreKind;
import dreamlog.events.Finding;
import dreamlog.events.Finding.Alike;
import dreamlog.events.Finding.Clashing;
import dreamlog.events.Finding.Marked;
import dreamlog.events.Finding.Rejected;
import dreamlog.events.Finding.Sized;
import dreamlog.events.Finding.Trait;
import dreamlog.events.PersonEvent.FactRejected;
import dreamlog.events.Span;
import dreamlog.events.TextId;
import dreamlog.projections.beliefs.Score;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.likeness.Clash;
import dreamlog.projections.likeness.ClashSearch;
import dreamlog.projections.likeness.Duplicate;
import dreamlog.projections.likeness.DuplicateSearch;
import dreamlog.projections.likeness.Rewording;
import dreamlog.projections.likeness.Wording;
import dreamlog.projections.screen.Screen;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.text.Excerpts;
import dreamlog.projections.traits.FactTraits;
import dreamlog.projections.traits.Lifetime;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What kind of statement each fact is, and how the facts stand to each other and to the reject list. */
final class FactReading {
    private static final String KEYWORDS_MARK = "keywords: ";

    private final UnsealedInput unsealed;
    private final Consumer<Finding> findings;
    private final @Nullable Wording[] wordings;

    FactReading(UnsealedInput unsealed, Consumer<Finding> findings) {
        this.unsealed = unsealed;
        this.findings = findings;
        wordings = new Wording[unsealed.facts.size()];
    }

    /** Made when first asked for. Two threads must not ask for the same fact at once. */
    Wording wording(int fact) {
        Wording known = wordings[fact];
        if (known == null) {
            known = unsealed.wording(unsealed.factTexts.get(fact));
            wordings[fact] = known;
        }
        return known;
    }

    void readTraits() {
        List<String> hints = unsealed.settings.get(Setting.PROFILE_HINT_TERMS).isNull()
                ? null
                : unsealed.settings.list(Setting.PROFILE_HINT_TERMS);
        List<String> personal = unsealed.settings.list(Setting.PROFILE_CATEGORIES);
        ZoneId zone = unsealed.held.settings().zone();
        unsealed.eachIndex(wordings.length, i -> {
                    Fact fact = unsealed.facts.get(i);
                    LocalDate stored = LocalDate.ofInstant(
                            fact.version().storedAt() == null ? fact.version().at() : fact.storedAt(), zone);
                    Labels labels = fact.counters().labels();
                    String category = labels.category() == null
                            ? unsealed.textOrNull(labels.sealedCategory())
                            : labels.category();
                    boolean filedAsPersonal = personal.stream().anyMatch(name -> name.equalsIgnoreCase(category));
                    return withExported(fact, traitsOf(i, stored, filedAsPersonal, hints));
                })
                .forEach(marks -> marks.forEach(findings));
    }

    /** What an export says stands in for what the words suggest. */
    private static List<Finding> withExported(Fact fact, List<Finding> read) {
        Marks marks = fact.counters().labels().marks();
        if (marks == null) {
            return read;
        }
        List<Finding> all = new ArrayList<>(read);
        if (marks.until() != null) {
            all.removeIf(finding -> finding instanceof Marked mark && mark.trait() == Trait.DATED_EVENT);
            all.add(new Marked(fact.text(), Trait.DATED_EVENT, marks.until(), List.of()));
        }
        if (marks.sensitive()) {
            all.add(Marked.as(fact.text(), Trait.SENSITIVE));
        }
        return all;
    }

    private List<Finding> traitsOf(int fact, LocalDate stored, boolean filedAsPersonal, @Nullable List<String> hints) {
        TextId id = unsealed.facts.get(fact).text();
        FactTraits traits = new FactTraits(unsealed.factTexts.get(fact));
        List<Finding> marks = new ArrayList<>(0);
        Lifetime lifetime = traits.lifetime(stored);
        if (lifetime.kind() != Lifetime.Kind.LASTING) {
            marks.add(new Marked(id, Trait.valueOf(lifetime.kind().name()), lifetime.lastDay(), List.of()));
        }
        if (filedAsPersonal || traits.aboutAPerson(hints)) {
            marks.add(Marked.as(id, Trait.ABOUT_A_PERSON));
        }
        return marks;
    }

    /** What bears on writing a fact to memory. Only one that somebody has mentioned or affirmed can come to that. */
    static List<Finding> asAnEntry(TextId fact, String text) {
        List<Finding> found = new ArrayList<>(List.of(new Sized(fact, Excerpts.length(text))));
        FactTraits traits = new FactTraits(text);
        BiConsumer<Trait, Boolean> mark =
                (trait, holds) -> found.addAll(holds ? List.of(Marked.as(fact, trait)) : List.of());
        mark.accept(Trait.SENSITIVE, traits.sensitive());
        mark.accept(Trait.LINK_OR_COMMAND, traits.holdsLinkOrCommand());
        mark.accept(Trait.DIRECTIVE, traits.directsTheAgent());
        mark.accept(Trait.UNWRITABLE, text.lines().anyMatch(line -> line.strip().equals("§")));
        return found;
    }

    void compareWithRejections() {
        for (FactRejected rejection : unsealed.held.objections().rejections().values()) {
            Optional.ofNullable(rejection.reason()).ifPresent(unsealed::screened);
            String text = unsealed.textOrNull(rejection.text());
            Wording rejected = text == null ? null : unsealed.wording(text);
            for (int i = 0; rejected != null && i < wordings.length; i++) {
                if (Rewording.of(rejected, wording(i))) {
                    findings.accept(new Rejected(unsealed.facts.get(i).text(), rejection.fingerprint()));
                }
            }
        }
    }

    /** Compares facts within each store. Returns whether the search for duplicates ran over its budget. */
    boolean compareWithEachOther() {
        Map<String, List<Integer>> byStore = new TreeMap<>();
        int longest = unsealed.settings.whole(Setting.DUPLICATE_MAX_CHARS);
        for (int i = 0; i < unsealed.facts.size(); i++) {
            if (Excerpts.length(unsealed.factTexts.get(i)) <= longest) {
                // What we learned may well be in the main store too.
                byStore.computeIfAbsent(
                                unsealed.facts.get(i).own()
                                        ? ""
                                        : unsealed.facts.get(i).store(),
                                store -> new ArrayList<>())
                        .add(i);
            }
        }
        boolean overBudget = false;
        for (List<Integer> members : byStore.values()) {
            List<Fact> facts = members.stream().map(unsealed.facts::get).toList();
            List<Wording> texts = unsealed.each(members, this::wording);
            DuplicateSearch.Result alike = DuplicateSearch.find(
                    texts,
                    unsealed.settings.number(Setting.MIN_CONTAINMENT),
                    unsealed.settings.whole(Setting.MAX_PAIR_CHECKS));
            if (alike.overBudget()) {
                overBudget |= facts.get(0).store().isEmpty();
            } else {
                alike.pairs().forEach(pair -> recordAlike(facts.get(pair.a()), facts.get(pair.b()), pair.duplicate()));
            }
            if (unsealed.held.kindOf(facts.get(0)) != StoreKind.EXTRA) {
                ClashSearch.find(texts)
                        .forEach(pair -> findings.accept(clashing(
                                facts.get(pair.a()).text(), facts.get(pair.b()).text(), pair.clash())));
            }
        }
        return overBudget;
    }

    private void recordAlike(Fact a, Fact b, Duplicate duplicate) {
        findings.accept(new Alike(
                a.text(),
                b.text(),
                Score.rounded(duplicate.containment()),
                duplicate.twins(),
                duplicate.richerSide(),
                UnsealedInput.spans(a.text(), duplicate.onlyInA()),
                UnsealedInput.spans(b.text(), duplicate.onlyInB())));
        recordKeywords(a);
        recordKeywords(b);
    }

    private void recordKeywords(Fact fact) {
        Labels labels = fact.counters().labels();
        TextId id = labels.tags();
        String tags = labels.keywords() ? unsealed.textOrNull(id) : null;
        if (id == null || tags == null) {
            return;
        }
        List<Span> safe = new ArrayList<>();
        int start = tags.lastIndexOf(KEYWORDS_MARK) + KEYWORDS_MARK.length();
        for (String keyword : tags.substring(start).split(",", -1)) {
            if (!keyword.isBlank() && Screen.hazardOf(keyword).isEmpty()) {
                safe.add(new Span(id, start, start + keyword.length()));
            }
            start += keyword.length() + 1;
        }
        findings.accept(new Marked(fact.text(), Trait.KEYWORDS, null, safe));
    }

    static Clashing clashing(TextId fact, TextId other, Clash clash) {
        String differIn = switch (clash.kind()) {
            case NUMBER -> "numbers";
            case NEGATION -> "negations";
            case VALUE -> "values";
        };
        return new Clashing(
                fact, other, differIn, UnsealedInput.spans(fact, clash.inA()), UnsealedInput.spans(other, clash.inB()));
    }
}
