package dreamlog.projections.reading.model;

import dreamlog.events.PersonEvent.FactRejected;
import dreamlog.events.Texts;
import dreamlog.events.Voice;
import dreamlog.projections.audience.Visibility;
import dreamlog.projections.forgetting.ForgottenTexts;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.Range;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.ledger.Testimony;
import dreamlog.projections.likeness.Rewording;
import dreamlog.projections.likeness.Subjecthood;
import dreamlog.projections.likeness.Wording;
import dreamlog.projections.messages.Message;
import dreamlog.projections.people.Accounts;
import dreamlog.projections.people.People;
import dreamlog.projections.screen.Screen;
import dreamlog.projections.text.Claims;
import dreamlog.projections.text.Excerpts;
import dreamlog.projections.traits.FactTraits;
import dreamlog.projections.traits.Wishes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Decides what of one answer is believed. Each item stands or falls alone. */
final class AnswerChecks {
    private static final int LONGEST_FACT = 300;

    /** Why an item was dropped. */
    enum Drop {
        MALFORMED,
        UNKNOWN_ID,
        NOT_QUOTED,
        TOO_LONG,
        UNSAFE,
        REJECTED,
        FORGOTTEN,
        INVENTED,
        WRONG_PERSON,
        /** The words name another of several near-identical entries. */
        WRONG_ENTRY,
        /** The quote says nothing, or the opposite of its sentence. */
        MISQUOTED,
        RELATIVE_DATE,
        FOREIGN_SCRIPT,
        OFF_THE_RECORD,
        /** The model had seen facts that this chat may not, so its own words could hold theirs. */
        PRIVATE,
        /** People have said otherwise since. */
        OUTDATED
    }

    /** Words of a message that were really said. */
    record Quoted(ChatLine line, Range quote) {
        Voice voice() {
            return line.message().voice();
        }
    }

    private final Ledger ledger;
    private final Texts texts;
    private final ForgottenTexts bars;
    private final ModelRequest request;
    private final Set<Long> offTheRecord;
    private final SubjectIndex subjects;
    private final SenderNames senders;
    private final Analyzer analyzer;
    private final Inventions inventions;
    private final Slips slips;
    private final Map<String, Integer> dropped = new TreeMap<>();
    private final boolean sawMore;

    AnswerChecks(
            Ledger ledger,
            Texts texts,
            ForgottenTexts bars,
            ModelRequest request,
            Transcript transcript,
            SubjectIndex subjects,
            SenderNames senders) {
        this.ledger = ledger;
        this.texts = texts;
        this.bars = bars;
        this.request = request;

        this.subjects = subjects;
        this.senders = senders;
        analyzer = subjects.analyzer();
        slips = new Slips(analyzer);
        List<ChatLine> confided = request.lines().stream()
                .filter(new Confidences(transcript, texts, analyzer)::cover)
                .toList();
        offTheRecord = confided.stream().map(line -> line.message().id()).collect(Collectors.toSet());
        // Nor may a name or a number from those words come in with another message's fact.
        List<String> said = new ArrayList<>(request.said());
        said.removeAll(confided.stream().map(ChatLine::text).toList());
        inventions = new Inventions(analyzer, said, senders.names());
        sawMore = request.voice()
                .map(subjects::seenFrom)
                .filter(seen -> !request.subjects().stream().allMatch(seen))
                .isPresent();
    }

    Map<String, Integer> dropped() {
        return dropped;
    }

    void count(Drop reason, int items) {
        if (items > 0) {
            dropped.merge(reason.name().toLowerCase(Locale.ROOT), items, Integer::sum);
        }
    }

    private boolean holds(boolean condition, Drop otherwise) {
        count(otherwise, condition ? 0 : 1);
        return condition;
    }

    Optional<Subject> subject(String id) {
        Optional<Subject> subject = request.subject(id);
        return holds(subject.isPresent(), Drop.UNKNOWN_ID)
                ? subject.filter(found -> holds(subjects.stands(found), Drop.FORGOTTEN))
                : subject;
    }

    Optional<Quoted> evidence(ModelAnswer.Proof proof) {
        ChatLine line = request.line(proof.message()).orElse(null);
        if (line == null) {
            count(Drop.UNKNOWN_ID, 1);
            return Optional.empty();
        }
        Optional<Range> quote = Quotes.find(proof.quote(), line.words(), line.parts());
        return holds(quote.isPresent(), Drop.NOT_QUOTED)
                        && holds(!slips.saysNothing(line.words(), quote.orElseThrow()), Drop.MISQUOTED)
                        && holds(texts.find(line.speech().words()).isPresent(), Drop.FORGOTTEN)
                ? quote.map(range -> new Quoted(line, range))
                : Optional.empty();
    }

    /** Whether the words may count for this text: they are not turned round, and their speaker let them be kept. */
    boolean supports(String text, Quoted evidence) {
        return onTheRecord(evidence)
                && holds(Wishes.toForget(sentenceOf(evidence)).isEmpty(), Drop.OFF_THE_RECORD)
                && holds(!slips.turnsRound(evidence.line().words(), evidence.quote(), text), Drop.MISQUOTED);
    }

    boolean onTheRecord(Quoted evidence) {
        return holds(!offTheRecord.contains(evidence.line().message().id()), Drop.OFF_THE_RECORD);
    }

    static String sentenceOf(Quoted evidence) {
        String words = evidence.line().words();
        Claims.Claim sentence =
                Claims.around(words, evidence.quote().start(), evidence.quote().end());
        return words.substring(sentence.start(), sentence.end());
    }

    /** Whether the speaker, or the fact that it revises, has used the text's script. */
    boolean legible(String text, Quoted evidence, String revises) {
        String said = request.lines().stream()
                .filter(line -> line.message().voice().equals(evidence.voice()))
                .map(ChatLine::text)
                .collect(Collectors.joining("\n", revises, ""));
        return holds(!Slips.foreign(text, said, senders.names()), Drop.FOREIGN_SCRIPT);
    }

    /** "The user" of USER.md is the owner, and another person speaks of them only by name. */
    boolean speaksOf(Subject subject, Quoted evidence) {
        String speaker = senders.people().takenFor(evidence.voice());
        return holds(
                !subject.inUserProfile()
                        || speaker.equals(People.OWNER)
                        || senders.namedIn(subject.alone()).contains(speaker)
                        || senders.namedIn(evidence.line().text()).contains(People.OWNER),
                Drop.WRONG_PERSON);
    }

    /** A new fact about somebody who chats here needs their own words, or words that name them. */
    boolean speaksOf(ModelAnswer.Fresh fact, Quoted evidence) {
        Set<String> about = senders.namedIn(fact.text());
        return holds(
                about.isEmpty()
                        || about.contains(senders.people().takenFor(evidence.voice()))
                        || senders.namedIn(evidence.line().text()).containsAll(about),
                Drop.WRONG_PERSON);
    }

    /** Whether the speaker is the one whom it is about. What is about nobody is the owner's. */
    boolean firstHand(Subject subject, Quoted evidence) {
        Set<String> about = senders.namedIn(subject.alone());
        return (about.isEmpty() ? Set.of(People.OWNER) : about)
                .contains(senders.people().takenFor(evidence.voice()));
    }

    boolean meansIt(Subjecthood.Meant meant) {
        return holds(meant != Subjecthood.Meant.ANOTHER, Drop.WRONG_ENTRY);
    }

    /** Whether any text of the model's own may be kept. */
    boolean mayWrite() {
        return holds(!sawMore, Drop.PRIVATE);
    }

    /**
     * Whether all who heard a message also heard the words that a text takes from the request. A request can span the day on which
     * somebody left its group, and they see whatever rests on a message from before.
     */
    boolean heardWith(String text, Quoted evidence) {
        if (!evidence.voice().group()) {
            return true;
        }
        return holds(
                senders.people().voices().stream()
                        .filter(member ->
                                member.chat().equals(evidence.voice().chat()) && Accounts.identified(member.account()))
                        .map(member -> new Voice(member.account(), false, member.account()))
                        .filter(member -> Visibility.of(ledger, member)
                                .hears(evidence.line().message()))
                        .allMatch(member -> knows(member, text)),
                Drop.PRIVATE);
    }

    /** Whether the member may see each word that the text took from the request. */
    private boolean knows(Voice member, String text) {
        Visibility visibility = Visibility.of(ledger, member);
        List<String> heard = Stream.concat(
                        request.lines().stream()
                                .filter(line -> visibility.hears(line.message()))
                                .map(ChatLine::text),
                        request.subjects().stream()
                                .filter(subjects.seenFrom(member))
                                .map(Subject::text))
                .toList();
        if (heard.size() == request.lines().size() + request.subjects().size()) {
            return true;
        }
        Set<String> taken = subjects.keysOf(text);
        taken.retainAll(subjects.keysOf(String.join("\n", request.said()) + "\n"
                + request.subjects().stream().map(Subject::text).collect(Collectors.joining("\n"))));
        return subjects.keysOf(String.join("\n", heard)).containsAll(taken);
    }

    /** Whether a text may be kept at all. {@code revises} is the fact that it stands in for, if any. */
    boolean allows(String text, String about, String revises) {
        return holds(Excerpts.length(text) <= LONGEST_FACT, Drop.TOO_LONG)
                && holds(
                        text.codePoints().anyMatch(Character::isLetter)
                                && text.equals(Excerpts.printable(text))
                                && Screen.hazardOf(text).isEmpty(),
                        Drop.UNSAFE)
                && holds(!rejected(text), Drop.REJECTED)
                && holds(!slips.keepsARelativeDate(text), Drop.RELATIVE_DATE)
                && holds(!inventions.in(text, about, revises), Drop.INVENTED);
    }

    /** Whether the model's own text may be kept on the strength of these words. */
    boolean allowsBeside(String text, String revises, boolean delicate, Quoted evidence) {
        return allows(text, "", revises)
                && legible(text, evidence, revises)
                && heardWith(text, evidence)
                && saidAfresh(text, delicate, evidence);
    }

    /** The same of a dense entry's new text. What it copies from the old one has been in every prompt already. */
    boolean allowsInPlaceOf(String text, String entry, boolean delicate, Quoted evidence) {
        return holds(Excerpts.length(text) <= Excerpts.length(entry) + LONGEST_FACT, Drop.TOO_LONG)
                && holds(BatchRecorder.writable(text), Drop.UNSAFE)
                && holds(slips.keepsARelativeDate(entry) || !slips.keepsARelativeDate(text), Drop.RELATIVE_DATE)
                && holds(!inventions.in(text, "", entry), Drop.INVENTED)
                && legible(text, evidence, entry)
                && heardWith(text, evidence)
                && saidAfresh(text, delicate, evidence);
    }

    private boolean rejected(String text) {
        Map<String, FactRejected> rejections = ledger.objections().rejections();
        return rejections.containsKey(bars.fingerprint(text))
                || rejections.values().stream()
                        .flatMap(rejection -> Optional.ofNullable(rejection.text()).flatMap(texts::find).stream())
                        .anyMatch(rejected -> Rewording.of(Wording.of(analyzer, rejected), Wording.of(analyzer, text)));
    }

    /** What a person says after a forget starts afresh. */
    boolean saidAfresh(String text, boolean delicate, Quoted evidence) {
        Message message = evidence.line().message();
        return holds(
                bars.on(text, true)
                                .filter(bar -> message.id() < bar.purge() || bar.follows(message.chat(), message.at()))
                                .isEmpty()
                        && !bars.alludes(evidence.line().words(), message.at())
                        && !(bars.predatesASensitiveForget(message) && (delicate || new FactTraits(text).sensitive())),
                Drop.FORGOTTEN);
    }

    /** When older messages are read after newer ones, what they say holds instead is itself the past. */
    boolean current(Subject subject, Quoted evidence) {
        Testimony testimony = ledger.testimony();
        return holds(
                testimony.about(subject.id()).stream()
                        .noneMatch(one -> one.byReader()
                                && one.mention().confirms()
                                && Objects.equals(one.mention().claim(), subject.part())
                                && testimony
                                        .sayingOf(one)
                                        .at()
                                        .isAfter(evidence.line().message().at())),
                Drop.OUTDATED);
    }
}
