package dreamlog.pipeline.reader;

import dreamlog.events.Closeness;
import dreamlog.events.Finding.Marked;
import dreamlog.events.Finding.Mention;
import dreamlog.events.Finding.Trait;
import dreamlog.events.ReaderEvent.BatchRead;
import dreamlog.events.ReaderEvent.FactsTold;
import dreamlog.events.ReaderEvent.Observation;
import dreamlog.events.ReaderEvent.RevisionRead;
import dreamlog.events.Span;
import dreamlog.events.TextId;
import dreamlog.events.Voice.Told;
import dreamlog.pipeline.facts.OwnFacts;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.TextFiles;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.language.Range;
import dreamlog.projections.language.WordClass;
import dreamlog.projections.ledger.Evidence;
import dreamlog.projections.ledger.Fact;
import dreamlog.projections.ledger.Telling;
import dreamlog.projections.ledger.Testimony;
import dreamlog.projections.reader.ModelAnswer;
import dreamlog.projections.reading.Quotation;
import dreamlog.projections.settings.Setting;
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

/** Records what of one answer passes the checks. Use it only inside {@link Journal#write}. */
final class Harvest {
    private static final int EVIDENCE_LENGTH = 160;

    private final Context context;
    private final Journal journal;
    private final Subjects subjects;
    private final Senders senders;
    private final Checks checks;
    private final Map<List<Object>, Observation> observations = new LinkedHashMap<>();
    private final Set<Marked> marks = new LinkedHashSet<>();
    private final List<Long> learned = new ArrayList<>();

    Harvest(Context context, Journal journal, Subjects subjects, Senders senders, Checks checks) {
        this.context = context;
        this.journal = journal;
        this.subjects = subjects;
        this.senders = senders;
        this.checks = checks;
    }

    BatchRead of(ModelAnswer answer, long request, int tokens, boolean learns, boolean again) {
        checks.count(Checks.Drop.MALFORMED, answer.malformed());

        for (ModelAnswer.Known item : answer.known()) {
            checks.subject(item.fact())
                    .ifPresent(subject -> checks.evidence(item.proof())
                            .filter(evidence -> checks.speaksOf(subject, evidence))
                            .ifPresent(evidence -> take(item, subject, evidence)));
        }
        if (learns && !answer.fresh().isEmpty() && checks.mayWrite()) {
            answer.fresh().forEach(this::take);
        }
        return new BatchRead(
                request,
                tokens,
                List.copyOf(observations.values()),
                List.copyOf(marks),
                learned,
                checks.dropped(),
                again);
    }

    private void take(ModelAnswer.Known item, Subject subject, Checks.Evidence evidence) {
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

    private TextId revise(Subject old, String text, Checks.Evidence evidence) {
        Optional<Subject> known = knownAs(text, evidence).filter(found -> !found.equals(old));
        if (known.isEmpty() && !context.settings().on(Setting.READER_LEARN)) {
            return ((RevisionRead) journal.add(sealer ->
                                    new RevisionRead(evidence.line().message().id(), sealer.seal(text)))
                            .event())
                    .now();
        }
        Subject instead = known.orElseGet(() -> learn(text, aboutTheSpeaker(old), List.of(evidence)));
        tell(instead, evidence);
        observe(instead, evidence, true, null);
        return instead.id();
    }

    private void take(ModelAnswer.Fresh item) {
        String text = tidy(item.text());
        List<Checks.Evidence> quoted = item.evidence().stream()
                .flatMap(proof -> checks.evidence(proof).stream())
                .toList();
        Optional<Subject> known = quoted.stream().findFirst().flatMap(first -> knownAs(text, first));
        List<Checks.Evidence> evidence = quoted.stream()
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
    private Optional<Subject> knownAs(String text, Checks.Evidence evidence) {
        return subjects.duplicateOf(text)
                .filter(found -> subjects.seenFrom(evidence.voice()).test(found)
                        || subjects.nearness().of(text + "\n" + evidence.line().text(), found.text())
                                == Closeness.STATES);
    }

    /** At once, so that the next request knows whose the fact is. What is read in shadow changes nothing. */
    private void tell(Subject subject, Checks.Evidence evidence) {
        Fact fact = subject.fact();
        Telling telling =
                new Telling(evidence.voice(), evidence.line().message().at());
        if (fact != null
                && (fact.store().equals(Fact.OWN_IN_SHADOW)
                        || context.settings().text(Setting.READER_MODE).equals("on"))
                && isNews(telling, subject, fact, evidence.line())) {
            journal.add(new FactsTold(List.of(new Told(fact.fingerprint(), telling.voice(), telling.at()))));
        }
    }

    private boolean isNews(Telling telling, Subject subject, Fact fact, Line line) {
        List<Telling> before = journal.ledger().standing().tellingsOf(fact.fingerprint());
        return before.stream().noneMatch(telling::repeats) && (!telling.antedates(before) || givesAway(subject, line));
    }

    private Closeness closeness(Subject subject, Line line) {
        return subjects.nearness().of(saidIn(line), subject.text());
    }

    /** A chat may do that piece by piece. */
    private boolean givesAway(Subject subject, Line line) {
        Testimony testimony = journal.ledger().testimony();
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
                .flatMap(piece -> journal.texts().find(piece).stream())
                .collect(Collectors.joining("\n"));
        return subjects.nearness().of(said + "\n" + saidIn(line), subject.text()) == Closeness.STATES;
    }

    /** The chat has also read the question or the quote that a short answer follows. */
    private String saidIn(Line line) {
        return Stream.concat(
                        Stream.of(line.speech().question(), line.speech().quote())
                                .filter(Objects::nonNull)
                                .flatMap(text -> journal.texts().find(text).stream()),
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

    private static String tidy(String text) {
        return Excerpts.oneLine(TextFiles.wellFormed(text));
    }

    private static boolean aboutTheSpeaker(Subject subject) {
        return subject.inUserProfile()
                || (subject.fact() != null
                        && OwnFacts.PERSONAL.equals(
                                subject.fact().counters().labels().category()));
    }

    private Subject learn(String text, boolean aboutTheSpeaker, List<Checks.Evidence> evidence) {
        String fingerprint = journal.fingerprint(text);
        journal.add(new FactsTold(evidence.stream()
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
        Fact fact = new OwnFacts(context, journal)
                .add(
                        text,
                        personal,
                        first,
                        context.settings().text(Setting.READER_MODE).equals("shadow"));
        learned.add(fact.id());
        Subject subject = Subject.of(fact, text);
        subjects.add(subject);
        return subject;
    }

    private boolean touchesOneClause(Subject subject, @Nullable TextId now) {
        return new Clauses(subjects.analyzer())
                        .lost(
                                subject.text(),
                                Optional.ofNullable(now)
                                        .flatMap(journal.texts()::find)
                                        .orElse(""))
                <= 1;
    }

    /** The whole sentence is kept as the evidence, so that no quote loses the words that frame it. */
    private void observe(Subject subject, Checks.Evidence evidence, boolean confirms, @Nullable TextId now) {
        Line line = evidence.line();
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
                && journal.ledger().testimony().about(subject.id()).stream()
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
