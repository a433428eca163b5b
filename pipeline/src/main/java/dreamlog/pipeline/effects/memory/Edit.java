package dreamlog.pipeline.effects.memory;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.projections.plan.Room;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.text.Excerpts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a memory file becoming another.
 *
 * @param before null for an addition
 * @param after null for a removal
 * @param position where the entry stands, or is to stand
 */
public record Edit(
        String target, @Nullable String before, @Nullable String after, int position) {

    /** In code points, with the separator that an entry brings. */
    int growth(List<String> entries) {
        int separator = before == null && !entries.isEmpty() ? Room.SEPARATOR : 0;
        return (after == null ? 0 : Excerpts.length(after))
                - (before == null ? 0 : Excerpts.length(before))
                + separator;
    }

    /** What the bridge takes. */
    public ObjectNode request(List<String> entries) {
        return Json.object().put("op", "write").put("expect", before).set("change", call(entries));
    }

    /** The arguments of Hermes's memory tool. Where that has no {@code replace}, the bridge makes it a {@code patch}. */
    public ObjectNode call(List<String> entries) {
        List<ObjectNode> steps = steps(entries);
        return steps.size() == 1
                ? steps.get(0).put("target", target)
                : Json.object()
                        .put("target", target)
                        .set("operations", Json.array().addAll(steps));
    }

    /** The same, but an addition goes to the end of the file. It touches no other entry, so no other can make it fail. */
    Edit appending(List<String> entries) {
        return before == null ? new Edit(target, null, after, entries.size()) : this;
    }

    private List<ObjectNode> steps(List<String> entries) {
        List<ObjectNode> steps = new ArrayList<>();
        if (before == null) {
            // The tool only appends, so the entries that are to follow go out and come back. Longer ones go first, as
            // they may hold shorter.
            List<String> following = entries.subList(Math.min(position, entries.size()), entries.size());
            following.stream()
                    .sorted(Comparator.comparingInt(entry -> -entry.length()))
                    .forEach(entry -> steps.add(step(entry, null)));
            steps.add(step(null, after));
            following.forEach(entry -> steps.add(step(null, entry)));
            return steps;
        }
        // The tool finds an entry by a piece, so one that a longer entry holds can be named only while that is set
        // aside.
        String old = before;
        List<String> holders = entries.stream()
                .filter(entry -> entry.contains(old) && !entry.equals(old))
                .distinct()
                .sorted(Comparator.comparingInt(entry -> -entry.length()))
                .toList();
        IntStream.range(0, holders.size()).forEach(i -> steps.add(step(holders.get(i), standIn(i))));
        steps.add(step(before, after));
        IntStream.range(0, holders.size()).forEach(i -> steps.add(step(standIn(i), holders.get(i))));
        return steps;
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
