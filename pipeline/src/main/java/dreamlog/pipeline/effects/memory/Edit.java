package dreamlog.pipeline.effects.memory;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.projections.plan.Room;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.text.Excerpts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a memory file becoming another.
 *
 * @param before null for an addition
 * @param after null for a removal
 * @param position where the entry stands, or is to stand
 * @param along the removals that a rewrite brings with it, or the additions that undo those. They happen with it or not at all
 */
public record Edit(
        String target, @Nullable String before, @Nullable String after, int position, List<Edit> along) {
    public Edit(String target, @Nullable String before, @Nullable String after, int position) {
        this(target, before, after, position, List.of());
    }

    /** The entry that comes or goes. */
    String moved() {
        return requireNonNull(before == null ? after : before);
    }

    /** In code points, with the separator that an entry brings. */
    int growth(List<String> entries) {
        int separator = before == null && !entries.isEmpty() ? Room.SEPARATOR : 0;
        return (after == null ? 0 : Excerpts.length(after))
                - (before == null ? 0 : Excerpts.length(before))
                + separator
                + along.stream()
                        .mapToInt(other ->
                                (other.before == null ? 1 : -1) * (Excerpts.length(other.moved()) + Room.SEPARATOR))
                        .sum();
    }

    /** What the bridge takes. */
    public ObjectNode request(List<String> entries) {
        return Json.object().put("op", "write").put("expect", before).set("change", call(entries));
    }

    /** The arguments of Hermes's memory tool. Where that has no {@code replace}, the bridge makes it a {@code patch}. */
    public ObjectNode call(List<String> entries) {
        List<String> file = new ArrayList<>(entries);
        List<ObjectNode> steps = new ArrayList<>();
        if (along.isEmpty() || !Objects.equals(before, after)) {
            carryOut(file, steps);
        }
        along.forEach(other -> other.carryOut(file, steps));
        return steps.size() == 1
                ? steps.get(0).put("target", target)
                : Json.object()
                        .put("target", target)
                        .set("operations", Json.array().addAll(steps));
    }

    /** The same, but an addition goes to the end of the file. It touches no other entry, so no other can make it fail. */
    Edit appending(List<String> entries) {
        return new Edit(
                target,
                before,
                after,
                before == null ? entries.size() : position,
                IntStream.range(0, along.size())
                        .mapToObj(i -> along.get(i).before != null
                                ? along.get(i)
                                : new Edit(target, null, along.get(i).after, entries.size() + i))
                        .toList());
    }

    private void carryOut(List<String> file, List<ObjectNode> steps) {
        if (before != null) {
            replace(before, after, file, steps);
            return;
        }
        // The tool only appends, so the entries that are to follow go out and come back. Longer ones go first, as they
        // may hold shorter.
        List<String> following = List.copyOf(file.subList(Math.min(position, file.size()), file.size()));
        following.stream()
                .distinct()
                .sorted(Comparator.comparingInt(entry -> -entry.length()))
                .forEach(entry -> replace(entry, null, file, steps));
        Stream.concat(Stream.ofNullable(after), following.stream()).forEach(entry -> {
            steps.add(step(null, entry));
            file.add(entry);
        });
    }

    /** The tool finds an entry by a piece, so one that a longer entry holds can be named only while that is set aside. */
    private static void replace(String old, @Nullable String content, List<String> file, List<ObjectNode> steps) {
        List<String> holders = file.stream()
                .filter(entry -> entry.contains(old) && !entry.equals(old))
                .distinct()
                .sorted(Comparator.comparingInt(entry -> -entry.length()))
                .toList();
        IntStream.range(0, holders.size()).forEach(i -> steps.add(step(holders.get(i), standIn(i))));
        steps.add(step(old, content));
        IntStream.range(0, holders.size()).forEach(i -> steps.add(step(standIn(i), holders.get(i))));
        if (content == null) {
            file.remove(old);
        } else {
            Collections.replaceAll(file, old, content);
        }
    }

    private static String standIn(int number) {
        return "⟦" + number + "⟧";
    }

    private static ObjectNode step(@Nullable String old, @Nullable String content) {
        ObjectNode step = Json.object().put("action", old == null ? "add" : content == null ? "remove" : "replace");
        if (old != null) {
            step.put("old_text", old);
        }
        return content == null ? step : step.put("content", content);
    }
}
