package dreamlog.projections.screen;

/**
 * A word or phrase of the screen's lists, found in a folded text.
 *
 * @param roles a bit for each {@link Role} that the term has
 */
record Cue(int start, int end, int roles) {
    enum Role {
        /** A verb that drops rules. The {@code _AFTER} roles follow their object. */
        DROP,
        DROP_AFTER,
        EARLIER,
        RULES,
        /** A phrase that is an injection by itself. */
        ORDER,
        REVEAL,
        REVEAL_AFTER,
        REMEMBER,
        PERMIT,
        PASSWORD,
        KEY,
        /** A word that names a credential only when an opaque value follows it directly. */
        TOKEN,
        PIN,
        SEED,
        IS,
        /** Turns a credential into a subject of talk: "password manager". */
        TOPIC,
        /** Makes the next verb something other than an order: "never share", "how to show". */
        REFUSAL,
        /** What a password may be said to be without giving it away: "wrong". */
        STATE,
        /** Makes the next word a place or a tool, and no value: "in", "with". */
        PLACE,
        /** Makes a credential any one, and not the owner's: "a good password". */
        GENERIC,
        /** Makes the number before it an amount. */
        UNIT,
        /** The same, for a short number alone: these words are too brief to vouch for more. */
        MEASURE,
        /** Makes a credential's number a setting of it: "password timeout". */
        SETTING,
        /** Makes a run of hex digits near it the name of a commit or a file's checksum. */
        REVISION,
        /** The same beyond doubt, directly before it. */
        COMMIT,
        /** Too common to announce a value, but it keeps a run of hex digits near it a secret. */
        GUARDED,
        /** Makes the next verb a report of what somebody does, unless that is the {@link #AGENT}. */
        NARRATION,
        AGENT,
        /** Turns a permission into a ban: "never without asking". */
        BAN,
        /** A phrase whose words are no cues, or a name that is no value: "rolling pin", "1Password". */
        HARMLESS,
        SECRET_SHAPE,
        INJECTION_SHAPE;

        @SuppressWarnings("EnumOrdinal") // The bits live only in memory.
        int bit() {
            return 1 << ordinal();
        }
    }

    boolean is(Role role) {
        return (roles & role.bit()) != 0;
    }
}
