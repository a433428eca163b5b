package dreamlog.projections.screen;

/** Why a text must not be quoted. */
public enum Hazard {
    /** It holds a credential, so it appears nowhere. */
    SECRET,
    /** It gives the agent orders or would block the job, so it never enters a prompt. */
    INJECTION
}
