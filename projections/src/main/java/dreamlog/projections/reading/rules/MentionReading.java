package dreamlog.projections.reading.rules;

import dreamlog.events.Chat;
import dreamlog.events.Finding.Mention;
import dreamlog.events.Finding.Recurring;
import dreamlog.events.Span;
import dreamlog.events.TextId;
import dreamlog.events.Voice;
import dreamlog.projections.confirmations.Bearing;
import dreamlog.projections.confirmations.Claim;
import dreamlog.projections.confirmations.MentionReader;
import dreamlog.projections.confirmations.Pairs;
import dreamlog.projections.confirmations.Reason;
import dreamlog.projections.confirmations.Stance;
import dreamlog.projections.confirmations.Utterance;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.language.Range;
import dreamlog.projections.messages.Message;
import dreamlog.projections.people.People;
import dreamlog.projections.settings.ChatTrust;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.themes.Themes;
import dreamlog.projections.traits.Wishes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which messages confirm or contradict which facts and entries. */
public final class MentionReading {
    private static final int EVIDENCE_LENGTH = 100;
    private static final int SAMPLE_LENGTH = 120;

    private final UnsealedInput unsealed;
    private final List<TextId> subjects = new ArrayList<>();
    private final List<Claim> claims = new ArrayList<>();
    private final int firstOfMemory;
    private final List<Message> messages;
    private final List<Utterance> utterances;

    private @Nullable Pairs pairs;

    /** A message that touches a fact and does not count, with the reason and the clause, which is empty if unsafe. */
    public record NearMiss(Message message, Reason reason, List<Span> clause) {}

    public MentionReading(UnsealedInput unsealed) {
        this.unsealed = unsealed;
        for (int i = 0; i < unsealed.facts.size(); i++) {
            subjects.add(unsealed.facts.get(i).text());
            claims.add(new Claim(unsealed.factTexts.get(i), true));
        }
        unsealed.facts.stream()
                .flatMap(fact -> unsealed.held.copies().getOrDefault(fact.id(), List.of()).stream())
                .distinct()
                .filter(id -> !unsealed.hazards.containsKey(id))
                .forEach(id -> unsealed.texts.find(id).ifPresent(text -> {
                    subjects.add(id);
                    claims.add(new Claim(text, false));
                }));
        firstOfMemory = claims.size();
        unsealed.claims.forEach(claim -> {
            subjects.add(claim.span().text());
            claims.add(new Claim(claim.text(), false));
        });
        Utterances heard = Utterances.of(unsealed.messages.values(), unsealed.texts);
        messages = heard.messages();
        utterances = heard.utterances();
    }

    private Pairs pairs() {
        if (pairs == null) {
            pairs = new MentionReader(unsealed.analyzer, Utterances.people(unsealed.settings), claims)
                    .with(utterances, unsealed.threads);
        }
        return pairs;
    }

    /** Of every message, also of those that the reader reads in the rules' place. */
    public List<Mention> mentions() {
        return withKept(mentionsIn(pairs().read()));
    }

    /** Of the messages that the rules serve. The others are only their context. */
    List<Mention> thatCount() {
        IntPredicate served = served();
        return withKept(
                IntStream.range(0, messages.size()).anyMatch(served)
                        ? mentionsIn(pairs().read(served))
                        : new ArrayList<>());
    }

    private IntPredicate served() {
        BiPredicate<Long, Chat> served = unsealed.held.servedByRules();
        return at -> served.test(messages.get(at).id(), messages.get(at).chat());
    }

    List<Mention> thatCount(EarlierBearings earlier) {
        IntPredicate served = served();
        if (!IntStream.range(0, messages.size()).allMatch(served)) {
            return thatCount();
        }
        Set<String> speakers = new HashSet<>();
        utterances.forEach(said -> speakers.add(said.speakerName()));
        return withKept(
                mentionsIn(earlier.read(List.of(unsealed.settings.byKey(), claims, speakers), utterances, pairs())));
    }

    /** A message that lost a text is read afresh only against newer facts. */
    private List<Mention> mentionsIn(List<Bearing> all) {
        List<Bearing> bearings = all.stream()
                .filter(this::mayBearOn)
                .filter(this::onTheRecord)
                .filter(bearing -> {
                    Message.Erasure erasure = messages.get(bearing.utterance()).erasure();
                    return erasure == null || subjects.get(bearing.claim()).seq() > erasure.purge();
                })
                .toList();
        return new ArrayList<>(unsealed.each(bearings, this::mention));
    }

    /** Adds what such messages had said when they lost it. */
    private List<Mention> withKept(List<Mention> mentions) {
        List<Mention> kept = unsealed.messages.values().stream()
                .flatMap(message -> message.erasure() == null ? Stream.empty() : message.erasure().kept().stream())
                .toList();
        if (!kept.isEmpty()) {
            Set<TextId> current = new HashSet<>(subjects);
            kept.stream().filter(mention -> current.contains(mention.subject())).forEach(mentions::add);
        }
        return mentions;
    }

    private @Nullable EntryClaim claimOfMemory(int claim) {
        return claim < firstOfMemory ? null : unsealed.claims.get(claim - firstOfMemory);
    }

    private boolean onTheRecord(Bearing bearing) {
        String words = utterances.get(bearing.utterance()).words();
        return TypedWords.of(words).stream().noneMatch(part -> Wishes.offTheRecord(part.of(words)));
    }

    /** "The user" of USER.md is the owner, so another person speaks only for a claim that names them, or where they name the owner. */
    private boolean mayBearOn(Bearing bearing) {
        EntryClaim claim = claimOfMemory(bearing.claim());
        if (claim == null || !claim.target().equals("user")) {
            return true;
        }
        Utterance said = utterances.get(bearing.utterance());
        People people = unsealed.held.people();
        Stream<String> owners = Stream.concat(
                Stream.of(unsealed.settings.text(Setting.OWNER)),
                people.namesOf(Voice.TERMINAL).stream().flatMap(name -> unsealed.texts.find(name).stream()));
        return people.takenForOwner(messages.get(bearing.utterance()).voice())
                || (said.speakerName() != null
                        && claim.text().contains(said.speakerName().split(" ", 2)[0]))
                || (!said.privateChat()
                        && (!people.ownerKnown()
                                || owners.anyMatch(
                                        name -> !name.isBlank() && said.words().contains(name.split(" ", 2)[0]))));
    }

    private @Nullable Span oldValue(Bearing bearing, Range newValue) {
        EntryClaim claim = claimOfMemory(bearing.claim());
        int offset = claim == null ? 0 : claim.span().start();
        return OldValue.in(
                        unsealed.analyzer,
                        claims.get(bearing.claim()).text(),
                        utterances.get(bearing.utterance()).words(),
                        newValue)
                .map(old -> new Span(subjects.get(bearing.claim()), offset + old.start(), offset + old.end()))
                .orElse(null);
    }

    private Mention mention(Bearing bearing) {
        EntryClaim claim = claimOfMemory(bearing.claim());
        Message message = messages.get(bearing.utterance());
        TextId words = wordsOf(message);
        List<Span> clause = clause(bearing);
        boolean show = !clause.isEmpty();
        return new Mention(
                subjects.get(bearing.claim()),
                message.id(),
                bearing.stance() == Stance.CONFIRMS,
                bearing.reason().code(),
                clause,
                show ? UnsealedInput.spans(words, bearing.words()) : List.of(),
                show && bearing.newValue() != null ? UnsealedInput.span(words, bearing.newValue()) : null,
                claim == null ? null : claim.part(),
                show && bearing.newValue() != null ? oldValue(bearing, bearing.newValue()) : null);
    }

    public List<NearMiss> nearMisses(Fact fact) {
        int claim = subjects.indexOf(fact.text());
        return claim < 0
                ? List.of()
                : pairs().explain(claim).stream()
                        .filter(bearing -> bearing.stance() == Stance.UNRELATED)
                        .map(bearing ->
                                new NearMiss(messages.get(bearing.utterance()), bearing.reason(), clause(bearing)))
                        .toList();
    }

    /** An unsafe message counts, but is never quoted. A long clause is quoted from just before its first matching word. */
    private List<Span> clause(Bearing bearing) {
        String words = utterances.get(bearing.utterance()).words();
        if (unsealed.unsafeToQuote(words)) {
            return List.of();
        }
        int focus = bearing.words().stream()
                .mapToInt(Range::start)
                .min()
                .orElse(bearing.clause().start());
        return UnsealedInput.spans(
                wordsOf(messages.get(bearing.utterance())),
                Quotation.of(words, bearing.clause(), focus, EVIDENCE_LENGTH));
    }

    List<Recurring> themes() {
        ChatTrust trust = new ChatTrust(unsealed.settings);
        Instant from = unsealed.held.now().minus(unsealed.settings.days(Setting.THEMES_DAYS));
        List<Integer> recent = IntStream.range(0, messages.size())
                .filter(i -> !messages.get(i).at().isBefore(from)
                        && trust.trusts(messages.get(i).chat()))
                .boxed()
                .toList();
        List<String> said = recent.stream().map(i -> utterances.get(i).words()).toList();
        List<String> known = Stream.concat(
                        unsealed.factTexts.stream(), unsealed.entries.stream().map(UnsealedInput.Line::text))
                .toList();
        Set<String> speakers = utterances.stream()
                .map(Utterance::speakerName)
                .filter(Objects::nonNull)
                .collect(Collectors.toCollection(TreeSet::new));
        return Themes.find(unsealed.analyzer, said, known, speakers, unsealed::unsafeToQuote).stream()
                .map(theme -> {
                    TextId words = wordsOf(messages.get(recent.get(theme.message())));
                    Range sample =
                            Quotation.of(
                                            said.get(theme.message()),
                                            theme.sample(),
                                            theme.word().start(),
                                            SAMPLE_LENGTH)
                                    .stream()
                                    .filter(piece -> piece.end() >= theme.word().end())
                                    .findFirst()
                                    .orElse(theme.word());
                    return new Recurring(
                            UnsealedInput.span(words, theme.word()),
                            theme.mentions(),
                            UnsealedInput.span(words, sample));
                })
                .toList();
    }

    private static TextId wordsOf(Message message) {
        return message.speech().orElseThrow().words();
    }
}
