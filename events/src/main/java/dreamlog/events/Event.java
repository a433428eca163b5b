package dreamlog.events;

/** Something that happened, as the log keeps it. Each family of events has one source. */
public sealed interface Event
        permits SessionEvent,
                FactEvent,
                FileEvent,
                TakeoverEvent,
                PersonEvent,
                NightEvent,
                JudgeEvent,
                LogEvent,
                MemoryEvent,
                ImportEvent,
                ReaderEvent {
    /** The first step whose result this can change. Unless that is none, a rerun on the same date is a new night. */
    Step bearsOn();
}
