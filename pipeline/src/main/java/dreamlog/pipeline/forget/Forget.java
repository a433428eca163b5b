package dreamlog.pipeline.forget;

import dreamlog.events.Actor;
import dreamlog.events.BadUsage;
import dreamlog.events.Decisions.FactRef;
import dreamlog.events.Failure;
import dreamlog.events.Finding.Stated;
import dreamlog.events.LogEvent.ForgetFinished;
import dreamlog.events.LogEvent.Purged;
import dreamlog.events.PersonEvent.EvidenceWithdrawn;
import dreamlog.events.PersonEvent.ForgetRequested;
import dreamlog.events.PersonEvent.Trigger;
import dreamlog.events.ReaderEvent.FactsTold;
import dreamlog.events.Recorded;
import dreamlog.events.Sealer;
import dreamlog.events.SessionEvent.MessageReceived;
import dreamlog.events.Span;
import dreamlog.events.TextId;
import dreamlog.events.Voice;
import dreamlog.events.Voice.Told;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.TextFiles;
import dreamlog.pipeline.journal.Journal;
import dreamlog.pipeline.sources.facts.NamedFact;
import dreamlog.pipeline.sources.facts.OwnFacts;
import dreamlog.pipeline.sources.facts.Removal;
import dreamlog.pipeline.sources.files.MemoryFiles;
import dreamlog.projections.audience.Rights;
import dreamlog.projections.audience.Visibility;
import dreamlog.projections.beliefs.Beliefs;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.forgetting.Fields;
import dreamlog.projections.forgetting.Traces;
import dreamlog.projections.language.Range;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Settings;
import dreamlog.projections.text.Claims;
import dreamlog.projections.text.Excerpts;
import dreamlog.projections.views.Knowledge;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Carries a forget through. Use it only inside {@link Journal#write}.
 *
 * <pre>
 * ForgetRequested  holds copies of the texts, so that every later step can be redone after a crash
 * Purged           is noted beside the keys first; then the keys are destroyed and the files cleaned
 * ForgetFinished   only once all is clean and the request's own copies are destroyed
 * </pre>
 */
public final class Forget {
    private static final int SHORTEST_PHRASE = 2;

    private final Context context;
    private final Journal journal;
    private final Ledger ledger;
    private final Voice asker;

    public Forget(Context context, Journal journal) {
        this(context, journal, Voice.TERMINAL);
    }

    /** For somebody in a chat, whose forget keeps within their {@link Bounds}. */
    public Forget(Context context, Journal journal, Voice asker) {
        this.asker = asker;
        this.context = context;
        this.journal = journal;
        ledger = journal.ledger();
    }

    public ForgetReport fact(String ref) {
        return facts(List.of(ref));
    }

    /** As one forget, so that the words which they share count as distinctive. */
    public ForgetReport facts(List<String> refs) {
        List<Fact> facts = refs.stream().map(this::named).toList();
        return stated(
                facts.stream().map(Fact::id).toList(),
                facts.stream().flatMap(this::linkedTo).toList());
    }

    /** A fact, a claim of memory, or both. */
    public ForgetReport stated(List<Long> facts, List<String> claims) {
        return request(Trigger.COMMAND, facts, List.of(), claims, null, null);
    }

    /** A claim of memory, or some fields of one with its subject. Empty if it has been erased. */
    public Optional<String> statementAt(Span words) {
        return journal.texts().find(words.text()).map(entry -> {
            Claims.Claim claim = Claims.around(entry, words.start(), words.end());
            return new Fields(journal.analyzer(context.settings().words()), claim.of(entry))
                    .alone(new Range(
                            Math.max(0, words.start() - claim.start()),
                            Math.min(words.end(), claim.end()) - claim.start()));
        });
    }

    /** How memory words a fact, where only a recorded link tells that it does. */
    private Stream<String> linkedTo(Fact fact) {
        String text = journal.texts().find(fact.text()).orElse("");
        Traces traces = new Traces(context.settings().words(), List.of(text), Optional.empty(), List.of());
        return ledger.nights().found().stream()
                .flatMap(finding ->
                        finding instanceof Stated stated && stated.fact().equals(fact.text())
                                ? journal.texts().find(stated.claim()).stream()
                                : Stream.empty())
                .filter(claim -> !text.isEmpty() && !traces.statedIn(claim))
                .map(claim -> new Fields(journal.analyzer(context.settings().words()), claim))
                .map(fields -> fields.alone(fields.holding(text)));
    }

    /** The entry is read from its file, so one that is unsafe to keep can be named too. */
    public ForgetReport claim(String digest, int start) {
        String claim = MemoryFiles.read(context).stream()
                .flatMap(file -> file.entries().stream())
                .filter(entry -> journal.log().digests().of(entry).equals(digest))
                .flatMap(entry -> Claims.of(entry).stream()
                        .filter(one -> one.start() == start)
                        .map(one -> one.of(entry)))
                .findFirst()
                .orElseThrow(() -> new Failure(
                        "That has changed or gone since it was shown, so nothing was done. Look at it again."));
        List<Long> facts = new Knowledge(
                        ledger,
                        Beliefs.of(ledger, context.settings(), context.now()),
                        journal.texts(),
                        Visibility.ofEverything(ledger))
                .all().stream()
                        .filter(known -> known.isClaim(digest, start))
                        .flatMap(known -> Stream.ofNullable(known.reference()))
                        .map(FactRef::id)
                        .toList();
        return stated(facts, List.of(claim));
    }

    private Fact named(String ref) {
        return ledger.facts()
                .withRef(ref)
                .orElseThrow(() ->
                        new BadUsage("There is no such fact. `dreamlog mentions` shows ids; --text erases a phrase."));
    }

    /** Also forgets every fact that holds the phrase. */
    public ForgetReport phrase(String phrase) {
        if (Excerpts.length(phrase.strip()) < SHORTEST_PHRASE) {
            throw new BadUsage("The phrase is too short: it would erase nearly everything. Give at least a word.");
        }
        Rights rights = rights();
        Traces traces = new Traces(context.settings().words(), List.of(), Optional.of(phrase), List.of());
        List<Long> holders = factsWhere(
                fact -> journal.texts().find(fact.text()).filter(traces).isPresent() && rights.mayChange(fact));
        holders.forEach(id -> ledger.facts().withId(id).ifPresent(fact -> keepTheRest(fact, traces)));
        return request(Trigger.COMMAND, holders, List.of(), List.of(), TextFiles.wellFormed(phrase.strip()), null);
    }

    /** What a fact says beside the phrase becomes a fact of its own, as private as it was. */
    private void keepTheRest(Fact fact, Traces phrase) {
        String rest = journal.texts().find(fact.text()).map(phrase::leftOf).orElse("");
        String fingerprint = journal.fingerprint(rest);
        if (fact.status() != Fact.Status.LIVE
                || !(fact.own() || fact.store().isEmpty())
                || rest.codePoints().noneMatch(Character::isLetter)
                || phrase.statedIn(rest)
                || ledger.facts().live().stream()
                        .anyMatch(other -> other.fingerprint().equals(fingerprint))) {
            return;
        }
        journal.add(new FactsTold(ledger.tellings().of(fact).stream()
                .map(told -> new Told(fingerprint, told.voice(), told.at()))
                .toList()));
        new OwnFacts(context, journal)
                .add(
                        rest,
                        Fact.PERSONAL.equals(fact.counters().labels().category()),
                        fact.storedAt(),
                        fact.store().equals(Fact.OWN_IN_SHADOW));
    }

    private Rights rights() {
        return Rights.of(ledger, asker.equals(Voice.TERMINAL) ? Actor.OPERATOR : Actor.of(Bounds.personOf(asker)));
    }

    /** Whether a text that the asker's chat may see, and that they may erase, holds the phrase. */
    public boolean finds(String phrase) {
        if (Excerpts.length(phrase.strip()) < SHORTEST_PHRASE) {
            return false;
        }
        Traces traces = new Traces(context.settings().words(), List.of(), Optional.of(phrase), List.of());
        Map<TextId, String> holders = new TreeMap<>();
        journal.log().forEachText(traces.sieve(), (id, text) -> {
            if (traces.test(text)) {
                holders.put(id, text);
            }
        });
        if (holders.isEmpty()) {
            return false;
        }
        Bounds bounds = new Bounds(journal, asker);
        return holders.entrySet().stream().anyMatch(one -> bounds.covers(one.getKey(), one.getValue()));
    }

    /** The asker's own messages about a fact, which stays on the words of others. */
    public ForgetReport ownEvidence(Fact fact) {
        Rights rights = rights();
        List<Long> own = Beliefs.of(ledger, context.settings(), context.now()).of(fact).support().heard().stream()
                .filter(heard -> rights.own(heard.voice()))
                .map(heard -> heard.message().id())
                .toList();
        ForgetReport report = start(sealer -> new ForgetRequested(
                context.now(),
                Trigger.COMMAND,
                List.of(),
                List.of(),
                List.of(),
                null,
                null,
                Bounds.personOf(asker),
                own));
        journal.add(new EvidenceWithdrawn(
                fact.fingerprint(),
                own,
                ledger.tellings().voicesOf(fact).stream().filter(rights::own).toList(),
                context.now()));
        return report;
    }

    public ForgetReport chat(String id) {
        AtomicBoolean known = new AtomicBoolean();
        journal.log()
                .reread(
                        "MessageReceived"::equals,
                        recorded -> known.compareAndSet(
                                false,
                                id.equals(((MessageReceived) recorded.event())
                                        .chat()
                                        .id())));
        if (!known.get()) {
            throw new BadUsage("The log has no message from that chat. `dreamlog log` shows each message's chat id.");
        }
        // What we learned from this chat alone is its words in another form.
        List<Long> learned = factsWhere(fact -> fact.own()
                && ledger.tellings().voicesOf(fact).stream()
                        .allMatch(voice -> voice.chat().endsWith(":" + id)));
        return request(Trigger.COMMAND, learned, List.of(), List.of(), null, id);
    }

    /** A tombstone of a fact that we never saw has only digests, which may match a sentence that we hold. */
    public ForgetReport removed(Removal removal) {
        Set<String> statements = new TreeSet<>();
        Predicate<String> tombstoned = removal.tombstoned();
        List<Long> facts = new ArrayList<>(removal.facts());
        if (tombstoned != null) {
            Pattern sentenceEnd = Pattern.compile("(?<=[.!?])\\s|\\n|。");
            journal.log()
                    .forEachText(
                            bytes -> true,
                            (id, text) -> Stream.concat(Stream.of(text), sentenceEnd.splitAsStream(text))
                                    .filter(tombstoned)
                                    .forEach(statements::add));
            // The agent may have stored the text again under a new id, and a digest does not condemn that.
            ledger.facts()
                    .live()
                    .forEach(fact -> journal.texts()
                            .find(fact.text())
                            .filter(tombstoned)
                            .map(journal::fingerprint)
                            .ifPresent(live -> statements.removeIf(
                                    text -> journal.fingerprint(text).equals(live))));
            facts.addAll(factsWhere(fact -> fact.status() != Fact.Status.LIVE
                    && journal.texts().find(fact.text()).filter(tombstoned).isPresent()));
        }
        return request(removal.trigger(), facts, removal.refs(), List.copyOf(statements), null, null);
    }

    private List<Long> factsWhere(Predicate<Fact> condition) {
        List<Fact> held = ledger.facts().all().stream()
                .filter(fact -> fact.status() != Fact.Status.FORGOTTEN)
                .toList();
        journal.texts().expect(held.stream().map(Fact::text).toList());
        return held.stream().filter(condition).map(Fact::id).toList();
    }

    public List<ForgetReport> finishPending() {
        Erasure.finishDestroying(context, journal);
        List<ForgetReport> reports = new ArrayList<>();
        ledger.forgets().unfinished().forEach((seq, request) -> reports.add(carryOut(seq, request)));
        journal.log().markForgetUnderWay(!ledger.forgets().unfinished().isEmpty());
        return reports;
    }

    private ForgetReport request(
            Trigger trigger,
            List<Long> named,
            List<String> givenRefs,
            List<String> found,
            @Nullable String phrase,
            @Nullable String chat) {
        Set<Long> ids = new TreeSet<>(named);
        for (boolean grew = true; grew; ) {
            grew = ids.addAll(ledger.facts().all().stream()
                    .filter(fact ->
                            fact.merge() != null && ids.contains(fact.merge().into()))
                    .map(Fact::id)
                    .toList());
        }
        List<Fact> facts =
                ids.stream().flatMap(id -> ledger.facts().withId(id).stream()).toList();
        Set<String> statements = new LinkedHashSet<>(found);
        // Of a fact that says more than the phrase, only the phrase is sought elsewhere.
        Traces sought = new Traces(context.settings().words(), List.of(), Optional.ofNullable(phrase), List.of());
        facts.stream()
                .filter(fact -> phrase == null
                        || fact.status() == Fact.Status.FORGOTTEN
                        || journal.texts()
                                .find(fact.text())
                                .filter(sought)
                                .map(sought::leftOf)
                                .orElse("")
                                .isEmpty())
                .forEach(fact -> fact.allTexts()
                        .forEach(text -> journal.texts().find(text).ifPresent(statements::add)));
        if (trigger == Trigger.COMMAND && rights().owner()) {
            ids.addAll(movedEntriesStating(List.copyOf(statements), ids));
        }
        List<String> refs = Stream.concat(givenRefs.stream(), facts.stream().map(Fact::lastingRef))
                .distinct()
                .toList();
        // The owner's forget of a fact takes every trace of it, but a phrase may be in what she cannot see.
        boolean bounded = !asker.equals(Voice.TERMINAL) && (phrase != null || !rights().owner());
        return start(sealer -> new ForgetRequested(
                context.now(),
                trigger,
                List.copyOf(ids),
                refs,
                statements.isEmpty() ? List.of() : List.of(sealer.seal(Json.line(Json.strings(statements)))),
                phrase == null ? null : sealer.seal(phrase),
                chat,
                bounded ? Bounds.personOf(asker) : null,
                null));
    }

    /** An entry that has moved out of memory loses what it would have lost there, and the rest of it stays known. */
    private List<Long> movedEntriesStating(List<String> statements, Set<Long> going) {
        Traces traces = new Traces(context.settings().words(), statements, Optional.empty(), List.of());
        List<Fact> moved = ledger.facts().all().stream()
                .filter(fact -> fact.own()
                        && !going.contains(fact.id())
                        && ledger.tellings().voicesOf(fact).contains(Voice.EVERYWHERE)
                        && journal.texts()
                                .find(fact.text())
                                .filter(text -> !traces.leftOf(text).equals(text))
                                .isPresent())
                .toList();
        moved.forEach(fact -> keepTheRest(fact, traces));
        return moved.stream().map(Fact::id).toList();
    }

    private ForgetReport start(Function<Sealer, ForgetRequested> request) {
        journal.log().markForgetUnderWay(true);
        Recorded recorded = journal.add(request);
        journal.log().flush();
        return carryOut(recorded.seq(), (ForgetRequested) recorded.event());
    }

    private ForgetReport carryOut(long seq, ForgetRequested request) {
        List<String> statements = request.statements().stream()
                .flatMap(id -> journal.texts().find(id).flatMap(Settings::json).stream())
                .flatMap(list -> Settings.strings(list).stream())
                .toList();
        Optional<String> phrase = Optional.ofNullable(request.phrase()).flatMap(journal.texts()::find);
        Erasure erasure = new Erasure(context, journal, request.facts());
        Traces traces = new Traces(context.settings().words(), statements, phrase, erasure.survivingTexts());
        List<Fact> duplicates = erasure.survivingFacts().stream()
                .filter(fact -> journal.texts()
                        .find(fact.text())
                        .filter(traces::statedIn)
                        .isPresent())
                .toList();
        MemoryRemovals removals = new MemoryRemovals(context, journal, request, traces);
        Purged purged = ledger.forgets().purgeOf(seq).orElseGet(() -> {
            removals.approve(seq, request);
            return erasure.purge(seq, request, statements, traces, duplicates);
        });
        List<ForgetReport.Going> going = journal.rehearsal()
                ? Stream.concat(removals.going(), erasure.going(purged).stream())
                        .toList()
                : List.of();
        journal.log().deleteKeys(purged.texts());
        Map<String, Integer> erased = erasure.tally(purged);
        FileCleaner cleaner = new FileCleaner(context, journal, request, traces);
        erased.putAll(cleaner.clean());
        erased.putAll(removals.tally());
        List<ForgetReport.Remnant> remains =
                new Remnants(context, journal, traces, removals).of(request, duplicates, cleaner.keptLines(), erased);
        if (cleaner.errors().isEmpty()) {
            journal.log()
                    .destroyKeys(Stream.concat(request.statements().stream(), Stream.ofNullable(request.phrase()))
                            .toList());
            journal.add(new ForgetFinished(seq, context.now()));
            journal.checkpointAfresh();
            journal.log().markForgetUnderWay(!ledger.forgets().unfinished().isEmpty());
        } else {
            // The request's own copies are needed for the next try; no trace of the other keys may wait for that.
            journal.log().destroyKeys(List.of());
        }
        return new ForgetReport(
                erased,
                going,
                duplicates.stream()
                        .map(fact -> new NamedFact(
                                fact.ref(), Long.toString(fact.text().value())))
                        .toList(),
                remains,
                cleaner.errors());
    }
}
