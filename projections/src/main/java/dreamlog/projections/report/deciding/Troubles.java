package dreamlog.projections.report.deciding;

import dreamlog.events.Decisions.Shown;
import dreamlog.events.NightEvent.Sources;
import dreamlog.projections.beliefs.Cooldowns;
import dreamlog.projections.ledger.Buckets;
import dreamlog.projections.ledger.ReaderFindings;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;

/** Alerts on what keeps a night from its work. A failing source is in every report while it lasts, and is news once a week. */
final class Troubles {
    private static final Duration REMINDER = Duration.ofDays(7);

    /** The newest hand-over may still be with the agent. */
    private static final int UNANSWERED = 2;

    private static final String CLOCK = "clock_went_back";

    private Troubles() {}

    static void check(Draft draft) {
        Sources sources = draft.input.opened().sources();
        raise(
                draft,
                sources.sessions().failed(),
                Buckets.MESSAGES_UNAVAILABLE,
                draft.settings
                        .privacyProblem()
                        .orElse(
                                "state.db is locked or gone, so new messages were not read. The next night catches up."));
        String problem = Objects.requireNonNullElse(sources.factsProblem(), "unavailable");
        raise(
                draft,
                sources.facts().failed(),
                Buckets.STORE_UNREADABLE,
                "No fact was reviewed tonight. " + problem,
                "error",
                problem);
        int unanswered = draft.input.unansweredOffers();
        raise(
                draft,
                unanswered >= UNANSWERED
                        && !draft.settings.readerLearns()
                        && draft.input.held().offers().stream()
                                .anyMatch(offer -> Cooldowns.within(draft.input.held(), offer.at(), REMINDER)),
                Buckets.EXTRACTION_UNANSWERED,
                "The last " + unanswered
                        + " extraction runs stored nothing. Check the job's model and tools: after extract.max_retries runs, their messages are skipped.",
                "runs",
                unanswered);
        checkClock(draft);
        checkBacklog(draft);
    }

    private static void checkBacklog(Draft draft) {
        ReaderFindings reader = draft.input.reader();
        if (reader.backlog() == 0) {
            draft.lift(Buckets.BACKLOG, "");
            return;
        }
        draft.count("reader_backlog", reader.backlog());
        if (reader.stopped() != null && draft.showUnlessResting(Buckets.BACKLOG, "", REMINDER)) {
            draft.alert(
                    Buckets.BACKLOG,
                    "The reader left messages unread. They wait, and `dreamlog status` says why.",
                    List.of(),
                    "cause",
                    reader.stopped());
        }
    }

    private static void checkClock(Draft draft) {
        Instant ahead = draft.input.reported().lastShownAt().orElse(Instant.EPOCH);
        if (!Cooldowns.inTheFuture(draft.input.held(), ahead)) {
            draft.lift(Buckets.ALERT, CLOCK);
        } else if (!draft.everShown(Buckets.ALERT, CLOCK)) {
            draft.shown.add(new Shown(Buckets.ALERT, CLOCK));
            draft.alert(
                    CLOCK,
                    "A night ran under the date " + LocalDate.ofInstant(ahead, draft.settings.zone())
                            + ", which is still to come. What it showed is shown again. Check the clock.",
                    List.of());
        }
    }

    private static void raise(Draft draft, boolean troubled, String kind, String message, Object... details) {
        if (troubled) {
            draft.alert(kind, message, List.of(), details);
            draft.showUnlessResting(Buckets.ALERT, kind, REMINDER);
        } else {
            draft.lift(Buckets.ALERT, kind);
        }
    }
}
