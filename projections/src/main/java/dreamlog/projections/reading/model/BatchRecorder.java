package dreamlog.projections.reading.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dreamlog.events.Closeness;
import dreamlog.events.Finding.Marked;
import dreamlog.events.Finding.Mention;
import dreamlog.events.Finding.Trait;
import dreamlog.events.ReaderEvent.BatchRead;
import dreamlog.events.ReaderEvent.FactsTold;
import dreamlog.events.ReaderEvent.Observation;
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
import dreamlog.projections.reading.rules.Quotation;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import dreamlog.projections.text.Claims;
import dreamlog.projections.text.Excerpts;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Records what of one answer passes the checks. */
public final class BatchRecorder {
    private static final int EVIDENCE_LENGTH = 160;

    /** What the recorder appends to. The ledger and the texts take each addition at once, since the next item is checked against it. */
    public interface Log {
        void add(FactsTold told);

        Fact learn(String text, boolean personal, Instant said, boolean inShadow);

        /** Keeps what holds instead of a contradicted subject, without making a fact of it. */
        TextId revise(long message, String now);
    }

    private final Log log;
    private final Ledger ledger;
    private final Texts texts;
    private final ForgottenTexts bars;
    private final Settings settings;
    private final ModelRequest request;
    private final SubjectIndex subjects;
    private final SenderNames senders;
    private final AnswerChecks checks;
    private final Map<List<Object>, Observation> observations = new LinkedHashMap<>();
    private final Set<Marked> marks = new LinkedHashSet<>();
    private final List<Long> learned = new ArrayList<>();

    public BatchRecorder(
            Log log, ForgottenTexts bars, ModelRequest request, SubjectIndex subjects, SenderNames senders) {
        this.log = log;
        this.bars = bars;
        this.request = request;
        this.subjects = subjects;
        this.senders = senders;
        ledger = subjects.ledger();
        texts = subjects.texts();
        settings = subjects.settings();
        checks = new AnswerChecks(ledger, texts, bars, request, subjects, senders);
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
        if (request.learns() && !answer.fresh().isEmpty() && checks.mayWrite()) {
            answer.fresh().forEach(this::take);
        }
        return new BatchRead(
                sent, tokens, List.copyOf(observations.values()), List.copyOf(marks), learned, checks.dropped(), again);
    }

    private void take(ModelAnswer.Known item, Subject subject, AnswerChecks.Quoted evidence) {
        TextId now = null;
        if (!item.confirms() && !item.now().isEmpty() && checks.mayWrite()) {
            String text = tidy(item.now());

            if (!checks.allows(text, "", subject.text())
                    || !checks.heardWith(text, evidence)
                    || !checks.saidAfresh(text, item.sensitive(), evidence)) {
                return;
            }
            now = !checks.current(subject, evidence) ? null : revise(subject, text, evidence);
        }
        if (item.confirms()
                && (subjects.seenFrom(evidence.voice()).test(subject) || givesAway(subject, evidence.line()))) {
            tell(subject, evidence);
        }
        observe(subject, evidence, item.confirms(), now);
        if (item.sensitive()) {
            Stream.of(subject.id(), now)
                    .filter(Objects::nonNull)
                    .forEach(text -> marks.add(Marked.as(text, Trait.SENSITIVE)));
        }
    }

    private TextId revise(Subject old, String text, AnswerChecks.Quoted evidence) {
        Optional<Subject> known = knownAs(text, evidence).filter(found -> !found.equals(old));
        if (known.isEmpty() && !settings.on(Setting.READER_LEARN)) {
            return log.revise(evidence.line().message().id(), text);
        }
        Subject instead = known.orElseGet(() -> learn(text, aboutTheSpeaker(old), List.of(evidence)));
        tell(instead, evidence);
        observe(instead, evidence, true, null);
        return instead.id();
    }

    private void take(ModelAnswer.Fresh item) {
        String text = tidy(item.text());
        List<AnswerChecks.Quoted> quoted = item.evidence().stream()
                .flatMap(proof -> checks.evidence(proof).stream())
                .toList();
        Optional<Subject> known = quoted.stream().findFirst().flatMap(first -> knownAs(text, first));
        List<AnswerChecks.Quoted> evidence = quoted.stream()
                .filter(one -> checks.speaksOf(item, one)
                        && (known.isPresent()
                                || (checks.heardWith(text, one) && checks.saidAfresh(text, item.sensitive(), one))))
                .toList();
        if (evidence.isEmpty() || (known.isEmpty() && !checks.allows(text, item.about(), ""))) {
            return;
        }
        Subject subject = known.orElseGet(() ->
                learn(text, item.about().equals(senders.nameOf(evidence.get(0).voice())), evidence));
        evidence.forEach(one -> {
            tell(subject, one);
            observe(subject, one, true, null);
        });
        if (item.sensitive()) {
            marks.add(Marked.as(subject.id(), Trait.SENSITIVE));
        }
        if (known.isEmpty() && !item.until().isEmpty()) {
            marks.add(passing(subject.id(), item.until()));
        }
    }

    /** The fact that a new text only rewords. One that the chat may not see is taken only if the text gives all of it away. */
    private Optional<Subject> knownAs(String text, AnswerChecks.Quoted evidence) {
        return subjects.duplicateOf(text)
                .filter(found -> subjects.seenFrom(evidence.voice()).test(found)
                        || subjects.nearness().of(text + "\n" + evidence.line().text(), found.text())
                                == Closeness.STATES);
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
            log.add(new FactsTold(List.of(new Told(fact.fingerprint(), telling.voice(), telling.at()))));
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

    private static Marked passing(TextId fact, String until) {
        try {
            return new Marked(fact, Trait.DATED_EVENT, LocalDate.parse(until), List.of());
        } catch (DateTimeException e) {
            return Marked.as(fact, Trait.TEMPORARY_STATE);
        }
    }

    /** As it will come back from the log, where a lone surrogate has no form. */
    private static String tidy(String text) {
        return Excerpts.oneLine(new String(text.getBytes(UTF_8), UTF_8));
    }

    private static boolean aboutTheSpeaker(Subject subject) {
        return subject.inUserProfile()
                || (subject.fact() != null
                        && Fact.PERSONAL.equals(
                                subject.fact().counters().labels().category()));
    }

    private Subject learn(String text, boolean aboutTheSpeaker, List<AnswerChecks.Quoted> evidence) {
        String fingerprint = bars.fingerprint(text);
        log.add(new FactsTold(evidence.stream()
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

    private boolean touchesOneClause(Subject subject, @Nullable TextId now) {
        return new Clauses(subjects.analyzer())
                        .lost(
                                subject.text(),
                                Optional.ofNullable(now).flatMap(texts::find).orElse(""))
                <= 1;
    }

    /** The whole sentence is kept as the evidence, so that no quote loses the words that frame it. */
    private void observe(Subject subject, AnswerChecks.Quoted evidence, boolean confirms, @Nullable TextId now) {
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
        Mention mention = new Mention(
                subject.id(),
                line.message().id(),
                confirms,
                Evidence.READER,
                pieces,
                List.of(),
                null,
                subject.part(),
                null);
        boolean seenBefore = now == null
                && ledger.testimony().about(subject.id()).stream()
                        .anyMatch(old -> old.byReader()
                                && old.mention().message() == mention.message()
                                && Objects.equals(old.mention().claim(), subject.part()));
        if (!seenBefore) {
            // A message that both names the old state and ends it contradicts it.
            observations.merge(
                    List.of(subject, mention.message()),
                    new Observation(
                            mention,
                            now,
                            checks.firstHand(subject, evidence) && (confirms || touchesOneClause(subject, now)),
                            line.message().saying(),
                            closeness(subject, line)),
                    (first, second) -> first.mention().confirms() && !confirms ? second : first);
        }
    }
}
