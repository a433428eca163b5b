package dreamlog.ops.judge;

import static java.nio.charset.StandardCharsets.UTF_8;

import dreamlog.ops.cli.Shell;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a person's answers: single keys at a terminal that allows it, and whole lines anywhere else. */
final class Keys implements AutoCloseable {
    private static final int END_OF_TRANSMISSION = 4;

    private final BufferedReader in;
    private final @Nullable Thread restore;
    private final String before;

    Keys(Shell shell) {
        in = new BufferedReader(new InputStreamReader(shell.in(), UTF_8));
        // Java has no raw mode of its own.
        before = shell.interactive() && shell.in() == System.in ? stty("-g").orElse("") : "";
        String saved = before;
        restore = saved.isEmpty() ? null : new Thread(() -> stty(saved));
        if (restore != null) {
            Runtime.getRuntime().addShutdownHook(restore);
            stty("-icanon", "min", "1", "-echo");
        }
    }

    /** Empty at the end of the input. */
    Optional<String> next() {
        try {
            if (restore == null) {
                return Optional.ofNullable(in.readLine()).map(String::strip);
            }
            int key = in.read();
            // An arrow key arrives as several characters at once, and the right arrow's last is a C.
            while (key == '\033' && in.ready()) {
                in.read();
            }
            return key < 0 || key == END_OF_TRANSMISSION ? Optional.empty() : Optional.of(Character.toString(key));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private static Optional<String> stty(String... arguments) {
        try {
            Process process = new ProcessBuilder(Stream.concat(Stream.of("stty"), Arrays.stream(arguments))
                            .toList())
                    .redirectInput(ProcessBuilder.Redirect.INHERIT)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
            return process.onExit().join().exitValue() == 0 ? Optional.of(output) : Optional.empty();
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    @Override
    public void close() {
        if (restore != null) {
            stty(before);
            Runtime.getRuntime().removeShutdownHook(restore);
        }
    }
}
