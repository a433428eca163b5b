package dreamlog.events;

import org.jspecify.annotations.Nullable;

/**
 * On whose word a proposal moved.
 *
 * @param person who spoke, and where; null for our commands and the local page, and where no person did
 */
public record Actor(Role role, @Nullable Voice person) {
    /** Whoever runs our commands or has the local page: the owner, with the whole log in sight. */
    public static final Actor OPERATOR = new Actor(Role.PERSON, null);

    public static final Actor AUTOMATIC = new Actor(Role.AUTOMATIC, null);
    public static final Actor LAPSE = new Actor(Role.LAPSE, null);
    public static final Actor ROLLBACK = new Actor(Role.ROLLBACK, null);

    public enum Role {
        PERSON,
        /** {@code apply.mode: auto} said yes. */
        AUTOMATIC,
        /** The question lost its ground. */
        LAPSE,
        /** A backfill was undone, which is nobody's word against what it led to. */
        ROLLBACK,
        /** A person's forget takes an entry with it. */
        FORGET
    }

    public static Actor of(Voice person) {
        return new Actor(Role.PERSON, person);
    }
}
