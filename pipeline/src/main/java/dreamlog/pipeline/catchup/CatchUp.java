package dreamlog.pipeline.catchup;

import dreamlog.events.Failure;
import dreamlog.events.NightEvent.Availability;
import dreamlog.events.NightEvent.Sources;
import dreamlog.events.log.LogDamaged;
import dreamlog.pipeline.forget.Erasure;
import dreamlog.pipeline.forget.Forget;
import dreamlog.pipeline.forget.ForgetReport;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.pipeline.sources.chats.ChatSource;
import dreamlog.pipeline.sources.chats.HermesChats;
import dreamlog.pipeline.sources.chats.HermesChats.Depth;
import dreamlog.pipeline.sources.chats.MessageCopier;
import dreamlog.pipeline.sources.chats.Retention;
import dreamlog.pipeline.sources.facts.FactSources;
import dreamlog.pipeline.sources.files.MemoryCatchUp;
import dreamlog.pipeline.sources.files.PeopleCatchUp;
import dreamlog.pipeline.sources.files.SettingsCatchUp;
import dreamlog.pipeline.takeover.Takeover;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Appends all that has happened in the home since the log last looked, and carries out the forgets that this calls for. */
public final class CatchUp {
    private final Context context;
    private final Journal journal;
    private final Takeover takeover;

    private final List<ForgetReport> forgets = new ArrayList<>();
    private Map<String, Integer> machineMessages = Map.of();
    private boolean keepsWords;

    /** Use it only inside {@link Journal#write}. */
    public CatchUp(Context context, Journal journal) {
        this.context = context;
        this.journal = journal;
        takeover = new Takeover(context, journal);
    }

    /** Messages come before facts, so that a tombstone finds the messages that it must erase. */
    public Sources everything() {
        finishForgets();
        SettingsCatchUp.run(context, journal);
        Availability sessions = sessions(true);
        MemoryCatchUp.run(context, journal);
        FactSources facts = facts();
        if (sessions == Availability.READ) {
            Erasure.ofDeletedMessages(context, journal, Retention.due(context, journal.ledger()));
        }
        return facts.with(sessions, machineMessages);
    }

    /** As {@link #everything}, keeping the words that it has compared, which a reading would otherwise unseal. */
    public Sources beforeReading() {
        keepsWords = true;
        return everything();
    }

    /** As {@link #everything}, but a source that cannot be read must not keep a person from answering or forgetting. */
    public FactSources beforeAction() {
        withoutStores(true);
        return facts();
    }

    /** Only the new messages and the memory files, for an answer that must be quick. */
    public void beforeLooking() {
        if (journal.ledger().nights().last().isEmpty()) {
            beforeAction();
        } else {
            withoutStores(false);
        }
    }

    private void withoutStores(boolean whole) {
        finishForgets();
        SettingsCatchUp.run(context, journal);
        for (Runnable source : List.<Runnable>of(() -> sessions(whole), () -> MemoryCatchUp.run(context, journal))) {
            try {
                source.run();
            } catch (LogDamaged e) {
                throw e;
            } catch (Failure e) {
                context.reporter().warn(String.valueOf(e.getMessage()));
            }
        }
    }

    public void finishForgets() {
        note(new Forget(context, journal).finishPending());
        takeover.beforeCopying();
    }

    /** Reads only the rows after the cursor, where that is enough and {@code whole} is false. A damaged file is an error. */
    public Availability sessions(boolean whole) {
        HermesChats chats = new HermesChats(
                context, !whole ? Depth.NEW_ROWS : keepsWords ? Depth.WHOLE_KEEPING_WORDS : Depth.WHOLE);
        Availability found = chats(chats);
        machineMessages = chats.machineMessages();
        if (found == Availability.READ) {
            PeopleCatchUp.run(context, journal);
        }
        return found;
    }

    /** Nothing is copied while the settings that say whose words count cannot be read. */
    public Availability chats(ChatSource source) {
        takeover.beforeCopying();
        return context.settings().privacyProblem().isPresent()
                ? Availability.UNAVAILABLE
                : source.copyInto(journal, new MessageCopier(context, journal));
    }

    public FactSources facts() {
        takeover.beforeCopying();
        FactSources facts = factsAndForgets();
        if (facts.problem().isEmpty() && journal.ledger().facts().store("").isPresent()) {
            takeover.afterFacts();
        }
        return facts;
    }

    private FactSources factsAndForgets() {
        FactSources facts = FactSources.catchUp(context, journal);
        facts.problem().ifPresent(context.reporter()::warn);
        if (!facts.removals().isEmpty()) {
            facts.removals().forEach(removal -> note(List.of(new Forget(context, journal).removed(removal))));
            // What the forget took from files that still hold it is now recorded as withheld.
            SettingsCatchUp.run(context, journal);
            MemoryCatchUp.run(context, journal);
            return FactSources.catchUp(context, journal);
        }
        return facts;
    }

    private void note(List<ForgetReport> reports) {
        forgets.addAll(reports);
        reports.forEach(report -> report.errors().forEach(context.reporter()::warn));
    }

    /** The forgets that ran. */
    public List<ForgetReport> forgets() {
        return forgets;
    }
}
