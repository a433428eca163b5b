package dreamlog.projections.facts;

import dreamlog.events.Voice;
import java.time.Instant;
import java.util.List;

/** Somebody told a fact in some chat, first at this time. Who may see the fact follows from these alone. */
public record Telling(Voice voice, Instant at) {
    /** What a stored fact without evidence has, which makes it the owner's. */
    public static final List<Telling> BY_NOBODY = List.of(new Telling(Voice.TERMINAL, Instant.EPOCH));

    /** Whether it adds nothing to another. */
    public boolean repeats(Telling other) {
        return voice.equals(other.voice) && !at.isBefore(other.at);
    }

    /** Whether a group would be taken to have known the fact sooner than it did, which would show it to those who left between. */
    public boolean antedates(List<Telling> others) {
        List<Telling> there = others.stream()
                .filter(other -> other.voice.chat().equals(voice.chat()))
                .toList();
        return voice.group() && !there.isEmpty() && there.stream().allMatch(other -> other.at.isAfter(at));
    }

    public static List<Voice> voicesOf(List<Telling> tellings) {
        return tellings.stream().map(Telling::voice).distinct().sorted().toList();
    }
}
