package dreamlog.pipeline.forget;

import dreamlog.events.EventJson;
import dreamlog.events.FactEvent.Labels;
import dreamlog.events.Finding.Mention;
import dreamlog.events.Futures;
import dreamlog.events.LogEvent.Purged;
import dreamlog.events.NightEvent.NightOpened;
import dreamlog.events.PersonEvent.ForgetRequested;
import dreamlog.events.Quoting;
import dreamlog.events.SessionEvent.MessageReceived;
import dreamlog.events.SessionEvent.Speech;
import dreamlog.events.Span;
import dreamlog.events.TextId;
import dreamlog.pipeline.effects.derived.DerivedFiles;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.forgetting.Allusions;
import dreamlog.projections.forgetting.ForgottenTexts;
import dreamlog.projections.forgetting.Passage;
import dreamlog.projections.forgetting.Traces;
import dreamlog.projections.ledger.Forgets;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.ledger.Night;
import dreamlog.projections.messages.Message;
import dreamlog.projections.reading.rules.RuleLinks;
import dreamlog.projections.settings.Setting;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Works out which texts of the log a purge takes, and what must outlive them. */
public final class Erasure {
    private static final int MESSAGES_AT_ONCE = 20_000;
    private static final int MESSAGES_OF_CONTEXT = 200;

    private final Context context;
    private final Journal journal;
    private final Ledger ledger;
    private final List<Long> facts;
    private final List<Fact> surviving;
    private final NavigableSet<TextId> texts = new TreeSet<>();
    private final Set<String> barred = new TreeSet<>();
    private Instant heardUntil = Instant.EPOCH;

    Erasure(Context context, Journal journal, List<Long> facts) {
        this.context = context;
        this.journal = journal;
        this.facts = facts;
        ledger = journal.ledger();
        Set<Long> going = new HashSet<>(facts);
        surviving = ledger.facts().live().stream()
                .filter(fact -> !going.contains(fact.id()))
                .toList();
    }

    /** Erases the text of messages that Hermes has deleted. Nothing is barred: should a row return, it may be read. */
    public static void ofDeletedMessages(Context context, Journal journal, Set<Long> messages) {
        if (messages.isEmpty()) {
            return;
        }
        Erasure erasure = new Erasure(context, journal, List.of());
        erasure.takeMessages(true, (id, received) -> messages.contains(id));
        List<Mention> kept = erasure.keep(erasure.mentionsBy(erasure::losesText));
        journal.add(new Purged(
                0, context.now(), List.of(), List.of(), List.copyOf(erasure.texts), List.of(), null, null, kept));
        finishDestroying(context, journal);
    }

    /** All texts of some facts and then of some messages, whose quotes go before them. */
    static List<TextId> textsOf(Context context, Journal journal, Set<Long> messages, List<Fact> facts) {
        Erasure erasure = new Erasure(context, journal, List.of());
        erasure.takeMessages(true, (id, received) -> messages.contains(id));
        return Stream.concat(
                        facts.stream()
                                .flatMap(Erasure::textsOf)
                                .flatMap(text -> Stream.concat(
                                        Stream.of(text),
                                        journal.ledger().reader().importance(text).stream()
                                                .flatMap(of -> of.texts().stream()))),
                        erasure.texts.descendingSet().stream())
                .distinct()
                .toList();
    }

    /** A purge that no request stands behind has no end event, so its keys are checked until they are gone. */
    static void finishDestroying(Context context, Journal journal) {
        List<TextId> owed = journal.ledger().forgets().lastUnrequested();
        if (journal.log().keyless(owed).size() < owed.size()) {
            // The files go first, since nothing would tell the next command that they are still owed.
            new DerivedFiles(context, journal).withhold(Set.copyOf(owed));
            journal.log().destroyKeys(owed);
        }
    }

    List<Fact> survivingFacts() {
        journal.texts().expect(surviving.stream().map(Fact::text).toList());
        return surviving;
    }

    /** The other facts, and the names of those who chat here: forgetting a fact about Ilya is not forgetting Ilya. */
    List<String> survivingTexts() {
        Stream<TextId> speakers = ledger.messages().all().stream()
                .flatMap(message -> Stream.ofNullable(message.received().speech()))
                .flatMap(speech -> Stream.ofNullable(speech.speaker()))
                .distinct();
        return Stream.concat(survivingFacts().stream().map(Fact::text), speakers)
                .flatMap(text -> journal.texts().find(text).stream())
                .toList();
    }

    /** The last record whose links to these texts a night has recorded; 0 if one of them is newer than the last night. */
    private long readUntil(Set<TextId> subjects) {
        int last = ledger.nights().last().map(Night::number).orElse(0);
        AtomicLong opening = new AtomicLong();
        journal.log().reread("NightOpened"::equals, recorded -> {
            if (((NightOpened) recorded.event()).night() == last) {
                opening.set(recorded.seq());
            }
        });
        return subjects.stream().allMatch(subject -> subject.seq() < opening.get()) ? opening.get() : 0;
    }

    /** A wording that a surviving fact holds stays free, since that fact may be stored or promoted again. */
    private void barRewordings(List<String> statements, List<Fact> duplicates) {
        Set<String> free = duplicates.stream()
                .flatMap(fact -> journal.texts().find(fact.text()).flatMap(journal.bars()::digestOf).stream())
                .collect(Collectors.toSet());
        statements.stream()
                .flatMap(statement -> journal.bars().digestOf(statement).stream())
                .filter(digest -> !free.contains(digest))
                .forEach(barred::add);
    }

    Purged purge(long seq, ForgetRequested request, List<String> statements, Traces traces, List<Fact> duplicates) {
        Set<TextId> own = facts.stream()
                .flatMap(id -> ledger.facts().withId(id).stream())
                .flatMap(Erasure::textsOf)
                .collect(Collectors.toSet());
        Allusions allusions = traces.allusions();
        if (allusions.sensitive() || own.stream().anyMatch(ledger.reader()::calledSensitive)) {
            barred.add(ForgottenTexts.sensitiveOf(request.within()));
        }
        FutureTask<Uncopied> uncopied = Futures.start(() -> new Uncopied(context, traces, allusions, request.chat()));
        // What is to stay of an entry must outlast this purge, or the rest of it could not be taken out.
        Stream<TextId> staying = ledger.proposals().removalsOwed().stream()
                .flatMap(proposal -> proposal.terms().content().stream())
                .map(Span::text)
                .filter(text -> text.seq() > seq);
        Set<TextId> spared =
                Stream.concat(surviving.stream().map(Fact::text), staying).collect(Collectors.toSet());
        Set<Long> requests = ledger.forgets().unfinished().keySet();
        Bounds bounds = request.within() == null ? null : new Bounds(journal, request.within());
        BiConsumer<TextId, String> take = (id, text) -> {
            if (!spared.contains(id)
                    && !requests.contains(id.seq())
                    && (bounds == null || own.contains(id) || bounds.covers(id, text))) {
                texts.add(id);
                barred.add(journal.fingerprint(text));
            }
        };
        journal.log().forEachText(traces.sieve(), (id, text) -> {
            if (traces.test(text)) {
                take.accept(id, text);
            }
        });
        Consumer<Stream<TextId>> takeAll = ids -> {
            List<TextId> further = ids.filter(id -> !texts.contains(id)).toList();
            journal.texts().expect(further);
            further.forEach(id -> journal.texts().find(id).ifPresent(text -> take.accept(id, text)));
        };
        // A message goes if any reader ever linked it to the fact, or if the rules would now.
        List<Mention> recorded = new ArrayList<>();
        journal.log().linksTo(own, recorded::add);
        linksBesideTheReader(own).forEach(recorded::add);
        takeAll.accept(Stream.concat(own.stream(), recorded.stream().map(link -> TextId.of(link.message(), 0))));
        takeAll.accept(
                Stream.ofNullable(request.messages()).flatMap(List::stream).map(message -> TextId.of(message, 0)));
        long read = own.isEmpty() ? Long.MAX_VALUE : readUntil(own);
        List<Mention> mentions = mentionsBy(message -> message.id() > read || losesText(message));
        takeAll.accept(mentions.stream()
                .filter(link -> own.contains(link.subject()))
                .map(link -> TextId.of(link.message(), 0)));
        takeAll.accept(linksToClaims(traces, mentions).map(link -> TextId.of(link.message(), 0)));
        List<String> reworded = new ArrayList<>(statements);
        ledger.memory().current().stream()
                .flatMap(memory -> memory.files().stream())
                .flatMap(file -> file.entries().stream())
                .flatMap(entry -> Stream.ofNullable(entry.text()))
                .filter(texts::contains)
                .flatMap(entry -> journal.texts().find(entry).stream())
                .forEach(entry ->
                        Passage.sentences(entry).stream().filter(traces).forEach(reworded::add));
        barRewordings(reworded, duplicates);
        List.copyOf(texts).forEach(text -> ledger.reader().importance(text).ifPresent(of -> texts.addAll(of.texts())));
        String chat = request.chat();
        Set<Long> withdrawn = takeMessages(
                chat != null,
                (id, received) -> chat != null && chat.equals(received.chat().id()));
        statements.forEach(statement -> barred.add(journal.fingerprint(statement)));
        facts.forEach(id -> ledger.facts().withId(id).ifPresent(fact -> barred.add(fact.fingerprint())));
        bar(Futures.finish(uncopied), !statements.isEmpty() || request.phrase() != null);
        List<Mention> kept = keep(mentions.stream()
                .filter(mention -> !withdrawn.contains(mention.message()) && !own.contains(mention.subject()))
                .toList());
        Purged purged = new Purged(
                seq,
                context.now(),
                facts,
                request.refs(),
                List.copyOf(texts),
                List.copyOf(barred),
                heardUntil,
                chat,
                kept);
        journal.log().noteForget(purged);
        journal.add(purged);
        return purged;
    }

    /** What was said for or against a claim of memory that goes, whether or not a fact stands behind it. */
    private Stream<Mention> linksToClaims(Traces traces, List<Mention> unrecorded) {
        Set<TextId> entries = ledger.memory().files().stream()
                .flatMap(file -> file.entries().stream())
                .flatMap(entry -> Stream.ofNullable(entry.text()))
                .filter(texts::contains)
                .collect(Collectors.toSet());
        List<Mention> links = new ArrayList<>(unrecorded);
        if (!entries.isEmpty()) {
            journal.log().linksTo(entries, links::add);
        }
        return links.stream()
                .filter(link -> entries.contains(link.subject()))
                .filter(link -> journal.texts()
                        .find(link.claim() == null ? Span.whole(link.subject()) : link.claim())
                        .filter(traces::statedIn)
                        .isPresent());
    }

    private static Stream<TextId> textsOf(Fact fact) {
        Labels labels = fact.counters().labels();
        return Stream.concat(
                fact.allTexts().stream(),
                Stream.of(labels.tags(), labels.sealedCategory()).filter(Objects::nonNull));
    }

    /** Takes the chosen messages of any date whole, and every judge request that holds the words of an erased message. */
    private Set<Long> takeMessages(boolean choosing, BiPredicate<Long, MessageReceived> chosen) {
        Set<Long> taken = new HashSet<>();
        Set<TextId> namesTaken = new HashSet<>();
        Set<TextId> namesInUse = new HashSet<>();
        Set<String> quoting = EventJson.typesOf(Quoting.class);
        // Unless a name goes, which any message may point to, only those that lose a text of their own matter.
        Set<Long> losing = texts.stream().map(TextId::seq).collect(Collectors.toCollection(TreeSet::new));
        boolean every = choosing
                || losing.stream()
                        .anyMatch(seq -> journal.log()
                                .typeOf(seq)
                                .filter("SpeakerNamed"::equals)
                                .isPresent());
        journal.log()
                .rereadWhere(
                        (seq, type) ->
                                type.equals("MessageReceived") ? every || losing.contains(seq) : quoting.contains(type),
                        recorded -> {
                            Object event = recorded.event();
                            if (event instanceof Quoting copy && texts.contains(TextId.of(copy.message(), 0))) {
                                texts.addAll(copy.texts());
                            } else if (event instanceof MessageReceived received) {
                                Speech speech = received.speech();
                                boolean goes = chosen.test(recorded.seq(), received);
                                if (goes) {
                                    taken.add(recorded.seq());
                                }
                                if (speech != null && speech.speaker() != null) {
                                    (goes ? namesTaken : namesInUse).add(speech.speaker());
                                }
                                if (speech != null && goes) {
                                    speech.texts().stream()
                                            .filter(text -> text.seq() == recorded.seq())
                                            .forEach(texts::add);
                                }
                                if (goes
                                        || (speech != null
                                                && speech.texts().stream().anyMatch(texts::contains))) {
                                    heardUntil = Collections.max(List.of(heardUntil, received.at()));
                                }
                            }
                        });
        namesTaken.removeAll(namesInUse);
        texts.addAll(namesTaken);
        return taken;
    }

    private void bar(Uncopied uncopied, boolean hasWords) {
        uncopied.texts.forEach(text -> barred.add(journal.fingerprint(text)));
        uncopied.alluding.forEach(words -> barred.add(journal.bars().allusion(words)));
        heardUntil = Collections.max(List.of(heardUntil, uncopied.until));
        // Whatever was said so far is not said afresh, whichever words it has.
        ledger.messages().all().stream()
                .map(Message::at)
                .filter(at -> hasWords && !at.isAfter(context.now()))
                .forEach(at -> heardUntil = at.isAfter(heardUntil) ? at : heardUntil);
        // With no words to look for, a search would have barred nothing; a chat is kept out by the time alone.
        if (uncopied.unreadable && hasWords) {
            barred.add(Forgets.EVERY_UNCOPIED);
        }
    }

    /** What some of the messages that the ledger holds say about its facts and entries. */
    private List<Mention> mentionsBy(Predicate<Message> wanted) {
        return rules().in(ledger.messages().all(), wanted);
    }

    private RuleLinks rules() {
        return new RuleLinks(ledger, journal.texts(), context.now(), context.threads());
    }

    /** No night's rules read what was the reader's to read, so they do it now, back to the log's beginning. */
    private Stream<Mention> linksBesideTheReader(Set<TextId> subjects) {
        boolean everOn = ledger.reader().everSent()
                || ledger.reader().stopped().isPresent()
                || ledger.settings().text(Setting.READER_MODE).equals("on");
        if (subjects.isEmpty() || !everOn) {
            return Stream.empty();
        }
        List<Message> all = new ArrayList<>();
        journal.log().reread("MessageReceived"::equals, recorded -> {
            MessageReceived received = (MessageReceived) recorded.event();
            all.add(new Message(recorded.seq(), received, received.generation(), received.row(), false, null));
        });
        return IntStream.iterate(0, from -> from < all.size(), from -> from + MESSAGES_AT_ONCE)
                .boxed()
                .flatMap(from -> rules()
                        .in(
                                all.subList(
                                        Math.max(0, from - MESSAGES_OF_CONTEXT),
                                        Math.min(all.size(), from + MESSAGES_AT_ONCE)),
                                message -> true)
                        .stream())
                .filter(link -> subjects.contains(link.subject()));
    }

    private boolean losesText(Message message) {
        return Stream.ofNullable(message.received().speech())
                .flatMap(speech -> speech.texts().stream())
                .anyMatch(texts::contains);
    }

    /** The mentions by messages that are losing a text, about texts that stay. */
    private List<Mention> keep(List<Mention> mentions) {
        return mentions.stream()
                .filter(mention -> !texts.contains(mention.subject()))
                .filter(mention -> ledger.messages()
                        .withId(mention.message())
                        .filter(this::losesText)
                        .isPresent())
                .toList();
    }

    /** The texts of a purge whose keys still exist, for a preview. Copies of one text are listed once. */
    List<ForgetReport.Going> going(Purged purged) {
        journal.texts().expect(purged.texts());
        return purged.texts().stream()
                .flatMap(id -> journal.texts().find(id).stream()
                        .map(text -> new ForgetReport.Going(
                                switch (journal.log().typeOf(id.seq()).orElse("")) {
                                    case "FactVersionRecorded" -> "fact";
                                    case "MessageReceived" -> "message";
                                    case "MemoryChanged" -> "copy of an entry";
                                    default -> "other text";
                                },
                                ForgetReport.shown(text))))
                .distinct()
                .sorted(Comparator.comparing(going -> going.kind().equals("message")))
                .toList();
    }

    /** How many facts went, and how many events of each kind lost a text. */
    Map<String, Integer> tally(Purged purged) {
        Map<String, Integer> tally = new LinkedHashMap<>();
        tally.put("facts", purged.facts().size());
        List.of("messages", "memory_entries", "judge_requests", "other_texts").forEach(kind -> tally.put(kind, 0));
        Map<Long, Long> bySeq = purged.texts().stream()
                .collect(Collectors.groupingBy(TextId::seq, TreeMap::new, Collectors.counting()));
        bySeq.forEach((seq, lost) -> {
            int count = lost.intValue();
            String type = journal.log().typeOf(seq).orElse("");
            if (type.equals("MessageReceived") || type.equals("PairSent")) {
                tally.merge(type.equals("PairSent") ? "judge_requests" : "messages", 1, Integer::sum);
            } else {
                tally.merge(type.equals("MemoryChanged") ? "memory_entries" : "other_texts", count, Integer::sum);
            }
        });
        return tally;
    }
}
