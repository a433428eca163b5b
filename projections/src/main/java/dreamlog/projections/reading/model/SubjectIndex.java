package dreamlog.projections.reading.model;

import static java.util.Objects.requireNonNull;

import dreamlog.events.Closeness;
import dreamlog.events.FactEvent.StoreKind;
import dreamlog.events.FileEvent.MemoryFile;
import dreamlog.events.Importance;
import dreamlog.events.TextId;
import dreamlog.events.Texts;
import dreamlog.events.Voice;
import dreamlog.projections.audience.Visibility;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.facts.Telling;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.likeness.DuplicateRule;
import dreamlog.projections.likeness.Wording;
import dreamlog.projections.reading.rules.EntryClaim;
import dreamlog.projections.reading.rules.Nearness;
import dreamlog.projections.screen.Screen;
import dreamlog.projections.search.Search;
import dreamlog.projections.settings.ChatTrust;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import dreamlog.projections.text.Excerpts;
import dreamlog.projections.text.Fingerprints;
import dreamlog.projections.traits.FactTraits;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The facts and claims of one run of the reader, and which of them to send with a batch. */
public final class SubjectIndex {
    /** A small home's facts all fit. Beside a long batch there is room for more. */
    private static final int LEAST_TOKENS = 1100;

    private static final int MOST_TOKENS = 1900;
    private static final int LONGEST = 600;
    private static final int COMPARED = 30;

    /** What has happened cannot change, so it must not crowd out what can. */
    private static final int EVENTS_SHARE = 6;

    private final Ledger ledger;
    private final Texts texts;
    private final Settings settings;
    private final Analyzer analyzer;
    private final ChatTrust trust;
    private final Set<String> names;
    private final Set<TextId> inMemory = new HashSet<>();
    private final Map<Voice, Visibility> viewers = new HashMap<>();
    private final List<Subject> known = new ArrayList<>();

    private final Search<Subject> search;
    private final Search<String> unsendable;
    private final Map<Subject, Boolean> sendable = new HashMap<>();

    public SubjectIndex(Ledger ledger, Texts texts, Settings settings, Analyzer analyzer, SenderNames senders) {
        this.ledger = ledger;
        this.texts = texts;
        this.settings = settings;
        this.analyzer = analyzer;
        trust = new ChatTrust(settings);
        names = senders.keys();
        List<Fact> facts = ledger.facts().live().stream()
                .filter(fact -> ledger.facts()
                        .store(fact.store())
                        .filter(store -> store.kind() != StoreKind.CHAT)
                        .isPresent())
                .toList();
        texts.expect(facts.stream().map(Fact::text).toList());
        List<Subject> claims = inMemory(EntryClaim::in);
        Set<String> profile = claims.stream()
                .filter(Subject::inUserProfile)
                .map(claim -> wording(claim.text()))
                .collect(Collectors.toSet());
        Set<String> claimed =
                claims.stream().map(claim -> wording(claim.text())).collect(Collectors.toSet());
        Set<String> stated = new HashSet<>();
        for (Fact fact : facts) {
            texts.find(fact.text()).ifPresent(text -> {
                String wording = wording(text);
                known.add(new Subject(fact.text(), text, fact, null, !fact.own() && profile.contains(wording)));
                stated.add(wording);
                if (claimed.contains(wording)) {
                    inMemory.add(fact.text());
                }
            });
        }
        inMemory(EntryClaim::itemsIn).stream()
                .filter(item -> stated.add(wording(item.alone())))
                .forEach(known::add);
        search = new Search<>(analyzer.keepingTexts(), known, Subject::alone);
        unsendable = new Search<>(
                analyzer,
                ledger.messages().all().stream()
                        .filter(message -> !trust.maySend(message.chat()))
                        .flatMap(message -> message.speech().flatMap(speech -> texts.find(speech.words())).stream())
                        .toList(),
                text -> text);
    }

    private interface Cut {
        List<EntryClaim> of(String target, TextId id, String entry);
    }

    private List<Subject> inMemory(Cut cut) {
        List<Subject> claims = new ArrayList<>();
        for (MemoryFile file : ledger.memory().files()) {
            String target = file.target();
            file.entries().stream()
                    .flatMap(entry -> Stream.ofNullable(entry.text()))
                    .forEach(id -> texts.find(id)
                            .filter(entry ->
                                    target != null && Screen.hazardOf(entry).isEmpty())
                            .ifPresent(entry -> cut.of(requireNonNull(target), id, entry)
                                    .forEach(claim -> claims.add(new Subject(
                                            id,
                                            claim.text(),
                                            null,
                                            claim,
                                            claim.target().equals("user"))))));
        }
        return claims;
    }

    private static String wording(String text) {
        String plain = Fingerprints.normalised(text);
        return plain.endsWith(".") || plain.endsWith("。") ? plain.substring(0, plain.length() - 1) : plain;
    }

    void add(Subject subject) {
        known.add(subject);
        search.add(subject);
    }

    Stream<Subject> all() {
        return known.stream();
    }

    /** Its topic: the content words apart from people's names. */
    Set<String> keysOf(String text) {
        Set<String> keys = search.keysOf(text);
        keys.removeAll(names);
        return keys;
    }

    public static int roomBeside(List<ChatLine> lines) {
        return roomBeside(lines.stream().mapToInt(ChatLine::tokens).sum());
    }

    public static int roomBeside(int tokensOfMessages) {
        return Math.min(MOST_TOKENS, Math.max(LEAST_TOKENS, tokensOfMessages * 2 / 5));
    }

    /** All of them if they fit; else the likeliest, and then the newest. */
    public List<Subject> beside(List<ChatLine> lines, int mostTokens, Predicate<Subject> wanted) {
        List<Set<String>> keys = lines.stream().map(line -> keysOf(line.text())).toList();
        List<Subject> newest = new ArrayList<>(known);
        Collections.reverse(newest);
        Stream<Subject> ranked = Stream.concat(search.likeliestForAny(keys), newest.stream());
        int room = Math.min(mostTokens, roomBeside(lines));
        List<Subject> chosen = new ArrayList<>();
        int roomForEvents = room / EVENTS_SHARE;
        for (Subject subject :
                (Iterable<Subject>) ranked.filter(wanted).distinct().filter(this::maySend)::iterator) {
            if (tookPlace(subject)) {
                roomForEvents -= subject.tokens();
                if (roomForEvents < 0) {
                    continue;
                }
            }
            room -= subject.tokens();
            if (room < 0) {
                break;
            }
            chosen.add(subject);
        }
        chosen.sort(Comparator.comparing(Subject::id)
                .thenComparingInt(subject ->
                        subject.claim() == null ? 0 : subject.claim().span().start()));
        return chosen;
    }

    /** Whether it is an event that was no plan when it was told. */
    private boolean tookPlace(Subject subject) {
        Fact fact = subject.fact();
        return fact != null
                && ledger.reader()
                        .importance(subject.id())
                        .filter(of -> of.kind() == Importance.Kind.EVENT
                                && of.on() != null
                                && !of.on().isAfter(LocalDate.ofInstant(fact.storedAt(), settings.zone())))
                        .isPresent();
    }

    /** What no model has weighed yet, the newest first, in lists that the same chats have told. */
    public List<List<Subject>> unweighed(int mostTokens, int mostLists) {
        Map<List<String>, List<Subject>> open = new HashMap<>();
        List<List<Subject>> lists = new ArrayList<>();
        Set<TextId> taken = new HashSet<>();
        for (int i = known.size() - 1; i >= 0; i--) {
            Subject subject = known.get(i);
            if (ledger.reader().importance(subject.id()).isEmpty() && maySend(subject) && taken.add(subject.id())) {
                List<String> chats = subject.fact() == null
                        ? List.of()
                        : ledger.tellings().voicesOf(subject.fact()).stream()
                                .map(Voice::chat)
                                .distinct()
                                .toList();
                List<Subject> list = open.get(chats);
                if (list == null || list.stream().mapToInt(Subject::tokens).sum() + subject.tokens() > mostTokens) {
                    if (lists.size() == mostLists) {
                        break;
                    }
                    list = new ArrayList<>();
                    open.put(chats, list);
                    lists.add(list);
                }
                list.add(subject);
            }
        }
        return lists;
    }

    /** What the chat of this voice may see. */
    public Predicate<Subject> seenFrom(Voice voice) {
        Visibility visibility = viewers.computeIfAbsent(voice, asker -> Visibility.of(ledger, asker));
        return subject -> subject.fact() == null || inMemory.contains(subject.id()) || visibility.sees(subject.fact());
    }

    /**
     * The stored facts that nobody has told yet, and that the chat of these lines may not see. They become its own through a message
     * that states them, so they are sent apart, where the model's answer can hold no text. A sensitive one is sent only beside such a message.
     */
    public Predicate<Subject> unclaimedBeside(List<ChatLine> lines) {
        Predicate<Subject> seen = seenFrom(lines.get(0).message().voice());
        return subject -> subject.fact() != null
                && !subject.fact().own()
                && !seen.test(subject)
                && ledger.tellings().of(subject.fact()).equals(Telling.BY_NOBODY)
                && (!(ledger.reader().calledSensitive(subject.id()) || new FactTraits(subject.text()).sensitive())
                        || lines.stream()
                                .anyMatch(line -> nearness().of(line.text(), subject.text()) == Closeness.STATES));
    }

    Nearness nearness() {
        return new Nearness(analyzer, names);
    }

    /** A forget may have come since the run began. */
    boolean stands(Subject subject) {
        return texts.find(subject.id()).isPresent()
                && (subject.fact() == null
                        || ledger.facts()
                                .withId(subject.fact().id())
                                .filter(now -> now.status() == Fact.Status.LIVE)
                                .isPresent());
    }

    boolean maySend(Subject subject) {
        return stands(subject)
                && sendable.computeIfAbsent(
                        subject,
                        first -> (subject.claim() != null || Excerpts.length(subject.text()) <= LONGEST)
                                && Screen.hazardOf(subject.text()).isEmpty()
                                && !restsOnExcludedChats(subject));
    }

    /** Until a chat that may be sent has spoken of it, half its words in one that may not are enough to hold it back. */
    private boolean restsOnExcludedChats(Subject subject) {
        if (subject.fact() == null) {
            return false;
        }
        List<Voice> voices =
                Telling.voicesOf(ledger.tellings().of(subject.fact().fingerprint()));
        if (!voices.isEmpty()) {
            return voices.stream().allMatch(trust::keptFromReader);
        }
        Set<String> topic = keysOf(subject.text());
        return unsendable
                .likeliest(topic)
                .limit(COMPARED)
                .anyMatch(said ->
                        2 * keysOf(said).stream().filter(topic::contains).count() >= topic.size());
    }

    /** The fact that a new text only rewords, whether or not it was sent. */
    Optional<Subject> duplicateOf(String text, Predicate<Subject> alike) {
        Wording wording = Wording.of(analyzer, text);
        String plain = wording(text);
        Set<String> topic = keysOf(text);
        List<Subject> near = search.likeliest(search.keysOf(text))
                .limit(COMPARED)
                .filter(subject -> subject.fact() != null && stands(subject) && alike.test(subject))
                .toList();
        return near.stream()
                .filter(subject -> wording(subject.text()).equals(plain))
                .findFirst()
                .or(() -> near.stream()
                        .filter(subject -> !apart(topic, keysOf(subject.text())))
                        .filter(subject -> DuplicateRule.compare(
                                        wording,
                                        Wording.of(analyzer, subject.text()),
                                        settings.number(Setting.MIN_CONTAINMENT))
                                .isPresent())
                        .findFirst());
    }

    /** The model saw the known facts and called this one new. Where each has a word of its own, it is the better judge. */
    private static boolean apart(Set<String> topic, Set<String> known) {
        return !topic.containsAll(known) && !known.containsAll(topic);
    }

    Ledger ledger() {
        return ledger;
    }

    Texts texts() {
        return texts;
    }

    Settings settings() {
        return settings;
    }

    Analyzer analyzer() {
        return analyzer;
    }
}
