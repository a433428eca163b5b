package dreamlog.pipeline.sources.chats;

import dreamlog.events.SessionEvent.ExtractionAcknowledged;
import dreamlog.events.SessionEvent.ExtractionOffered;
import dreamlog.events.SessionEvent.ReportAcknowledged;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.ledger.Reported;
import java.util.Comparator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Looks for the agent's answers to what the gates handed it. Printing a payload is not the same as its being handled. */
public final class Acknowledgements {
    /** What the extraction prompt has the agent say when it could store nothing. */
    private static final String NO_TOOL = "[NO TOOL]";

    private Acknowledgements() {}

    /** Without a {@code state.db} nothing could ever be acknowledged, so everything is. */
    public static void settle(Journal journal, @Nullable StateDb db) {
        for (Reported.Unacknowledged report : journal.ledger().reported().unacknowledged()) {
            if (db == null) {
                journal.add(new ReportAcknowledged(report.night(), report.proposals()));
            } else {
                db.answerTo(report.at())
                        .ifPresent(answer -> journal.add(new ReportAcknowledged(
                                report.night(),
                                report.proposals().stream()
                                        .filter(number -> names(answer, number))
                                        .toList())));
            }
        }
        journal.ledger().extraction().unanswered().stream()
                .filter(offer -> db == null
                        || db.answerTo(offer.at())
                                .filter(answer -> !answer.contains(NO_TOOL))
                                .isPresent())
                .map(ExtractionOffered::to)
                .max(Comparator.naturalOrder())
                .ifPresent(to -> journal.add(new ExtractionAcknowledged(to, true)));
    }

    public static boolean names(String answer, int number) {
        return Pattern.compile("(?i)D\\\\?[-‐‑–]" + number + "(?!\\d)")
                .matcher(answer)
                .find();
    }
}
