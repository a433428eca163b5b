package dreamlog.pipeline.imports;

import dreamlog.events.Chat;
import dreamlog.events.NightEvent.Availability;
import dreamlog.pipeline.home.Reporter;
import dreamlog.pipeline.journal.Journal;
import dreamlog.pipeline.sources.chats.ChatSource;
import dreamlog.pipeline.sources.chats.MessageCopier;
import dreamlog.pipeline.sources.chats.Spoken;
import dreamlog.pipeline.sources.chats.Utterance;
import dreamlog.pipeline.sources.exports.Said;
import dreamlog.pipeline.sources.exports.Survey;
import dreamlog.pipeline.sources.exports.Survey.Sighting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The chats of an export, as a source. It takes the turn to write for each handful, so that no night waits for a gigabyte. */
final class ExportedChats implements ChatSource {
    private static final int AT_ONCE = 2000;

    private final Survey survey;
    private final Reporter reporter;
    private final Map<Long, Long> wanted = new HashMap<>();
    private final List<Map.Entry<String, Said>> waiting = new ArrayList<>();
    private int forgotten;

    ExportedChats(Survey survey, List<Sighting> fresh, Reporter reporter) {
        this.survey = survey;
        this.reporter = reporter;
        fresh.forEach(one -> wanted.put(one.likeness(), one.millis()));
    }

    @Override
    public Availability copyInto(Journal journal, MessageCopier copier) {
        if (!wanted.isEmpty()) {
            survey.revisit(
                    (source, said) -> {
                        if (wanted.remove(said.likeness(), said.at().toEpochMilli())) {
                            waiting.add(Map.entry(source, said));
                        }
                        if (waiting.size() == AT_ONCE) {
                            append(journal, copier);
                        }
                    },
                    reporter);
            append(journal, copier);
        }
        return Availability.READ;
    }

    private void append(Journal journal, MessageCopier copier) {
        Marks marks = new Marks(journal.log().digests());
        journal.write(() -> {
            for (Map.Entry<String, Said> one : waiting) {
                Said said = one.getValue();
                Utterance utterance = new Utterance(
                        0,
                        // People see and type Hermes's ids, and these must never be taken for one.
                        -journal.log().position().seq() - 1,
                        said.at(),
                        marks.of(said.id(), said.likeness()),
                        Chat.importedFrom(one.getKey()),
                        new Spoken(said.words(), null, false, false, null, null),
                        null,
                        null,
                        journal.log()
                                .digests()
                                .of("conversation " + said.conversation())
                                .hashCode(),
                        null,
                        () -> Optional.of(said.question()));
                boolean withText = copier.mayCopy(utterance);
                forgotten += withText ? 0 : 1;
                copier.copy(utterance, withText, false);
            }
            journal.log().dropTexts();
            return true;
        });
        waiting.clear();
    }

    /** How many were kept out by a forget. */
    int forgotten() {
        return forgotten;
    }
}
