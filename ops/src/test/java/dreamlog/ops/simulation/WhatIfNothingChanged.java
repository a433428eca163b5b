package dreamlog.ops.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.Decisions;
import dreamlog.events.Decisions.MergeQuestion;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.report.deciding.Move;
import dreamlog.projections.settings.Setting;
import dreamlog.replay.diff.Comparison;
import dreamlog.replay.diff.ShadowDiff;
import dreamlog.replay.diff.WhatIf;
import dreamlog.replay.past.Past;
import java.util.List;
import java.util.Map;

/** A what-if that sets what was already set, and the side of a diff that a night ran as, both give the recorded decisions. */
record WhatIfNothingChanged(World world) implements Invariant {
    /** No simulation changes this one, and naming it makes a what-if read the texts again. */
    private static final Map<String, JsonNode> AS_IT_WAS =
            Map.of(Setting.MIN_LATIN_LENGTH.key(), Setting.MIN_LATIN_LENGTH.byDefault());

    @Override
    public void inDepth() {
        try (Past past = new Past(world.home)) {
            Past.Selection all = past.range(null);
            for (Comparison night : WhatIf.of(past, all, AS_IT_WAS, 1)) {
                assertThat(night.moves())
                        .as("what a what-if moves in night %d", night.night().number())
                        .isEmpty();
                assertThat(numbers(night.after().decisions()))
                        .as("a what-if's questions in night %d", night.night().number())
                        .isEqualTo(numbers(night.night().decisions()));
            }
            for (Comparison night : ShadowDiff.of(past, all)) {
                Decisions recorded = night.night().decisions();
                boolean vetoed = recorded.stats()
                        .getOrDefault("judge", Json.object())
                        .path("effective")
                        .asText()
                        .equals("veto");
                assertThat(Move.between(recorded, (vetoed ? night.after() : night.before()).decisions()))
                        .as("how a diff differs from night %d", night.night().number())
                        .isEmpty();
            }
        }
    }

    private static List<Integer> numbers(Decisions decisions) {
        return decisions.questions().stream().map(MergeQuestion::number).toList();
    }
}
