package dreamlog.events;

import java.time.Instant;
import java.util.List;

/** History that came from another assistant. An import is named by the sequence number of its start. */
public sealed interface ImportEvent extends Event {
    @Override
    default Step bearsOn() {
        return this instanceof ImportUndone ? Step.DECIDING : Step.NONE;
    }

    /** The imported messages and memories that follow are this import's, up to the start of the next. */
    record ImportStarted(Instant at, List<String> sources) implements ImportEvent {}

    /** Every fact up to this sequence number that was learned from an import has been held against what was said later. */
    record ImportChecked(long upTo) implements ImportEvent {}

    /** A run has read all that it was asked to. */
    record ImportFinished(Instant at) implements ImportEvent {}

    /**
     * The messages of an import count for nothing. It comes last, when their texts are gone.
     *
     * @param until the sequence number before which they all lie
     */
    record ImportUndone(long started, long until, Instant at) implements ImportEvent {
        public boolean takes(Saying said) {
            return said.chat().imported() && said.id() > started && said.id() < until;
        }
    }
}
