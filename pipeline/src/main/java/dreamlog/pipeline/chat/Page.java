package dreamlog.pipeline.chat;

import static java.util.Objects.requireNonNullElse;

import dreamlog.projections.rendering.ChatText;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Which part of a long list is asked for, and the words beside that. */
record Page(String words, int number) {
    private static final Pattern NUMBERED =
            Pattern.compile("(?iu)(.*?) ?(?:(?<!\\S)(?:page|стр\\.?|страница) ?(\\d{1,4})|第 ?(\\d{1,4}) ?页)");

    static Page in(String typed) {
        Matcher page = NUMBERED.matcher(typed);
        return page.matches()
                ? new Page(
                        page.group(1), Math.max(1, Integer.parseInt(requireNonNullElse(page.group(2), page.group(3)))))
                : new Page(typed, 1);
    }

    /** Its lines, and how to ask for the next. Beyond the end lies the last page. */
    <T> List<String> of(View view, Word word, List<T> all, int size, Function<T, String> line) {
        int shown = Math.min(number, Math.max(1, (all.size() + size - 1) / size));
        List<String> lines = new ArrayList<>();
        all.stream().skip((shown - 1L) * size).limit(size).map(line).forEach(lines::add);
        if (all.size() > shown * size) {
            lines.add(view.say(
                    "next_page",
                    all.size() - shown * size,
                    (word.code() + " " + ChatText.of(words, View.LINE)).strip(),
                    shown + 1));
        }
        return lines;
    }
}
