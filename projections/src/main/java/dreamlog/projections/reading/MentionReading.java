package dreamlog.projections.reading;

import dreamlog.events.Finding.Mention;
import dreamlog.events.Finding.Recurring;
import dreamlog.events.Span;
import dreamlog.events.TextId;
import dreamlog.projections.confirmations.Bearing;
import dreamlog.projections.confirmations.Claim;
import dreamlog.projections.confirmations.EarlierReadings;
import dreamlog.projections.confirmations.MentionReader;
import dreamlog.projections.confirmations.Reason;
import dreamlog.projections.confirmations.Stance;
import dreamlog.projections.confirmations.Utterance;
import dreamlog.projections.language.Range;
import dreamlog.projections.ledger.Fact;
import dreamlog.projections.ledger.Message;
import dreamlog.projections.settings.ChatTrust;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.themes.Themes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which messages confirm or contradict which facts and entries. */
public final class MentionReading {
    private static final int EVIDENCE_LENGTH = 100;
    private static final int SAMPLE_LENGTH = 120;

    private final Page page;
    private final List<TextId> subjects = new ArrayList<>();
    private final List<Claim> claims = new ArrayList<>();
    private final int firstOfMemory;
    private final List<Message> messages;
    private final List<Utterance> utterances;

    private final MentionReader reader;

    /** A message that touches a fact and does not count, with the reason and the clause, which is empty if unsafe. */
    public record NearMiss(Message message, Reason reason, List<Span> clause) {}

    public MentionReading(Page page) {
        this.page = page;
        for (int i = 0; i < page.facts.size(); i++) {
            subjects.add(page.facts.get(i).text());
            claims.add(new Claim(page.factTexts.get(i), true));
        }
        page.facts.stream()
                .flatMap(fact -> page.input.copies().getOrDefault(fact.id(), List.of()).stream())
                .distinct()
                .filter(id -> !page.hazards.containsKey(id))
                .forEach(id -> page.texts.find(id).ifPresent(text -> {
                    subjects.add(id);
                    claims.add(new Claim(text, false));
                }));
        firstOfMemory = claims.size();
        page.claims.forEach(claim -> {
            subjects.add(claim.span().text());
            claims.add(new Claim(claim.text(), false));
        });
        Utterances heard = Utterances.of(page.input.messages().values(), page.texts);
        messages = heard.messages();
        utterances = heard.utterances();
        reader = new MentionReader(page.analyzer, Utterances.people(page.settings), claims);
    }

    public List<Mention> mentions() {
        return mentionsIn(reader.read(utterances, page.threads));
    }

    List<Mention> mentions(EarlierReadings earlier) {
        return mentionsIn(reader.read(utterances, earlier));
    }

    /** A message that lost a text keeps what it said then, and is read afresh only against newer facts. */
    private List<Mention> mentionsIn(List<Bearing> all) {
        List<Bearing> bearings = all.stream()
                .filter(this::mayBearOn)
                .filter(bearing -> {
                    Message.Erasure erasure = messages.get(bearing.utterance()).erasure();
                    return erasure == null || subjects.get(bearing.claim()).seq() > erasure.purge();
                })
                .toList();
        List<Mention> mentions = new ArrayList<>(page.each(bearings, this::mention));
        List<Mention> kept = page.input.messages().values().stream()
                .flatMap(message -> message.erasure() == null ? Stream.empty() : message.erasure().kept().stream())
                .toList();
        if (!kept.isEmpty()) {
            Set<TextId> current = new HashSet<>(subjects);
            kept.stream().filter(mention -> current.contains(mention.subject())).forEach(mentions::add);
        }
        return mentions;
    }

    private @Nullable EntryClaim claimOfMemory(Bearing bearing) {
        return bearing.claim() < firstOfMemory ? null : page.claims.get(bearing.claim() - firstOfMemory);
    }

    /** "The user" of USER.md is the owner, so in their own chat another person speaks only for a claim that names them. */
    private boolean mayBearOn(Bearing bearing) {
        EntryClaim claim = claimOfMemory(bearing);
        Utterance said = utterances.get(bearing.utterance());
        return claim == null
                || !claim.target().equals("user")
                || !said.privateChat()
                || page.input.people().isOwner(messages.get(bearing.utterance()))
                || (said.speakerName() != null
                        && claim.text().contains(said.speakerName().split(" ", 2)[0]));
    }

    private @Nullable Span oldValue(Bearing bearing, Range newValue) {
        EntryClaim claim = claimOfMemory(bearing);
        int offset = claim == null ? 0 : claim.span().start();
        return OldValue.in(
                        page.analyzer,
                        claims.get(bearing.claim()).text(),
                        utterances.get(bearing.utterance()).words(),
                        newValue)
                .map(old -> new Span(subjects.get(bearing.claim()), offset + old.start(), offset + old.end()))
                .orElse(null);
    }

    private Mention mention(Bearing bearing) {
        EntryClaim claim = claimOfMemory(bearing);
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
                show ? Page.spans(words, bearing.words()) : List.of(),
                show && bearing.newValue() != null ? Page.span(words, bearing.newValue()) : null,
                claim == null ? null : claim.part(),
                show && bearing.newValue() != null ? oldValue(bearing, bearing.newValue()) : null);
    }

    public List<NearMiss> nearMisses(Fact fact) {
        int claim = subjects.indexOf(fact.text());
        return claim < 0
                ? List.of()
                : reader.explain(claim, utterances, page.threads).stream()
                        .filter(bearing -> bearing.stance() == Stance.UNRELATED)
                        .map(bearing ->
                                new NearMiss(messages.get(bearing.utterance()), bearing.reason(), clause(bearing)))
                        .toList();
    }

    /** An unsafe message counts, but is never quoted. A long clause is quoted from just before its first matching word. */
    private List<Span> clause(Bearing bearing) {
        String words = utterances.get(bearing.utterance()).words();
        if (page.unsafeToQuote(words)) {
            return List.of();
        }
        int focus = bearing.words().stream()
                .mapToInt(Range::start)
                .min()
                .orElse(bearing.clause().start());
        return Page.spans(
                wordsOf(messages.get(bearing.utterance())),
                Quotation.of(words, bearing.clause(), focus, EVIDENCE_LENGTH));
    }

    List<Recurring> themes() {
        ChatTrust trust = new ChatTrust(page.settings);
        Instant from = page.input.now().minus(page.settings.days(Setting.THEMES_DAYS));
        List<Integer> recent = IntStream.range(0, messages.size())
                .filter(i -> !messages.get(i).at().isBefore(from)
                        && trust.trusts(messages.get(i).chat()))
                .boxed()
                .toList();
        List<String> said = recent.stream().map(i -> utterances.get(i).words()).toList();
        List<String> known = Stream.concat(
                        page.factTexts.stream(), page.entries.stream().map(Page.Line::text))
                .toList();
        Set<String> speakers = utterances.stream()
                .map(Utterance::speakerName)
                .filter(Objects::nonNull)
                .collect(Collectors.toCollection(TreeSet::new));
        return Themes.find(page.analyzer, said, known, speakers, page::unsafeToQuote).stream()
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
                    return new Recurring(Page.span(words, theme.word()), theme.mentions(), Page.span(words, sample));
                })
                .toList();
    }

    private static TextId wordsOf(Message message) {
        return message.speech().orElseThrow().words();
    }
}
