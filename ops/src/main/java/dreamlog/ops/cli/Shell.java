package dreamlog.ops.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.time.Clock;
import java.util.Map;

/**
 * The process that a command runs in. Tests supply their own.
 *
 * @param interactive whether a person is at a terminal
 */
public record Shell(
        Map<String, String> environment,
        Clock clock,
        InputStream in,
        PrintStream out,
        PrintStream err,
        boolean interactive) {

    public static Shell system() {
        // Never the locale's charset: under LANG=C, Java 17 would print every other letter as "?".
        PrintStream out = new PrintStream(
                new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16), false, UTF_8);
        PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
        // The start script knows; System.console() stopped telling in JDK 22.
        return new Shell(
                System.getenv(), Clock.systemUTC(), System.in, out, err, Boolean.getBoolean("dreamlog.terminal"));
    }
}
