package dreamlog.projections.report.rendering;

import dreamlog.projections.rendering.Phrasebook;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.ResourceBundle;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells the lines that a program wrote in a section of the diary from those that a person added. */
public final class DiaryLines {
    private static final Pattern LABEL = Pattern.compile("\\*\\*(.+?)(?: \\(\\d+\\))?:\\*\\*.*");
    private static final Pattern BULLET = Pattern.compile("- (?:\\(\\d.* \\[#[^]]+]|D-\\d+\\b.*)");
    private static final Pattern HEADING = Pattern.compile("#{1,6} .*|-{3,}");
    private static final Set<String> OUR_WORDS = Stream.of("en", "ru", "zh")
            .map(language ->
                    ResourceBundle.getBundle(Phrasebook.class.getPackageName() + ".diary-" + language, Locale.ROOT))
            .flatMap(words -> words.keySet().stream().map(words::getString))
            .collect(Collectors.toSet());

    private DiaryLines() {}

    /** A line with its ending. */
    public record Line(String text, boolean added) {}

    /** All from a heading of its own on is a person's. Of hermes-dreaming's lines we know only the shapes. */
    public static List<Line> of(DiaryPages.Dated section) {
        List<Line> lines = new ArrayList<>();
        boolean ours = section.ours();
        boolean opening = true;
        boolean headed = false;
        for (String text : section.text().split("(?<=\\n)", -1)) {
            String line = text.strip();
            boolean generated = lines.size() < 2;
            if (!generated) {
                headed |= HEADING.matcher(line).matches();
                opening &= line.isEmpty() || line.startsWith("⚠️ ") || line.startsWith("ℹ️ ");
                Matcher label = LABEL.matcher(line);
                generated = !headed
                        && !line.isEmpty()
                        && (opening
                                || (ours
                                        ? OUR_WORDS.contains(label.matches() ? label.group(1) : line)
                                                || BULLET.matcher(line).matches()
                                        : line.startsWith("**") || line.startsWith("- ")));
            }
            lines.add(new Line(text, !generated));
        }
        return lines;
    }

    /** What a person added, without the blank lines before it. */
    public static String addedTo(DiaryPages.Dated section) {
        return of(section).stream()
                .filter(Line::added)
                .map(Line::text)
                .dropWhile(String::isBlank)
                .collect(Collectors.joining());
    }
}
