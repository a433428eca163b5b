package dreamlog.pipeline.app;

import dreamlog.events.FileEvent.SettingsChanged;
import dreamlog.events.NightEvent.NightClosed;
import dreamlog.events.log.LogReader;
import dreamlog.events.log.Position;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.ledger.Ledger;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/**
 * The log as it stands, for a front end that asks again and again: it keeps the ledger and folds only what is new. It writes
 * nothing and keeps no text. One thread at a time may use it, and what it gives is valid until the next call.
 */
public final class Follower {
    private final Supplier<Context> contexts;
    private Ledger ledger = new Ledger();
    private Position position = Position.START;
    private boolean afresh = true;

    public Follower(Supplier<Context> contexts) {
        this.contexts = contexts;
    }

    /** With the texts of a log that the caller has opened and will close. */
    public Present present(Context context, LogReader log) {
        return new Present(context, follow(log), log.texts(), () -> new Dreamlog(context).askTheLog(Present::nights));
    }

    /** It opens no file if the ledger is at that position already. */
    public Ledger ledger(Position end) {
        if (!afresh && position.equals(end)) {
            return ledger;
        }
        try (LogReader log = LogReader.open(contexts.get().home().log())) {
            return follow(log);
        }
    }

    private Ledger follow(LogReader log) {
        boolean resumes = !afresh && log.holds(position);
        // A read that fails leaves the ledger between two positions.
        afresh = true;
        AtomicBoolean reachMoved = new AtomicBoolean();
        if (resumes) {
            position = log.read(position, recorded -> {
                ledger.apply(recorded);
                reachMoved.compareAndSet(
                        false, recorded.event() instanceof NightClosed || recorded.event() instanceof SettingsChanged);
            });
        }
        // Which old messages a ledger lets go is the journal's to say.
        if (!resumes || reachMoved.get()) {
            try (Journal journal = Journal.rehearse(contexts.get())) {
                ledger = journal.ledger();
                position = journal.log().position();
            }
        }
        afresh = false;
        return ledger;
    }
}
