package dreamlog.pipeline.judge;

import java.util.Locale;

/** Why a pair stays at home. It still counts. The first reason that applies is the one reported. */
enum HoldReason {
    FACT_STORE,
    ORIGIN,
    SOURCE,
    CHAT,
    /** The fact or the message has been erased. */
    TOMBSTONE,
    EMPTY,
    UNSAFE,
    /** What is left of a reply quote cannot be told from the person's words. */
    QUOTE,
    /** A yes to a question or a quote. Neither may leave, and without it a model would call the yes unrelated. */
    ANSWER,
    LENGTH;

    String code() {
        return name().toLowerCase(Locale.ROOT);
    }
}
