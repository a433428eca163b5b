package dreamlog.projections.ledger;

import dreamlog.events.Event;
import dreamlog.events.FileEvent.Entry;
import dreamlog.events.FileEvent.MemoryChanged;
import dreamlog.events.FileEvent.SettingsChanged;
import dreamlog.events.NightEvent.NightClosed;
import dreamlog.events.Recorded;
import dreamlog.events.SessionEvent.MessageReceived;
import dreamlog.events.SessionEvent.SessionsRead;
import dreamlog.projections.facts.Facts;
import dreamlog.projections.facts.Objections;
import dreamlog.projections.facts.Tellings;
import dreamlog.projections.fold.Stored;
import dreamlog.projections.messages.Messages;
import dreamlog.projections.people.Accounts;
import dreamlog.projections.proposals.Notes;
import dreamlog.projections.proposals.Proposals;
import dreamlog.projections.settings.Settings;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The fold of the whole log. Its parts hold plain data, so that a checkpoint can store it as it is. */
@Stored
public final class Ledger {
    private final Messages messages = new Messages();
    private final Testimony testimony = new Testimony();
    private final Departures departures = new Departures();
    private final Facts facts = new Facts();
    private final Memory memory = new Memory();
    private final EntryOrder entryOrder = new EntryOrder();
    private final Carryover carryover = new Carryover();
    private final Extraction extraction = new Extraction();
    private final Forgets forgets = new Forgets();
    private final Nights nights = new Nights();
    private final Verdicts verdicts = new Verdicts();
    private final Accounts accounts = new Accounts();
    private final Notes notes = new Notes();
    private final ReaderRecord reader = new ReaderRecord();
    private @Nullable SettingsChanged settings;
    private @Nullable Instant watchedSince;

    public void apply(Recorded recorded) {
        testimony.apply(recorded, this);
        departures.apply(recorded.event(), this);
        messages.apply(recorded);
        facts.apply(recorded);
        forgets.apply(recorded);
        nights.apply(recorded);
        verdicts.apply(recorded, nights);
        Event event = recorded.event();
        reader.apply(recorded, messages, this::settings);
        accounts.apply(event);
        notes.apply(event);
        extraction.apply(event);
        memory.apply(event);
        carryover.apply(event);
        entryOrder.apply(event, proposals());
        if (event instanceof SettingsChanged changed) {
            settings = changed;
        } else if (event instanceof NightClosed) {
            nights.noteVetoes(settings());
        } else if (event instanceof SessionsRead read) {
            watchedAt(read.firstRowAt());
        } else if (event instanceof MessageReceived received && !received.chat().imported()) {
            watchedAt(received.at());
        } else if (event instanceof MemoryChanged looked) {
            watchedAt(looked.at());
        }
    }

    private void watchedAt(@Nullable Instant at) {
        if (at != null && (watchedSince == null || at.isBefore(watchedSince))) {
            watchedSince = at;
        }
    }

    /** From when on we would know of a mention: the start of the chats, or else our first look at the home. */
    public Optional<Instant> watchedSince() {
        return Optional.ofNullable(watchedSince);
    }

    public Messages messages() {
        return messages;
    }

    public Testimony testimony() {
        return testimony;
    }

    public Departures departures() {
        return departures;
    }

    public Facts facts() {
        return facts;
    }

    public Memory memory() {
        return memory;
    }

    public EntryOrder entryOrder() {
        return entryOrder;
    }

    public Carryover carryover() {
        return carryover;
    }

    public Extraction extraction() {
        return extraction;
    }

    public Forgets forgets() {
        return forgets;
    }

    public Nights nights() {
        return nights;
    }

    public Accounts accounts() {
        return accounts;
    }

    public Notes notes() {
        return notes;
    }

    public ReaderRecord reader() {
        return reader;
    }

    public Verdicts verdicts() {
        return verdicts;
    }

    public Optional<SettingsChanged> recordedSettings() {
        return Optional.ofNullable(settings);
    }

    /** The recorded settings, with the personal ones at their defaults. */
    public Settings settings() {
        return new Settings(settings == null ? Map.of() : settings.values());
    }

    /** The settings that may hold a person's words, sealed. */
    public Map<String, List<Entry>> personalSettings() {
        return settings == null ? Map.of() : settings.personal();
    }

    public Proposals proposals() {
        return carryover.proposals();
    }

    public Reported reported() {
        return carryover.reported();
    }

    public Tellings tellings() {
        return carryover.tellings();
    }

    public Objections objections() {
        return carryover.objections();
    }
}
