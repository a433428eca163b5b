package dreamlog.events;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import org.jspecify.annotations.Nullable;

/** Names one sealed text by the event that carries it and its slot there, so ids ascend and need no counter. */
public record TextId(@JsonValue long value) implements Comparable<TextId> {
    public static final int MAX_SLOTS = 1 << 16;

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public TextId {}

    public static TextId of(long seq, int slot) {
        return new TextId(seq * MAX_SLOTS + slot);
    }

    public long seq() {
        return value / MAX_SLOTS;
    }

    public int slot() {
        return (int) (value % MAX_SLOTS);
    }

    @Override
    public int compareTo(TextId other) {
        return Long.compare(value, other.value);
    }

    // Slot 0 is by far the commonest, which would leave the low bits of the default hash empty.
    @Override
    public int hashCode() {
        return Long.hashCode(seq() * 31 + slot());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TextId id && id.value == value;
    }
}
