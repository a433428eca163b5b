package dreamlog.events.log;

import dreamlog.events.Failure;

/** The log or its keys are not what was written. */
public final class LogDamaged extends Failure {
    private static final long serialVersionUID = 1L;

    private final String fault;

    LogDamaged(String fault) {
        super("The log is damaged: " + fault + ". Run `dreamlog repair` to recover it.");
        this.fault = fault;
    }

    public String fault() {
        return fault;
    }
}
