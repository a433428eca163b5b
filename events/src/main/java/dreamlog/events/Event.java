package dreamlog.events;

/** Something that happened, as the log keeps it. Each family of events has one source. */
public sealed interface Event
        permits SessionEvent, FactEvent, FileEvent, TakeoverEvent, PersonEvent, NightEvent, JudgeEvent, LogEvent {}
