package dreamlog.projections.telling;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dreamlog.events.Change;
import dreamlog.events.Closeness;
import dreamlog.events.Decisions;
import dreamlog.events.FactEvent.StoreKind;
import dreamlog.events.FileEvent.Entry;
import dreamlog.events.Importance;
import dreamlog.events.Span;
import dreamlog.events.Texts;
import dreamlog.events.Voice;
import dreamlog.projections.audience.Visibility;
import dreamlog.projections.beliefs.Assessment;
import dreamlog.projections.beliefs.Beliefs;
import dreamlog.projections.beliefs.Obstacle;
import dreamlog.projections.beliefs.Past;
import dreamlog.projections.beliefs.Support;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.facts.Telling;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.people.People;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.reading.model.SenderNames;
import dreamlog.projections.rendering.Quoter;
import dreamlog.projections.screen.Screen;
import dreamlog.projections.text.Excerpts;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Words each fact for the agent, from the evidence that one chat may see. Thread-unsafe. */
final class Lines {
    private static final int LONGEST_CLAIM = 2200;
    private static final int LONGEST_QUOTE = 160;
    private static final int OUTDATED_ENTRIES = 4;

    /** Enough to tell which entry is meant. */
    private static final int OPENING = 60;

    private final Ledger ledger;
    private final Texts texts;
    private final Beliefs whole;
    private final Analyzer analyzer;
    private final SenderNames names;
    private final People people;
    private final ZoneId zone;
    private final Set<String> entries;

    /** Chats that miss none of a fact's evidence share its assessment, and so its line. */
    private final IdentityHashMap<Assessment, Optional<Line>> worded = new IdentityHashMap<>();

    Lines(Ledger ledger, Texts texts, Beliefs whole, Analyzer analyzer, SenderNames names) {
        this.ledger = ledger;
        this.texts = texts;
        this.whole = whole;
        this.analyzer = analyzer;
        this.names = names;
        people = whole.held().people();
        zone = whole.held().settings().zone();
        entries = ledger.memory().files().stream()
                .filter(file -> file.target() != null)
                .flatMap(file -> file.entries().stream())
                .map(Entry::fingerprint)
                .collect(Collectors.toSet());
    }

    /** Oldest first. */
    List<Line> seenBy(Visibility visibility) {
        Beliefs beliefs = whole.seenBy(visibility);
        List<Assessment> seen =
                Stream.concat(beliefs.ended(), beliefs.facts()).map(beliefs::of).toList();
        texts.expect(seen.stream()
                .filter(one -> !worded.containsKey(one))
                .flatMap(one -> Stream.concat(
                        Stream.of(one.fact().text()),
                        quoted(one).stream()
                                .map(said -> said.mention().evidence().get(0).text())))
                .toList());
        return Stream.concat(
                        seen.stream()
                                .flatMap(one -> (supporters(one).isEmpty()
                                                ? word(one, visibility)
                                                : worded.computeIfAbsent(one, first -> word(one, visibility)))
                                        .stream()),
                        outdated(visibility))
                .toList();
    }

    /** An entry stays in every prompt until its change gets a yes. Meanwhile the agent should know what was said against it. */
    private Stream<Line> outdated(Visibility visibility) {
        List<Proposal> waiting = ledger.proposals().changes().stream()
                .filter(one -> one.terms().cause() == Change.Cause.CONTRADICTED
                        && !one.terms().evidence().isEmpty()
                        && one.terms().place() != null
                        && one.state(ledger.facts()::withId, whole.held().now()).pending()
                        && visibility.sees(one))
                .sorted(Comparator.comparingInt(Proposal::number).reversed())
                .limit(OUTDATED_ENTRIES)
                .toList();
        Texts seen = waiting.isEmpty() ? texts : visibility.over(texts);
        return waiting.stream().flatMap(one -> {
            Decisions.Evidence said =
                    one.terms().evidence().get(one.terms().evidence().size() - 1);
            Span entry = requireNonNull(one.terms().place()).claim();
            return seen
                    .find(entry)
                    .filter(text -> !said.pieces().isEmpty()
                            && seen.find(said.pieces().get(0)).isPresent())
                    .map(text -> new Line(
                            -one.number(),
                            "In your memory files, but contradicted since:",
                            plain(text, OPENING),
                            Line.State.OUTDATED,
                            said.day() + ": “" + plain(new Quoter(seen).joined(said.pieces()), LONGEST_QUOTE) + "”",
                            "",
                            false,
                            Importance.usual(entry.text()),
                            said.day(),
                            1,
                            List.of()))
                    .stream();
        });
    }

    private static List<Support.Heard> supporters(Assessment one) {
        return one.support().heard().stream().filter(Support.Heard::supports).toList();
    }

    /** The first words that come nearest to the fact. */
    private static Optional<Support.Heard> quoted(Assessment one) {
        return one.support().heard().stream()
                .filter(said -> said.supports() && said.quotable())
                .min(Comparator.comparing(said -> said.evidence().closeness() == Closeness.ALLUDES));
    }

    private Optional<Line> word(Assessment one, Visibility visibility) {
        Fact fact = one.fact();
        List<Support.Heard> supporters = supporters(one);
        Optional<Past> past = Past.of(whole, one);
        boolean inMemory = one.has(Obstacle.IN_MEMORY) || entries.contains(fact.fingerprint());
        Optional<String> text = texts.find(fact.text())
                .filter(found -> mayTell(one, found, inMemory))
                .map(found -> plain(names.named(fact, found), LONGEST_CLAIM));
        List<Voice> tellers = supporters.isEmpty()
                ? tellersWithoutEvidence(fact, visibility)
                : supporters.stream().map(Support.Heard::voice).distinct().toList();
        String quote = quoted(one).map(this::wordsOf).orElse("");
        if (text.isEmpty() || (tellers.isEmpty() && (fact.own() || whole.held().kindOf(fact) == StoreKind.CHAT))) {
            return Optional.empty();
        }
        Importance importance = whole.importance(fact);
        boolean inferred = fact.own()
                && !supporters.isEmpty()
                && heldAt(fact).isEmpty()
                && supporters.stream().allMatch(said -> said.evidence().closeness() == Closeness.ALLUDES);
        if (inferred && quote.isEmpty()) {
            return Optional.empty();
        }
        LocalDate said = supporters.isEmpty()
                ? LocalDate.ofInstant(fact.storedAt(), zone)
                : supporters.get(0).day();
        Line.State state = past.filter(Past::changed).isPresent()
                ? Line.State.FORMER
                : inMemory
                        ? Line.State.IN_MEMORY
                        : past.isPresent() || one.has(Obstacle.INFERRED)
                                ? Line.State.ASIDE
                                : disputed(one)
                                        ? (one.denials().isEmpty() ? Line.State.ASIDE : Line.State.DISPUTED)
                                        : importance.kind() != Importance.Kind.EVENT
                                                ? Line.State.HOLDS
                                                : isComing(fact, said) ? Line.State.COMING : Line.State.ASIDE;
        // Such a list may say "you" or "I", and the agent must not take that for itself.
        Attribution whose = fact.importedFrom().isPresent() && supporters.isEmpty()
                ? new Attribution(
                        "About " + names.nameOf(Voice.TERMINAL) + " (\"you\" or \"I\" here), from another assistant:",
                        text.get())
                : Attribution.of(text.get(), tellers, importance.kind(), names, people, analyzer);
        return Optional.of(new Line(
                fact.id(),
                whose.heading(),
                whose.claim(),
                state,
                when(one, importance, past, said),
                quote,
                inferred,
                importance,
                requireNonNullElse(importance.on(), said),
                one.support().days(),
                supporters.stream().map(heard -> heard.message().row()).toList()));
    }

    /** An event of the very day on which it was told has most likely happened. */
    private boolean isComing(Fact fact, LocalDate said) {
        return whole.findings().lastDay(fact.text()).filter(said::isBefore).isPresent();
    }

    /** Empty if they are gone. */
    private String wordsOf(Support.Heard heard) {
        List<Span> pieces = heard.mention().evidence();
        return texts.find(pieces.get(0)).isEmpty() ? "" : plain(new Quoter(texts).joined(pieces), LONGEST_QUOTE);
    }

    private Optional<Instant> heldAt(Fact fact) {
        return whole.held().objections().heldAt(fact.fingerprint());
    }

    /** Those who gave a fact outright, or the memory files that it was moved out of. */
    private List<Voice> tellersWithoutEvidence(Fact fact, Visibility visibility) {
        return ledger.tellings().of(fact.fingerprint()).stream()
                .filter(told -> told.voice().equals(Voice.EVERYWHERE)
                        || (heldAt(fact).isPresent() && visibility.viewer().hears(told.voice(), told.at())))
                .map(Telling::voice)
                .toList();
    }

    private boolean mayTell(Assessment one, String text, boolean inMemory) {
        Fact fact = one.fact();
        // The reader screened what it learned, and the last night the live facts that it read.
        boolean screened = fact.own()
                || (fact.status() == Fact.Status.LIVE
                        && fact.text().seq() < ledger.nights().lastOpenedAt());
        boolean replaced =
                one.denials().stream().anyMatch(denial -> denial.evidence().now() != null);
        return !one.has(Obstacle.REJECTED)
                && !one.has(Obstacle.UNSAFE)
                && (fact.own() || !one.has(Obstacle.ONE_OFF_REQUEST))
                && one.denials().stream().noneMatch(denial -> denial.evidence().forget())
                && (inMemory
                        || replaced
                        || !ledger.departures().silences(fact, one.support().lastCounted(), heldAt(fact)))
                && (screened || Screen.hazardOf(text).isEmpty());
    }

    /** The reader has held our own facts against each other, and is a better judge of them than the rule on clashes. */
    private static boolean disputed(Assessment one) {
        return one.fact().own() ? !one.denials().isEmpty() : one.has(Obstacle.CONTRADICTED);
    }

    private String when(Assessment one, Importance importance, Optional<Past> past, LocalDate said) {
        if (past.filter(Past::changed).isPresent()) {
            return "NO LONGER TRUE since " + past.get().since() + ", said " + said;
        }
        LocalDate on = importance.on();
        String date = on == null ? "said " + said : on.isAfter(said) ? "planned for " + on : on.toString();
        if (disputed(one)) {
            return date + ", disputed since"
                    + one.denials().stream()
                            .filter(Support.Heard::quotable)
                            .reduce((older, newer) -> newer)
                            .map(this::wordsOf)
                            .filter(words -> !words.isEmpty())
                            .map(words -> ": “" + words + "”")
                            .orElse("");
        }
        return past.isPresent() && importance.kind() != Importance.Kind.EVENT ? date + ", likely over" : date;
    }

    /** One line, which cannot pass for a heading or a note of ours. Paths and commands stay exact. */
    private static String plain(String text, int length) {
        return Excerpts.shortened(Excerpts.printable(Excerpts.oneLine(text)), length)
                .replace(Line.NOTE, ", ")
                .transform(line -> line.endsWith("。") || (line.endsWith(".") && !line.endsWith(".."))
                        ? line.substring(0, line.length() - 1)
                        : line);
    }
}
