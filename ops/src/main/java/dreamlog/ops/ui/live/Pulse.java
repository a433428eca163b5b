package dreamlog.ops.ui.live;

import org.jspecify.annotations.Nullable;

/**
 * What the page asks for every second, to learn whether it has to draw itself again. It holds no text.
 *
 * @param epoch rises whenever text that was shown may have to go: on an erasure, and when the log is replaced or damaged
 * @param revision the last event that a view may show
 * @param questions the open proposals, whose number also changes as they lapse
 * @param files the state of the memory files on disk
 * @param trouble why the log cannot be read
 */
public record Pulse(
        int epoch,
        long records,
        long revision,
        int night,
        long questions,
        String files,
        @Nullable String trouble) {}
