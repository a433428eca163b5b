package dreamlog.replay.diff;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.projections.report.rendering.Report;
import dreamlog.projections.settings.SettingsParser;
import dreamlog.replay.past.Past;
import java.util.List;
import java.util.Map;

/**
 * A range of nights, each beside what it would have been.
 *
 * @param whatIf whether that is under other settings, rather than with the judge's vetoes
 */
public record Diff(List<Comparison> nights, boolean whatIf) {
    /** Each assignment is {@code KEY=VALUE}. With none, shadow is compared with veto. */
    public static Diff of(Past past, String range, List<String> assignments, int threads) {
        Map<String, JsonNode> changes = SettingsParser.assignments(assignments);
        return changes.isEmpty()
                ? new Diff(ShadowDiff.of(past, past.range(range)), false)
                : new Diff(WhatIf.of(past, past.range(range), changes, threads), true);
    }

    public String summary() {
        int flips = nights.stream().mapToInt(night -> night.moves().size()).sum();
        return whatIf
                ? Report.counted(flips, "decision") + " would flip over " + Report.counted(nights.size(), "night") + "."
                : ShadowDiff.advice(nights);
    }
}
