package dreamlog.projections.confirmations;

import dreamlog.projections.language.WordClass;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An utterance with its context, ready to be read against statements.
 *
 * @param prompt the quote or question that it may answer
 * @param lead the same sender's message of a moment before, which may hold the subject
 */
record ParsedUtterance(
        Utterance utterance,
        @Nullable String speaker,
        Passage words,
        @Nullable Passage prompt,
        @Nullable Passage lead) {
    private static final Duration BURST = Duration.ofMinutes(2);
    private static final Duration ANSWER_WINDOW = Duration.ofMinutes(30);
    private static final int LONGEST_PROMPT = 400;
    private static final int LONGEST_WHOLE_QUESTION = 200;

    static ParsedUtterance of(Utterance utterance, @Nullable Utterance previous, Household household) {
        Passage words = household.read(utterance.words());
        String prompt =
                utterance.quote() == null ? utterance.question() : utterance.machineQuote() ? null : utterance.quote();
        Passage lead = null;
        if (previous != null && previous.words().length() <= LONGEST_PROMPT) {
            Duration pause = Duration.between(previous.at(), utterance.at());
            boolean sameSender = Objects.equals(previous.speakerName(), utterance.speakerName())
                    && Objects.equals(previous.speakerId(), utterance.speakerId());
            boolean unprompted = prompt == null && utterance.quote() == null;
            if (unprompted && sameSender && pause.compareTo(BURST) <= 0) {
                lead = household.read(previous.words());
            } else if (unprompted
                    && !sameSender
                    && pause.compareTo(ANSWER_WINDOW) <= 0
                    && ShortAnswers.mayAnswer(words)) {
                prompt = previous.words();
            }
        }
        prompt = prompt == null ? null : closingQuestion(prompt);
        Passage asked = prompt == null || prompt.length() > LONGEST_PROMPT ? null : household.read(prompt);
        boolean overheard = utterance.quote() == null && utterance.question() == null;
        if (asked != null && overheard && !ShortAnswers.isQuestion(asked)) {
            asked = null;
        }
        return new ParsedUtterance(utterance, household.names().speakerOf(utterance), words, asked, lead);
    }

    Set<String> keys() {
        Set<String> keys = new HashSet<>();
        for (Passage passage : prompt == null ? List.of(words) : List.of(words, prompt)) {
            for (int i = 0; i < passage.size(); i++) {
                Keyword.keysOf(passage.token(i), passage.personAt(i), keys::add);
            }
        }
        return keys;
    }

    /** Whether "I" in this utterance can be the statement's subject. */
    boolean isSpokenBySubjectOf(Statement statement) {
        if (statement.aboutFamily()) {
            return true;
        }
        if (statement.aboutUser() && (utterance.privateChat() || speaker == null)) {
            return utterance.privateChat();
        }
        if (speaker == null || statement.subjects().contains(speaker)) {
            return true;
        }
        // An account named in Latin letters tells us nothing of a name written in another script.
        return utterance.privateChat()
                && !statement.subjects().isEmpty()
                && speaker.charAt(0) < 0x250 != statement.subjects().get(0).charAt(0) < 0x250;
    }

    /** False only if no rule could tie this utterance to the statement's subject, which spares reading it. */
    Predicate<Statement> concerns() {
        Set<String> named = new HashSet<>();
        boolean anyone = prompt != null;
        for (int i = 0; i < words.size(); i++) {
            String person = words.personAt(i);
            if (person != null) {
                named.add(person);
            } else {
                anyone |= words.is(i, WordClass.ADDRESS)
                        || words.is(i, WordClass.THIRD_PERSON)
                        || (words.is(i, WordClass.GIVEN_NAME) && words.token(i).isUnspaced());
            }
        }
        return anyone
                ? statement -> true
                : statement -> !statement.isPersonal()
                        || isSpokenBySubjectOf(statement)
                        || (!named.isEmpty() && !Collections.disjoint(named, statement.subjects()));
    }

    /** Under a long text that ends in a question, a yes answers the question and not all the rest. */
    private static String closingQuestion(String prompt) {
        String text = prompt.stripTrailing();
        if (text.length() <= LONGEST_WHOLE_QUESTION || !(text.endsWith("?") || text.endsWith("？"))) {
            return text;
        }
        int start = text.length() - 1;
        while (start > 0
                && "\n。！".indexOf(text.charAt(start - 1)) < 0
                && !text.startsWith(". ", start - 1)
                && !text.startsWith("! ", start - 1)) {
            start--;
        }
        return text.substring(start);
    }
}
