package dreamlog.pipeline.reader;

import dreamlog.events.Finding.Mention;
import dreamlog.events.ReaderEvent.BatchRead;
import dreamlog.events.ReaderEvent.Observation;
import dreamlog.events.TextId;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.messages.Message;
import dreamlog.projections.reading.model.Transcript;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a model gets past the checks in a made-up home. It is read as a night would, but nothing is kept.
 *
 * @param dropped how many items the checks dropped, by reason
 */
public record Trial(List<Finding> findings, Map<String, Integer> dropped, ReaderRun.Result result) {
    /** Room to halve a first request, and no more. */
    private static final int TIMES_THE_ESTIMATE = 3;

    /** A message and a fact, by their words. */
    public record Finding(String message, String fact, boolean confirms) {}

    public static Trial of(Context madeUp, Journal journal, Model model) {
        ReaderRun run = journal.write(() -> {
            Transcript transcript = new Transcript(journal.ledger(), madeUp.settings(), Instant.EPOCH, madeUp.now());
            return new ReaderRun(
                    madeUp, journal, transcript, transcript.messages().toList());
        });
        List<BatchRead> answers = new ArrayList<>();
        journal.listen(recorded -> {
            if (recorded.event() instanceof BatchRead answer) {
                answers.add(answer);
            }
        });
        ReaderRun.Result result = run.run(model, new Calls.Limits(1, run.estimate() * TIMES_THE_ESTIMATE, null));
        Map<String, Integer> dropped = new TreeMap<>();
        answers.forEach(
                answer -> answer.dropped().forEach((reason, items) -> dropped.merge(reason, items, Integer::sum)));
        return new Trial(
                answers.stream()
                        .flatMap(answer -> answer.observations().stream())
                        .map(seen -> inWords(seen, journal))
                        .toList(),
                dropped,
                result);
    }

    private static Finding inWords(Observation seen, Journal journal) {
        Mention mention = seen.mention();
        TextId message = journal.ledger()
                .messages()
                .withId(mention.message())
                .flatMap(Message::speech)
                .orElseThrow()
                .words();
        return new Finding(textOf(message, journal), textOf(mention.subject(), journal), mention.confirms());
    }

    private static String textOf(TextId id, Journal journal) {
        return journal.texts().find(id).orElse("");
    }
}
