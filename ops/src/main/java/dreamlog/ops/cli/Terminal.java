package dreamlog.ops.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.pipeline.home.Reporter;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.text.Excerpts;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Output for a person: short, aligned, coloured at a terminal. No control character of a text ever reaches it. */
public final class Terminal implements Reporter {
    private static final long PROGRESS_AFTER_NANOS = 700_000_000L;
    private static final long PROGRESS_EVERY_NANOS = 100_000_000L;
    private static final int BAR_WIDTH = 24;

    private final Shell shell;
    private final boolean colour;
    private final Set<String> warned = new HashSet<>();
    private long nextProgress = System.nanoTime() + PROGRESS_AFTER_NANOS;
    private boolean barShown;
    private @Nullable BufferedReader answers;

    public enum Tone {
        PLAIN("0"),
        STRONG("1"),
        FAINT("2"),
        BAD("31"),
        GOOD("32"),
        WARY("33");

        private final String code;

        Tone(String code) {
            this.code = code;
        }
    }

    public Terminal(Shell shell) {
        this.shell = shell;
        colour = shell.interactive()
                && !shell.environment().containsKey("NO_COLOR")
                && !"dumb".equals(shell.environment().get("TERM"));
    }

    public void line(String text) {
        line(Tone.PLAIN, text);
    }

    public void line(Tone tone, String text) {
        shell.out().print(painted(tone, Excerpts.printable(text)) + "\n");
    }

    public void heading(String text) {
        line("");
        line(Tone.STRONG, text);
    }

    /** Indented rows, each cell on one line, with every column but the last padded. The first column has the tone. */
    public void table(Tone first, List<List<String>> rows) {
        List<List<String>> cells = rows.stream()
                .map(row -> row.stream()
                        .map(cell -> Excerpts.printable(Excerpts.oneLine(cell)))
                        .toList())
                .toList();
        int[] widths = new int[cells.stream().mapToInt(List::size).max().orElse(0)];
        cells.forEach(row -> IntStream.range(0, row.size() - 1)
                .forEach(i -> widths[i] = Math.max(widths[i], Excerpts.length(row.get(i)))));
        for (List<String> row : cells) {
            StringBuilder line = new StringBuilder();
            for (int i = 0; i < row.size(); i++) {
                line.append("  ").append(i == 0 ? painted(first, row.get(i)) : row.get(i));
                line.append(" ".repeat(i + 1 < row.size() ? widths[i] - Excerpts.length(row.get(i)) : 0));
            }
            shell.out().print(line.toString().stripTrailing() + "\n");
        }
    }

    /** A heading and its rows; nothing if there are none. */
    public void section(String heading, Tone first, List<List<String>> rows) {
        if (!rows.isEmpty()) {
            heading(heading);
            table(first, rows);
        }
    }

    public void json(JsonNode value) {
        shell.out().print(Json.pretty(value));
    }

    public void jsonLine(JsonNode value) {
        shell.out().print(Json.line(value) + "\n");
    }

    /** Whether the person answers yes. */
    public boolean confirm(String question) {
        return confirm(question, false);
    }

    /** The end of the input is never a yes. */
    public boolean confirm(String question, boolean byDefault) {
        return ask(question + (byDefault ? " [Y/n] " : " [y/N] "))
                .filter(answer -> answer.isEmpty() ? byDefault : answer.matches("(?i)y|yes"))
                .isPresent();
    }

    /** The places of the choices that the person picks, of which there is at least one. */
    public List<Integer> pick(String question, List<String> choices, int byDefault) {
        String menu = IntStream.range(0, choices.size())
                .mapToObj(i -> "  " + (i + 1) + ") " + Excerpts.oneLine(choices.get(i)) + "\n")
                .collect(Collectors.joining("", "\n" + question + "\n", ""));
        for (String prompt = menu; ; prompt = "Give a number from 1 to " + choices.size() + ". ") {
            String answer = ask(prompt + "[" + (byDefault + 1) + "] ").orElse("");
            List<Integer> picked = Arrays.stream(answer.split("[\\s,]+", -1))
                    .map(word -> word.matches("\\d{1,3}") ? Integer.parseInt(word) - 1 : -1)
                    .toList();
            if (answer.isEmpty() || picked.stream().allMatch(place -> place >= 0 && place < choices.size())) {
                return answer.isEmpty() ? List.of(byDefault) : picked;
            }
        }
    }

    /** Of a numbered list that was just shown: all for a yes, none for a no, or all but the numbers given. */
    public <T> List<T> allBut(String question, List<T> shown) {
        for (String prompt = question; ; prompt = "Give y, n, or numbers from 1 to " + shown.size() + ".") {
            String answer = ask(prompt + " [y/N, or the numbers to leave out] ").orElse("");
            if (answer.matches("(?i)|y|yes|n|no")) {
                return answer.matches("(?i)y|yes") ? shown : List.of();
            }
            Set<Integer> out = Arrays.stream(answer.split("[\\s,]+", -1))
                    .map(word -> word.matches("\\d{1,4}") ? Integer.parseInt(word) - 1 : -1)
                    .collect(Collectors.toSet());
            if (out.stream().allMatch(place -> place >= 0 && place < shown.size())) {
                return IntStream.range(0, shown.size())
                        .filter(place -> !out.contains(place))
                        .mapToObj(shown::get)
                        .toList();
            }
        }
    }

    private Optional<String> ask(String prompt) {
        shell.out().flush();
        shell.err().print(Excerpts.printable(prompt));
        try {
            if (answers == null) {
                answers = new BufferedReader(new InputStreamReader(shell.in(), UTF_8));
            }
            return Optional.ofNullable(answers.readLine()).map(String::strip);
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    public synchronized void error(String message) {
        clearBar();
        shell.out().flush();
        shell.err().print(painted(Tone.BAD, "error: ") + Excerpts.printable(message) + "\n");
    }

    /** Each warning is given once. */
    @Override
    public synchronized void warn(String message) {
        if (warned.add(message)) {
            clearBar();
            shell.err().print(painted(Tone.WARY, "warning: ") + Excerpts.printable(message) + "\n");
        }
    }

    @Override
    public synchronized void progress(String work, long done, long total) {
        if (done >= total) {
            clearBar();
        } else if (shell.interactive() && System.nanoTime() - nextProgress >= 0) {
            shell.out().flush();
            int filled = (int) (BAR_WIDTH * Math.max(0, done) / total);
            shell.err()
                    .print("\r" + work + " [" + "#".repeat(filled) + "-".repeat(BAR_WIDTH - filled) + "] "
                            + 100 * done / total + "%\u001b[K");
            barShown = true;
            nextProgress = System.nanoTime() + PROGRESS_EVERY_NANOS;
        }
    }

    /** For work that repeats, or that is a step of work with a bar of its own. */
    public Reporter withoutProgress() {
        return message -> warn(message);
    }

    private void clearBar() {
        if (barShown) {
            shell.err().print("\r\u001b[K");
            barShown = false;
        }
    }

    private String painted(Tone tone, String text) {
        return colour && tone != Tone.PLAIN ? "\u001b[" + tone.code + "m" + text + "\u001b[0m" : text;
    }

    /** A score or a share, as it is printed everywhere. */
    public static String score(double score) {
        return String.format(Locale.ROOT, "%.3f", score);
    }
}
