package dreamlog.events;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;

/** A trouble of the world rather than a bug of ours. Its message names the cause and the next step, and quotes no text. */
public class Failure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public Failure(String message) {
        super(message);
    }

    public Failure(String message, Throwable cause) {
        super(message, cause);
    }

    /** For a file that could not be read or written. */
    public static Failure ofFile(String action, Path file, IOException cause) {
        String reason = cause.getMessage();
        if (cause instanceof AccessDeniedException) {
            reason = "permission denied";
        } else if (cause instanceof NoSuchFileException) {
            reason = "no such file";
        } else if (cause instanceof FileSystemException named) {
            reason = named.getReason() == null ? "something else is in its way" : named.getReason();
        }
        return new Failure(
                "Cannot " + action + " " + file + " (" + reason
                        + "). Check the path, its permissions, the free space and `ulimit -f`.",
                cause);
    }

    /** A bug's own message might hold a person's text, so only its kind and place are given. */
    public static String describe(Throwable fault) {
        if (fault instanceof Failure) {
            return String.valueOf(fault.getMessage());
        }
        if (fault instanceof OutOfMemoryError) {
            return "Java ran out of memory. Raise its limit, as in DREAMLOG_JAVA_OPTS=-Xmx1g, or narrow the windows. The log is intact.";
        }
        String place = Arrays.stream(fault.getStackTrace())
                .filter(frame -> frame.getClassName().startsWith("dreamlog."))
                .findFirst()
                .map(frame -> " at " + frame.getFileName() + ":" + frame.getLineNumber())
                .orElse("");
        return "Dreamlog has hit a bug (" + fault.getClass().getSimpleName() + place
                + "). Please report it; DREAMLOG_DEBUG=1 shows more.";
    }
}
