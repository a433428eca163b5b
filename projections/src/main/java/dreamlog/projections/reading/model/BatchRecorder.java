package dreamlog.projections.reading.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dreamlog.events.Closeness;
import dreamlog.events.Finding.Marked;
import dreamlog.events.Finding.Mention;
import dreamlog.events.Finding.Trait;
import dreamlog.events.Importance;
import dreamlog.events.ReaderEvent;
import dreamlog.events.ReaderEvent.BatchRead;
import dreamlog.events.ReaderEvent.FactsTold;
import dreamlog.events.ReaderEvent.FactsWeighed;
import dreamlog.events.ReaderEvent.Observation;
import dreamlog.events.Sealer;
import dreamlog.events.Span;
import dreamlog.events.TextId;
import dreamlog.events.Texts;
import dreamlog.events.Voice.Told;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.facts.Telling;
import dreamlog.projections.forgetting.ForgottenTexts;
import dreamlog.projections.language.Range;
import dreamlog.projections.language.WordClass;
import dreamlog.projections.ledger.Evidence;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.ledger.Testimony;
import dreamlog.projections.likeness.Revision;
import dreamlog.projections.likeness.Subjecthood;
import dreamlog.projections.reading.rules.Quotation;
import dreamlog.projections.screen.Screen;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import dreamlog.projections.text.Claims;
import dreamlog.projections.text.Excerpts;
import dreamlog.projections.traits.Wishes;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Records what of one answer passes the checks. */
public final class BatchRecorder {
    private static final int EVIDENCE_LENGTH = 160;

    /** What the recorder appends to. The ledger and the texts take each addition at once, since the next item is checked against it. */
    public interface Log {
        void add(Function<Sealer, ReaderEvent> event);

        Fact learn(String text, boolean personal, Instant said, boolean inShadow);

        /** Keeps what holds instead of a contradicted subject, without making a fact of it. */
        TextId revise(long message, String now);
    }

    /** Words against a dense entry, with its new text if the model gave one. */
    private record Denial(AnswerChecks.Quoted evidence, String now, boolean delicate) {}

    private final Log log;
    private final Ledger ledger;
    private final Texts texts;
    private final ForgottenTexts bars;
    private final Settings settings;
    private final ModelRequest request;
    private final SubjectIndex subjects;
    private final SenderNames senders;
    private final AnswerChecks checks;
    private final EntryReadings entries;
    private final Map<Subject, List<Denial>> denied = new LinkedHashMap<>();
    private final Map<Subject, TextId> revised = new HashMap<>();
    private final Map<List<Object>, Observation> observations = new LinkedHashMap<>();
    private final Set<Marked> marks = new LinkedHashSet<>();
    private final List<Long> learned = new ArrayList<>();

    public BatchRecorder(
            Log log,
            ForgottenTexts bars,
            ModelRequest request,
            Transcript transcript,
            SubjectIndex subjects,
            SenderNames senders) {
        this.log = log;
        this.bars = bars;
        this.request = request;
        this.subjects = subjects;
        this.senders = senders;
        ledger = subjects.ledger();
        texts = subjects.texts();
        settings = subjects.settings();
        checks = new AnswerChecks(ledger, texts, bars, request, transcript, subjects, senders);
        entries = new EntryReadings(subjects, request, senders);
    }

    /** The event that closes the request that was announced as {@code sent}. The caller appends it. */
    public BatchRead record(ModelAnswer answer, long sent, int tokens, boolean again) {
        checks.count(AnswerChecks.Drop.MALFORMED, answer.malformed());

        for (ModelAnswer.Known item : answer.known()) {
            checks.subject(item.fact())
                    .ifPresent(subject -> checks.evidence(item.proof())
                            .filter(evidence -> checks.speaksOf(subject, evidence))
                            .ifPresent(evidence -> take(item, subject, evidence)));
        }
        denied.forEach(this::revise);
        answer.known().stream()
                .filter(ModelAnswer.Known::confirms)
                .forEach(item -> request.subject(item.fact()).ifPresent(fact -> link(fact, item.in())));
        if (request.learns() && !answer.fresh().isEmpty() && checks.mayWrite()) {
            answer.fresh().forEach(this::take);
        }
        if (request.weighs()) {
            // Also those that the model passed over, so that none is sent for this twice.
            log.add(sealer -> new FactsWeighed(request.subjectsById().entrySet().stream()
                    .filter(fact -> subjects.stands(fact.getValue()))
                    .map(fact -> Weight.of(
                                    fact.getValue().id(),
                                    answer.weights()
                                            .getOrDefault(fact.getKey(), ModelAnswer.Gist.NONE)
                                            .undated(),
                                    null)
                            .sealed(sealer))
                    .toList()));
        }
        return new BatchRead(
                sent, tokens, List.copyOf(observations.values()), List.copyOf(marks), learned, checks.dropped(), again);
    }

    private void take(ModelAnswer.Known item, Subject subject, AnswerChecks.Quoted evidence) {
        if (item.forget() || Wishes.toForget(AnswerChecks.sentenceOf(evidence)).isPresent()) {
            observe(subject, evidence, false, null, true);
            return;
        }
        if (!(item.confirms() ? checks.supports(subject.text(), evidence) : checks.onTheRecord(evidence))) {
            return;
        }
        if (!checks.meansIt(entries.meant(subject, evidence))) {
            return;
        }
        if (!item.confirms() && subject.dense()) {
            String text = item.now().isEmpty() || !checks.mayWrite()
                    ? ""
                    : worded(item.now(), subject.text().contains("\n"));
            if (text.isEmpty()
                    || (!text.equals(subject.text())
                            && checks.allowsInPlaceOf(text, subject.text(), item.sensitive(), evidence))) {
                denied.computeIfAbsent(subject, first -> new ArrayList<>())
                        .add(new Denial(
                                evidence,
                                text,
                                item.sensitive() || text.isEmpty() != item.now().isEmpty()));
            }
            return;
        }
        TextId now = null;
        if (!item.confirms() && !item.now().isEmpty() && checks.mayWrite()) {
            String text = tidy(item.now());
            if (!checks.allowsBeside(text, subject.text(), item.sensitive(), evidence)
                    || !checks.supports(text, evidence)) {
                return;
            }
            now = !checks.current(subject, evidence) ? null : revise(subject, text, item.gist(), evidence);
        }
        if (item.confirms()
                && (subjects.seenFrom(evidence.voice()).test(subject) || givesAway(subject, evidence.line()))) {
            tell(subject, evidence);
            weighAgain(subject, item.gist(), evidence);
        }
        observe(subject, evidence, item.confirms(), now, false);
        if (item.sensitive()) {
            Stream.of(subject.id(), now)
                    .filter(Objects::nonNull)
                    .forEach(text -> marks.add(Marked.as(text, Trait.SENSITIVE)));
        }
    }

    /** All that the answer holds against one entry makes one new text. */
    private void revise(Subject entry, List<Denial> all) {
        List<Denial> denials = all.stream()
                .sorted(Comparator.comparing(
                        one -> one.evidence().line().message().at()))
                .toList();
        EntryReadings.Outcome outcome = entries.of(
                entry,
                denials.stream()
                        .map(Denial::now)
                        .filter(text -> !text.isEmpty())
                        .toList(),
                denials.stream().map(Denial::evidence).toList());
        AnswerChecks.Quoted last = denials.get(denials.size() - 1).evidence();
        TextId now = outcome.text().isEmpty()
                ? null
                : log.revise(last.line().message().id(), outcome.text());
        if (now != null) {
            revised.put(entry, now);
        }
        boolean sure = outcome.sure()
                && denials.stream().allMatch(one -> !one.delicate() && checks.firstHand(entry, one.evidence()));
        denials.forEach(one -> keep(
                entry,
                mentionOf(entry, one.evidence(), false, outcome.clause(), outcome.going()),
                one.evidence(),
                now,
                sure,
                false));
    }

    /**
     * Records that an entry states a fact of ours, where the model says so and their words allow it. A stored fact is left to the word
     * rules: one that memory states is no secret any more, and a model must not decide that.
     */
    private void link(Subject fact, String in) {
        request.subject(in)
                .filter(entry -> entry.claim() != null
                        && fact.fact() != null
                        && fact.fact().own())
                .ifPresent(entry -> {
                    TextId now = revised.get(entry);
                    String text = Optional.ofNullable(now).flatMap(texts::find).orElse(entry.text());
                    if ((now != null || !denied.containsKey(entry))
                            && Subjecthood.mayState(subjects.analyzer(), entry.under() + "\n" + text, fact.text())) {
                        marks.add(new Marked(
                                fact.id(),
                                Trait.LINKED,
                                null,
                                List.of(
                                        now == null
                                                ? requireNonNull(entry.claim()).span()
                                                : Span.whole(now))));
                    }
                });
    }

    private TextId revise(Subject old, String text, ModelAnswer.Gist given, AnswerChecks.Quoted evidence) {
        ModelAnswer.Gist gist = given.weight() > 0 || !given.cues().isEmpty() ? given : inherited(old, given);
        Optional<Subject> known = knownAs(text, gist, evidence).filter(found -> !found.equals(old));
        if (known.isEmpty() && !settings.on(Setting.READER_LEARN)) {
            return log.revise(evidence.line().message().id(), text);
        }
        Subject instead = known.orElseGet(() -> learn(text, aboutTheSpeaker(old), List.of(evidence)));
        if (known.isEmpty()) {
            weigh(Weight.of(instead.id(), gist, evidence.voice()), gist, evidence);
        }
        tell(instead, evidence);
        observe(instead, evidence, true, null, false);
        return instead.id();
    }

    /** A new address matters as much as the old one, and on the same occasions. */
    private ModelAnswer.Gist inherited(Subject old, ModelAnswer.Gist given) {
        Importance was = ledger.reader().importance(old.id()).orElse(Importance.usual(old.id()));
        boolean sameKind = given.kind() == Importance.Kind.FACT && was.kind() == Importance.Kind.RULE;
        return new ModelAnswer.Gist(
                was.weight(),
                sameKind ? was.kind() : given.kind(),
                Optional.ofNullable(was.cues()).flatMap(texts::find).orElse(""),
                given.on(),
                given.until(),
                given.remember());
    }

    /** An event passes with its last day. One that has none was over when it was told. */
    private void weigh(Weight weight, ModelAnswer.Gist gist, AnswerChecks.Quoted evidence) {
        log.add(sealer -> new FactsWeighed(List.of(weight.sealed(sealer))));
        Optional<LocalDate> until = Weight.lastDayOf(gist.until());
        if (gist.kind() == Importance.Kind.EVENT) {
            // "This month" may be over or to come, and what is over must not be told as a plan.
            until = until.or(() -> Weight.lastDayOf(gist.on())
                            .filter(last -> !dayOf(evidence).toString().startsWith(gist.on())))
                    .or(() -> Optional.of(dayOf(evidence)));
        }
        if (until.isPresent() || !gist.until().isEmpty()) {
            marks.add(new Marked(
                    weight.subject(),
                    until.isPresent() ? Trait.DATED_EVENT : Trait.TEMPORARY_STATE,
                    until.orElse(null),
                    List.of()));
        }
    }

    /** What is known already can come to matter more, and can be asked to be remembered. */
    private void weighAgain(Subject subject, ModelAnswer.Gist gist, AnswerChecks.Quoted evidence) {
        Importance was = ledger.reader().importance(subject.id()).orElse(null);
        if (was == null
                ? gist.weight() > 0 || gist.remember()
                : gist.weight() > was.weight() || (gist.remember() && !was.remember())) {
            log.add(sealer -> new FactsWeighed(List.of(
                    was == null
                            ? Weight.of(subject.id(), gist, evidence.voice()).sealed(sealer)
                            : new Importance(
                                    was.subject(),
                                    Math.max(was.weight(), gist.weight()),
                                    was.kind(),
                                    was.on(),
                                    was.cues(),
                                    gist.remember() ? evidence.voice() : was.askedBy(),
                                    was.plan()))));
        }
    }

    private LocalDate dayOf(AnswerChecks.Quoted evidence) {
        return LocalDate.ofInstant(evidence.line().message().at(), settings.zone());
    }

    private void take(ModelAnswer.Fresh item) {
        String text = tidy(item.text());
        List<AnswerChecks.Quoted> quoted = item.evidence().stream()
                .flatMap(proof -> checks.evidence(proof).stream())
                .filter(one -> checks.supports(text, one))
                .toList();
        if (item.gist().kind() == Importance.Kind.EVENT && quoted.stream().anyMatch(this::gaveAnEventBefore)) {
            return;
        }
        Optional<Subject> known = quoted.stream().findFirst().flatMap(first -> knownAs(text, item.gist(), first));
        List<AnswerChecks.Quoted> evidence = quoted.stream()
                .filter(one -> checks.speaksOf(item, one)
                        && (known.isPresent()
                                || (checks.legible(text, one, "")
                                        && checks.heardWith(text, one)
                                        && checks.saidAfresh(text, item.sensitive(), one))))
                .toList();
        if (evidence.isEmpty() || (known.isEmpty() && !checks.allows(text, item.about(), ""))) {
            return;
        }
        Subject subject = known.orElseGet(() ->
                learn(text, item.about().equals(senders.nameOf(evidence.get(0).voice())), evidence));
        if (known.isPresent()) {
            weighAgain(subject, item.gist(), evidence.get(0));
        } else {
            Weight weight = Weight.of(subject.id(), item.gist(), evidence.get(0).voice());
            String then = tidy(item.then());
            weigh(
                    request.subject(item.ends())
                            .filter(old -> !then.isEmpty()
                                    && checks.speaksOf(old, evidence.get(0))
                                    && checks.allowsBeside(then, old.text(), item.sensitive(), evidence.get(0)))
                            .map(old -> weight.ending(old.id(), then))
                            .orElse(weight),
                    item.gist(),
                    evidence.get(0));
        }
        link(subject, item.in());
        evidence.forEach(one -> {
            tell(subject, one);
            observe(subject, one, true, null, false);
        });
        if (item.sensitive()) {
            marks.add(Marked.as(subject.id(), Trait.SENSITIVE));
        }
    }

    /** The fact that a new text only rewords. One that the chat may not see is taken only if the text gives all of it away. */
    private Optional<Subject> knownAs(String text, ModelAnswer.Gist gist, AnswerChecks.Quoted evidence) {
        Optional<LocalDate> day = gist.kind() == Importance.Kind.EVENT
                ? Optional.of(requireNonNullElse(Weight.dayOf(gist), dayOf(evidence)))
                : Optional.empty();
        return subjects.duplicateOf(text, found -> day.equals(dayOfEvent(found)))
                .filter(found -> subjects.seenFrom(evidence.voice()).test(found)
                        || subjects.nearness().of(text + "\n" + evidence.line().text(), found.text())
                                == Closeness.STATES);
    }

    /** Few past events go with a request, so a model that reads a message again would report its event again. */
    private boolean gaveAnEventBefore(AnswerChecks.Quoted evidence) {
        long message = evidence.line().message().id();
        return ledger.testimony().saying(message).isPresent()
                && ledger.testimony()
                        .all()
                        .anyMatch(one -> one.mention().message() == message
                                && ledger.reader()
                                        .importance(one.mention().subject())
                                        .filter(of -> of.kind() == Importance.Kind.EVENT)
                                        .isPresent());
    }

    /** What happened on two days happened twice, and one dinner is no habit. */
    private Optional<LocalDate> dayOfEvent(Subject subject) {
        return ledger.reader()
                .importance(subject.id())
                .filter(of -> of.kind() == Importance.Kind.EVENT)
                .map(of -> of.on() != null
                        ? of.on()
                        : LocalDate.ofInstant(requireNonNull(subject.fact()).storedAt(), settings.zone()));
    }

    /** At once, so that the next request knows whose the fact is. What is read in shadow changes nothing. */
    private void tell(Subject subject, AnswerChecks.Quoted evidence) {
        Fact fact = subject.fact();
        Telling telling =
                new Telling(evidence.voice(), evidence.line().message().at());
        if (fact != null
                && (fact.store().equals(Fact.OWN_IN_SHADOW)
                        || settings.text(Setting.READER_MODE).equals("on"))
                && isNews(telling, subject, fact, evidence.line())) {
            log.add(sealer -> new FactsTold(List.of(new Told(fact.fingerprint(), telling.voice(), telling.at()))));
        }
    }

    private boolean isNews(Telling telling, Subject subject, Fact fact, ChatLine line) {
        List<Telling> before = ledger.tellings().of(fact.fingerprint());
        return before.stream().noneMatch(telling::repeats) && (!telling.antedates(before) || givesAway(subject, line));
    }

    private Closeness closeness(Subject subject, ChatLine line) {
        return subjects.nearness().of(saidIn(line), subject.text());
    }

    /** A chat may do that piece by piece. */
    private boolean givesAway(Subject subject, ChatLine line) {
        Testimony testimony = ledger.testimony();
        Stream<Mention> earlier = Stream.concat(
                observations.values().stream()
                        .map(Observation::mention)
                        .filter(one -> one.subject().equals(subject.id())),
                testimony.about(subject.id()).stream()
                        .filter(one -> testimony
                                .sayingOf(one)
                                .chat()
                                .equals(line.message().chat()))
                        .map(Evidence::mention));
        String said = earlier.flatMap(one -> one.evidence().stream())
                .flatMap(piece -> texts.find(piece).stream())
                .collect(Collectors.joining("\n"));
        return subjects.nearness().of(said + "\n" + saidIn(line), subject.text()) == Closeness.STATES;
    }

    /** The chat has also read the question or the quote that a short answer follows. */
    private String saidIn(ChatLine line) {
        return Stream.concat(
                        Stream.of(line.speech().question(), line.speech().quote())
                                .filter(Objects::nonNull)
                                .flatMap(text -> texts.find(text).stream()),
                        Stream.of(line.text()))
                .collect(Collectors.joining("\n"));
    }

    /** As it will come back from the log, where a lone surrogate has no form. */
    private static String tidy(String text) {
        return Excerpts.oneLine(new String(text.getBytes(UTF_8), UTF_8));
    }

    /** The new text of an entry keeps its lines, if the old one had several. */
    static String worded(String text, boolean inLines) {
        return inLines
                ? new String(text.getBytes(UTF_8), UTF_8)
                        .lines()
                        .map(String::stripTrailing)
                        .collect(Collectors.joining("\n"))
                        .strip()
                : tidy(text);
    }

    /** Hermes would cut an entry in two at a line that holds only a section sign. */
    static boolean writable(String entry) {
        return Screen.hazardOf(entry).isEmpty()
                && entry.lines()
                        .allMatch(line ->
                                !line.strip().equals("§") && line.strip().equals(Excerpts.printable(line.strip())));
    }

    private static boolean aboutTheSpeaker(Subject subject) {
        return subject.inUserProfile()
                || (subject.fact() != null
                        && Fact.PERSONAL.equals(
                                subject.fact().counters().labels().category()));
    }

    private Subject learn(String text, boolean aboutTheSpeaker, List<AnswerChecks.Quoted> evidence) {
        String fingerprint = bars.fingerprint(text);
        log.add(sealer -> new FactsTold(evidence.stream()
                .map(one ->
                        new Told(fingerprint, one.voice(), one.line().message().at()))
                .distinct()
                .toList()));
        Instant first = evidence.stream()
                .map(one -> one.line().message().at())
                .min(Comparator.naturalOrder())
                .orElseThrow();
        boolean personal = aboutTheSpeaker
                || subjects.analyzer().tokens(text).stream().limit(1).anyMatch(word -> word.is(WordClass.USER))
                || text.startsWith(senders.nameOf(evidence.get(0).voice()));
        Fact fact = log.learn(
                text, personal, first, settings.text(Setting.READER_MODE).equals("shadow"));
        learned.add(fact.id());
        Subject subject = Subject.of(fact, text);
        subjects.add(subject);
        return subject;
    }

    private boolean losesNothingElse(Subject subject, @Nullable TextId now, AnswerChecks.Quoted evidence) {
        return new Revision(
                                subjects.analyzer(),
                                subject.text(),
                                Optional.ofNullable(now).flatMap(texts::find).orElse(""),
                                entries.said(evidence))
                        .losesNothingElse()
                && entries.meant(subject, evidence) == Subjecthood.Meant.THIS;
    }

    private void observe(
            Subject subject, AnswerChecks.Quoted evidence, boolean confirms, @Nullable TextId now, boolean forget) {
        Span claim = subject.dense() ? entries.confirmed(subject, evidence) : subject.part();
        keep(
                subject,
                mentionOf(subject, evidence, confirms, claim, null),
                evidence,
                now,
                !forget
                        && checks.firstHand(subject, evidence)
                        && (confirms || losesNothingElse(subject, now, evidence)),
                forget);
    }

    /** The whole sentence is kept as the evidence, so that no quote loses the words that frame it. */
    private static Mention mentionOf(
            Subject subject,
            AnswerChecks.Quoted evidence,
            boolean confirms,
            @Nullable Span claim,
            @Nullable Span going) {
        ChatLine line = evidence.line();
        Range quote = evidence.quote();
        Claims.Claim sentence = Claims.around(line.words(), quote.start(), quote.end());
        Range part = line.parts().stream()
                .filter(sent -> sent.end() >= quote.end())
                .findFirst()
                .orElse(quote);
        Range shown = new Range(
                Math.max(part.start(), Math.min(sentence.start(), quote.start())),
                Math.min(part.end(), Math.max(sentence.end(), quote.end())));
        List<Span> pieces = Quotation.of(line.words(), shown, quote.start(), EVIDENCE_LENGTH).stream()
                .map(piece -> new Span(line.speech().words(), piece.start(), piece.end()))
                .toList();
        return new Mention(
                subject.id(), line.message().id(), confirms, Evidence.READER, pieces, List.of(), null, claim, going);
    }

    private void keep(
            Subject subject,
            Mention mention,
            AnswerChecks.Quoted evidence,
            @Nullable TextId now,
            boolean firstHand,
            boolean forget) {
        ChatLine line = evidence.line();
        boolean seenBefore = now == null
                && ledger.testimony().about(subject.id()).stream()
                        .anyMatch(old -> old.byReader()
                                && old.mention().message() == mention.message()
                                && Objects.equals(old.mention().claim(), mention.claim()));
        if (!seenBefore) {
            // A message that both names the old state and ends it contradicts it.
            observations.merge(
                    List.of(subject, mention.message()),
                    new Observation(mention, now, firstHand, line.message().saying(), closeness(subject, line), forget),
                    (first, second) -> first.mention().confirms() && !mention.confirms() ? second : first);
        }
    }
}
