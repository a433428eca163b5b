package dreamlog.pipeline.journal;

import dreamlog.pipeline.home.Context;
import java.util.function.Supplier;

/** Something that a person asks to have done. The door runs it with the turn to write, after a catch-up. */
@FunctionalInterface
public interface Command<R> {
    /** Appends its events. What it returns is asked for the result once their effects have been carried out. */
    Supplier<R> act(Context context, Journal journal);
}
