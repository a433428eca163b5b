package dreamlog.pipeline.effects.memory;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The lines or sentences in which two versions of an entry differ. A Markdown file is a single entry, so many edits meet in it. */
record Splice(String from, String to) {
    private static final Pattern SEAM = Pattern.compile("(?=[\\n;；])|(?<=[.!?])(?=\\h)|(?<=[。！？])");

    /** The same change to a later version; empty if that has changed in the same place. */
    Optional<String> onto(String later) {
        List<String> old = pieces(from);
        List<String> wanted = pieces(to);
        int shorter = Math.min(old.size(), wanted.size());
        int start = 0;
        while (start < shorter && old.get(start).equals(wanted.get(start))) {
            start++;
        }
        int rest = 0;
        while (rest < shorter - start && old.get(old.size() - 1 - rest).equals(wanted.get(wanted.size() - 1 - rest))) {
            rest++;
        }
        List<String> going = old.subList(start, old.size() - rest);
        List<String> result = new ArrayList<>(pieces(later));
        int at = going.isEmpty()
                ? placeBetween(old.subList(0, start), old.subList(start, old.size()), result)
                : onlyPlace(going, result);
        if (at < 0) {
            return Optional.empty();
        }
        result.subList(at, at + going.size()).clear();
        result.addAll(at, wanted.subList(start, wanted.size() - rest));
        return Optional.of(String.join("", result));
    }

    private static List<String> pieces(String entry) {
        return SEAM.splitAsStream(entry).toList();
    }

    private static int onlyPlace(List<String> sought, List<String> pieces) {
        int at = Collections.indexOfSubList(pieces, sought);
        return at == Collections.lastIndexOfSubList(pieces, sought) ? at : -1;
    }

    /** What is put back goes beside one of its old neighbours. */
    private static int placeBetween(List<String> before, List<String> after, List<String> pieces) {
        int previous = before.isEmpty() ? -1 : onlyPlace(List.of(before.get(before.size() - 1)), pieces);
        return previous >= 0 ? previous + 1 : after.isEmpty() ? -1 : onlyPlace(List.of(after.get(0)), pieces);
    }
}
