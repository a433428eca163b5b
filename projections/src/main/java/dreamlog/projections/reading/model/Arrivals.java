package dreamlog.projections.reading.model;

import static java.util.Objects.requireNonNullElse;

import dreamlog.events.Texts;
import dreamlog.events.Voice;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.ledger.ReaderRecord;
import dreamlog.projections.messages.Message;
import dreamlog.projections.reading.rules.TypedWords;
import dreamlog.projections.search.Search;
import dreamlog.projections.text.Excerpts;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Picks the earlier messages to read again, for facts and entries that arrived after those were read. */
public final class Arrivals {
    private static final int MESSAGES_EACH = 5;
    private static final int SUBJECTS_AT_ONCE = 8;

    /** Once its batches are read, every subject up to this sequence number has been dealt with. */
    public record Round(List<Batch> batches, long upTo) {}

    private final Ledger ledger;
    private final Texts texts;
    private final SubjectIndex subjects;
    private final List<Message> read;
    private final NavigableSet<Long> requests;

    /** By request, when the latest message was said that it or an earlier one held. */
    private final NavigableMap<Long, Instant> readUntil = new TreeMap<>();

    private final Deque<Subject> waiting;
    private @Nullable Search<Message> search;

    public Arrivals(Ledger ledger, Texts texts, SubjectIndex subjects, Transcript transcript) {
        this.ledger = ledger;
        this.texts = texts;
        this.subjects = subjects;
        ReaderRecord record = ledger.reader();
        read = transcript
                .messages()
                .filter(message -> record.read(message.id())
                        .filter(found -> !found.undone())
                        .isPresent())
                .toList();
        requests = read.stream().map(this::requestOf).collect(Collectors.toCollection(TreeSet::new));
        read.forEach(message ->
                readUntil.merge(requestOf(message), message.at(), BinaryOperator.maxBy(Comparator.naturalOrder())));
        readUntil.replaceAll((request, at) -> Stream.ofNullable(readUntil.lowerEntry(request))
                .map(Map.Entry::getValue)
                .filter(at::isBefore)
                .findAny()
                .orElse(at));
        waiting = subjects.all()
                .filter(subject -> subject.id().seq() > record.rereadUpTo())
                .sorted(Comparator.comparing(Subject::id))
                .collect(Collectors.toCollection(ArrayDeque::new));
    }

    public static boolean any(Ledger ledger) {
        return Stream.concat(
                        ledger.facts().live().stream().map(Fact::text),
                        ledger.memory().files().stream()
                                .flatMap(file -> file.entries().stream())
                                .flatMap(entry -> Stream.ofNullable(entry.text())))
                .anyMatch(text -> text.seq() > ledger.reader().rereadUpTo());
    }

    public Optional<Round> next() {
        Map<Message, List<Subject>> pairs = new LinkedHashMap<>();
        long upTo = 0;
        int taken = 0;
        while (!waiting.isEmpty()
                && (taken < SUBJECTS_AT_ONCE || waiting.getFirst().id().seq() == upTo)) {
            Subject subject = waiting.removeFirst();
            List<Message> likely = likeliest(subject);
            likely.forEach(message ->
                    pairs.computeIfAbsent(message, first -> new ArrayList<>()).add(subject));
            taken += likely.isEmpty() ? 0 : 1;
            upTo = subject.id().seq();
        }
        List<ChatLine> lines = pairs.keySet().stream()
                .flatMap(message -> ChatLine.of(message, texts).stream())
                .toList();
        List<Batch> batches = new ArrayList<>();
        for (Batch batch : Batch.of(lines, List.of())) {
            for (Predicate<Subject> part : List.of(
                    subjects.seenFrom(batch.lines().get(0).message().voice()),
                    subjects.unclaimedBeside(batch.lines()))) {
                List<ChatLine> beside = batch.lines().stream()
                        .filter(line -> pairs.getOrDefault(line.message(), List.of()).stream()
                                .anyMatch(part))
                        .toList();
                if (!beside.isEmpty()) {
                    batches.add(new Batch(
                            beside,
                            beside.stream()
                                    .flatMap(line -> pairs.getOrDefault(line.message(), List.of()).stream())
                                    .filter(part)
                                    .distinct()
                                    .toList()));
                }
            }
        }
        return upTo == 0 ? Optional.empty() : Optional.of(new Round(batches, upTo));
    }

    private List<Message> likeliest(Subject subject) {
        Predicate<Message> missed = missed(subject);
        if (learnedInOrder(subject) || read.stream().noneMatch(missed) || !subjects.maySend(subject)) {
            return List.of();
        }
        if (search == null) {
            texts.expect(read.stream()
                    .map(message -> message.speech().orElseThrow().words())
                    .toList());
            search = new Search<>(
                    subjects.analyzer(),
                    read,
                    message -> Excerpts.first(
                            texts.find(message.speech().orElseThrow().words()).orElse(""), TypedWords.LONGEST_WHOLE));
        }
        return search.likeliest(subjects.keysOf(subject.text()))
                .filter(missed)
                .limit(MESSAGES_EACH)
                .toList();
    }

    /** A learned fact has missed only what its chat said later and was read first, as happens with a backlog. */
    private Predicate<Message> missed(Subject subject) {
        Fact fact = subject.fact();
        Predicate<Message> before = message -> requestOf(message) < subject.id().seq();
        if (fact == null || !fact.own()) {
            return before;
        }
        List<String> chats =
                ledger.tellings().voicesOf(fact).stream().map(Voice::chat).toList();
        long teacher = requireNonNullElse(requests.floor(subject.id().seq()), 0L);
        return before.and(message -> requestOf(message) < teacher
                && message.at().isAfter(fact.storedAt())
                && chats.contains(message.voice().chat()));
    }

    /** Then it has missed nothing, and a long backfill is spared a look at every message for every fact. */
    private boolean learnedInOrder(Subject subject) {
        Fact fact = subject.fact();
        Map.Entry<Long, Instant> before = readUntil.lowerEntry(
                requireNonNullElse(requests.floor(subject.id().seq()), 0L));
        return fact != null
                && fact.own()
                && (before == null || !before.getValue().isAfter(fact.storedAt()));
    }

    private long requestOf(Message message) {
        return ledger.reader()
                .read(message.id())
                .map(ReaderRecord.Read::request)
                .orElse(Long.MAX_VALUE);
    }
}
