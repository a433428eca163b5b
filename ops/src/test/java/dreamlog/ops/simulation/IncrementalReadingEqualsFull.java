package dreamlog.ops.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.pipeline.night.NightRun;
import dreamlog.projections.reading.Reader;
import dreamlog.replay.past.Past;

/** A night that takes pairs from the night before finds what reading everything afresh finds. */
record IncrementalReadingEqualsFull(World world) implements Invariant {
    @Override
    public void afterNight(NightRun.Result night, boolean disturbed) {
        // A command in the night's midst may have erased a text that it read.
        if (night.input() != null && !disturbed) {
            try (Past past = new Past(world.home)) {
                assertThat(night.found())
                        .as(
                                "the findings of night %d beside a full reading",
                                night.night().number())
                        .containsExactlyInAnyOrderElementsOf(Reader.read(night.input(), past.texts(), 1));
            }
        }
    }
}
