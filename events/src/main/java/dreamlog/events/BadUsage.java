package dreamlog.events;

/** A command or a setting that cannot be used as given. */
public final class BadUsage extends Failure {
    private static final long serialVersionUID = 1L;

    public BadUsage(String message) {
        super(message);
    }
}
