package dreamlog.events.log;

/** The moments between which a crash can fall. A simulation stops the process at each. */
public enum WritePoint {
    KEYS_COMMITTED,
    RECORD_APPENDED,
    HEAD_ADVANCED,
    FORGET_NOTED,
    KEYS_DESTROYED,
    FILE_REPLACED,
    MEMORY_INTENDED,
    MEMORY_WRITTEN,
    MODEL_ANSWERED
}
