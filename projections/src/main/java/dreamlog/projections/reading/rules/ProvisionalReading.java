package dreamlog.projections.reading.rules;

import dreamlog.events.Texts;
import dreamlog.projections.confirmations.Claim;
import dreamlog.projections.confirmations.MentionReader;
import dreamlog.projections.confirmations.Stance;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.messages.Message;
import dreamlog.projections.settings.Settings;
import java.util.Comparator;
import java.util.List;

/** A provisional reading of some messages against some statements, outside any night. Indexes point into the statements. */
public record ProvisionalReading(int statement, Message message, boolean confirms) {
    public static List<ProvisionalReading> of(
            List<String> statements, List<Message> messages, Texts texts, Settings settings) {
        return messages.isEmpty() ? List.of() : new Listener(statements, settings).hear(messages, texts);
    }

    /** Keeps the analysed statements, for a caller that hears messages one batch after another. */
    public static final class Listener {
        private final MentionReader reader;

        public Listener(List<String> statements, Settings settings) {
            reader = new MentionReader(
                    new Analyzer(settings.words()),
                    Utterances.people(settings),
                    statements.stream().map(text -> new Claim(text, true)).toList());
        }

        public List<ProvisionalReading> hear(List<Message> messages, Texts texts) {
            Utterances heard = Utterances.of(
                    messages.stream().sorted(Comparator.comparing(Message::at)).toList(), texts);
            return reader.with(heard.utterances(), 1).read().stream()
                    .map(bearing -> new ProvisionalReading(
                            bearing.claim(),
                            heard.messages().get(bearing.utterance()),
                            bearing.stance() == Stance.CONFIRMS))
                    .toList();
        }
    }
}
