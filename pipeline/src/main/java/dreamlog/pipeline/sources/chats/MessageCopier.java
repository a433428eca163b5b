package dreamlog.pipeline.sources.chats;

import dreamlog.events.Actor;
import dreamlog.events.SessionEvent.MessageReceived;
import dreamlog.events.SessionEvent.Sitting;
import dreamlog.events.SessionEvent.SpeakerNamed;
import dreamlog.events.SessionEvent.Speech;
import dreamlog.events.TextId;
import dreamlog.events.Voice;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.LinearPattern;
import dreamlog.pipeline.home.TextFiles;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.answers.Reply;
import dreamlog.projections.forgetting.HeardWords;
import dreamlog.projections.ledger.Forgets;
import dreamlog.projections.people.Accounts;
import dreamlog.projections.reading.rules.PlainAnswers;
import dreamlog.projections.settings.ChatTrust;
import dreamlog.projections.settings.Setting;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Appends one new message: its sealed parts, its speaker's name, and any answer to a merge question that it holds. */
public final class MessageCopier {
    private static final int QUESTION_LENGTH = 300;

    /** A question still closes a turn when no more than this follows it. */
    private static final int AFTER_QUESTION = 80;

    private final Journal journal;

    private final ChatTrust trust;
    private final Predicate<String> excluded;
    private @Nullable HeardWords heard;

    public MessageCopier(Context context, Journal journal) {
        this.journal = journal;
        trust = new ChatTrust(context.settings());
        excluded = LinearPattern.anyOf(context.settings().list(Setting.EXCLUDE_PATTERNS));
    }

    Predicate<String> excluded() {
        return excluded;
    }

    /** Whether the words may be copied: the chat is listened to, and they were not said before a forget that took them. */
    public boolean mayCopy(Utterance utterance) {
        return !statesTheForgotten(utterance)
                && trust.listensTo(utterance.chat(), utterance.speakerId())
                && !journal.ledger().forgets().withdraws(utterance.chat(), utterance.at())
                && !forgotten(utterance.spoken().words(), utterance.at())
                && !(journal.ledger().forgets().barsAnything()
                        && journal.bars().alludes(utterance.spoken().words(), utterance.at()));
    }

    /** A forget cannot have searched an export, so its messages are held against what was forgotten. */
    private boolean statesTheForgotten(Utterance utterance) {
        return utterance.chat().imported()
                && journal.barOn(utterance.spoken().words(), true)
                        .filter(bar -> bar.follows(utterance.chat(), utterance.at()))
                        .isPresent();
    }

    private boolean forgotten(String text, Instant at) {
        Forgets forgets = journal.ledger().forgets();
        return forgets.barsAnything()
                && !at.isAfter(forgets.heardUntil())
                && Stream.of(journal.fingerprint(text), Forgets.EVERY_UNCOPIED)
                        .flatMap(key -> forgets.bar(key).stream())
                        .anyMatch(bar -> !at.isAfter(bar.heardUntil()));
    }

    /** No question is looked for before a message that follows a person's. */
    public void copy(Utterance utterance, boolean withText, boolean followsPerson) {
        TextId speaker = withText ? speaker(utterance) : null;
        if (withText
                && trust.trusts(utterance.chat())
                && !utterance.chat().imported()
                && !utterance.spoken().forwarded()) {
            recordAnswers(utterance, Accounts.voiceOf(utterance.chat(), utterance.speakerId(), speaker));
        }
        // A forget that could not search state.db has not barred the questions that hold its words.
        boolean unsearched = journal.ledger()
                .forgets()
                .bar(Forgets.EVERY_UNCOPIED)
                .filter(bar ->
                        !utterance.at().minusSeconds(StateDb.QUESTION_SECONDS).isAfter(bar.heardUntil()))
                .isPresent();
        Spoken spoken = utterance.spoken();
        if (withText && heard != null) {
            heard.hear(spoken.words());
        }
        String question = withText && !followsPerson && !unsearched
                ? utterance
                        .agentBefore()
                        .get()
                        .flatMap(MessageCopier::closingQuestion)
                        .filter(asked -> !excluded.test(asked) && bringsNothingBack(asked, spoken))
                        .orElse(null)
                : null;
        String quoted =
                withText && spoken.quote() != null && bringsNothingBack(spoken.quote(), spoken) ? spoken.quote() : null;
        String folder = Optional.ofNullable(utterance.folder())
                .filter(name -> withText && !excluded.test(name) && bringsNothingBack(name, spoken))
                .orElse(null);
        journal.add(sealer -> {
            Speech speech = null;
            if (withText) {
                TextId words = sealer.seal(spoken.words());
                TextId quote = quoted == null ? null : journal.sealUnlessBarred(sealer, quoted);
                speech = new Speech(
                        words,
                        quote,
                        question == null ? null : journal.sealUnlessBarred(sealer, question),
                        speaker,
                        spoken.machineQuote(),
                        spoken.forwarded(),
                        new Sitting(
                                utterance.session(), folder == null ? null : journal.sealUnlessBarred(sealer, folder)));
            }
            return new MessageReceived(
                    utterance.generation(),
                    utterance.row(),
                    utterance.at(),
                    utterance.digest(),
                    utterance.chat(),
                    utterance.speakerId(),
                    speech);
        });
    }

    /** The agent still has the old conversations, so its question, or a quote, may hold a forgotten name that nobody has said afresh. */
    private boolean bringsNothingBack(String text, Spoken beside) {
        if (!journal.ledger().forgets().barsAnything()) {
            return true;
        }
        if (heard == null) {
            heard = journal.bars().heardWords();
            heard.hear(beside.words());
        }
        return heard.cover(text);
    }

    private @Nullable TextId speaker(Utterance utterance) {
        String name = utterance.speaker();
        if (name == null || forgotten(name, utterance.at())) {
            return null;
        }
        String digest = journal.log().digests().of(name);
        return journal.ledger()
                .messages()
                .speaker(digest)
                .filter(known -> journal.texts().find(known).isPresent())
                .orElseGet(() -> ((SpeakerNamed) journal.add(sealer -> new SpeakerNamed(digest, sealer.seal(name)))
                                .event())
                        .name());
    }

    /** They go before their message: after a crash between the two it is read again, and an answer that stands is refused. */
    private void recordAnswers(Utterance utterance, Voice voice) {
        if (journal.ledger().proposals().highestProposal() == 0) {
            return;
        }
        PlainAnswers.in(utterance.spoken().words()).forEach((number, answer) -> {
            boolean follows = Stream.concat(
                            utterance.agentBefore().get().stream(),
                            Stream.ofNullable(utterance.spoken().quote()))
                    .anyMatch(before -> Acknowledgements.names(before, number));
            journal.answer(
                    new Reply(number, answer, false, utterance.row(), follows), Actor.of(voice), utterance.at(), null);
        });
    }

    public static Optional<String> closingQuestion(String utterance) {
        String text = utterance.strip();
        int mark = Math.max(text.lastIndexOf('?'), text.lastIndexOf('？'));
        if (mark < 0 || text.length() - mark > AFTER_QUESTION || Envelopes.summary(text)) {
            return Optional.empty();
        }
        int start = mark;
        while (start > 0 && mark - start < QUESTION_LENGTH && !endsSentence(text, start - 1)) {
            start--;
        }
        return Optional.of(TextFiles.wellFormed(text.substring(start, mark + 1).strip()));
    }

    private static boolean endsSentence(String text, int at) {
        char c = text.charAt(at);
        return "\n。！？".indexOf(c) >= 0 || (".!?".indexOf(c) >= 0 && text.charAt(at + 1) == ' ');
    }
}
