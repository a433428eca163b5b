package dreamlog.pipeline.sources.chats;

import dreamlog.events.NightEvent.Availability;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.ForeignDb;
import dreamlog.pipeline.journal.Journal;
import java.nio.file.Files;
import java.util.Map;

/** Hermes's own chats, in {@code state.db}. A damaged file is an error. */
public final class HermesChats implements ChatSource {
    /** How much of the file is read. */
    public enum Depth {
        /** Only the rows after the cursor, where that is enough. */
        NEW_ROWS,
        WHOLE,
        /** Also keeps the words that it has compared, which a reading would otherwise unseal. */
        WHOLE_KEEPING_WORDS
    }

    private final Context context;
    private final Depth depth;
    private Map<String, Integer> machineMessages = Map.of();

    public HermesChats(Context context, Depth depth) {
        this.context = context;
        this.depth = depth;
    }

    @Override
    public Availability copyInto(Journal journal, MessageCopier copier) {
        if (!Files.exists(context.home().stateDb())) {
            if (journal.ledger().messages().cursor().isPresent()) {
                context.reporter()
                        .warn(context.home().stateDb() + " is gone. No new message is read until it is back.");
                return Availability.UNAVAILABLE;
            }
            Acknowledgements.settle(journal, null);
            return Availability.ABSENT;
        }
        try (StateDb db = new StateDb(context.home().stateDb(), context.patience())) {
            if (depth != Depth.NEW_ROWS || !new SessionCatchUp(context, journal, db, copier).newRows()) {
                SessionCatchUp sessions = new SessionCatchUp(context, journal, db, copier);
                long start = sessions.start();
                Acknowledgements.settle(journal, db);
                machineMessages = sessions.whole(start, depth == Depth.WHOLE_KEEPING_WORDS);
            }
            return Availability.READ;
        } catch (ForeignDb.Unreadable e) {
            if (e.availability() == Availability.DAMAGED) {
                throw e;
            }
            context.reporter().warn(String.valueOf(e.getMessage()));
            return Availability.UNAVAILABLE;
        }
    }

    /** How many rows of machine sessions it passed over, by source. */
    public Map<String, Integer> machineMessages() {
        return machineMessages;
    }
}
