package dreamlog.pipeline.home;

/** Where warnings and progress go. Neither ever holds a person's text. */
public interface Reporter {
    void warn(String message);

    /** Says how far a long piece of work has come; it is over when {@code done} reaches {@code total}. */
    default void progress(String work, long done, long total) {}
}
