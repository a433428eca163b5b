package dreamlog.pipeline.forget;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Failure;
import dreamlog.events.PersonEvent.ForgetRequested;
import dreamlog.events.PersonEvent.Trigger;
import dreamlog.pipeline.files.MemoryFiles;
import dreamlog.pipeline.home.Context;
import dreamlog.projections.forget.Traces;
import dreamlog.projections.ledger.Fact;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Where the forgotten text may still be, beyond our reach. */
final class Remnants {
    private static final int SHORTEST_ANCHOR = 4;

    private Remnants() {}

    static List<ForgetReport.Remnant> of(
            Context context, Ledger ledger, ForgetRequested request, Traces traces, Map<String, Integer> erased) {
        List<ForgetReport.Remnant> remains = new ArrayList<>();
        if (request.trigger() == Trigger.COMMAND) {
            request.facts()
                    .forEach(id ->
                            ledger.facts().withId(id).ifPresent(fact -> remains.add(inStore(context, ledger, fact))));
        }
        try {
            MemoryFiles.read(context)
                    .forEach(file -> file.entries().stream()
                            .filter(traces)
                            .forEach(entry -> remains.add(inMemory(file, entry, traces))));
        } catch (Failure e) {
            remains.add(new ForgetReport.Remnant("memory files", "They could not be checked. " + e.getMessage(), null));
        }
        remains.add(new ForgetReport.Remnant(
                "Hermes's sessions",
                "state.db keeps the conversations and our jobs' prompts. Delete them with `hermes sessions delete`.",
                null));
        if (erased.getOrDefault("judge_requests", 0) > 0) {
            remains.add(new ForgetReport.Remnant(
                    "the judge's providers",
                    "Some of the erased text had been sent to a provider. `dreamlog judge sent` shows to which and when.",
                    null));
        }
        remains.add(
                new ForgetReport.Remnant("backups", "Restoring a backup of the whole home undoes this forget.", null));
        return remains;
    }

    private static ForgetReport.Remnant inStore(Context context, Ledger ledger, Fact fact) {
        if (!fact.store().isEmpty()
                || !context.settings().text(Setting.FACT_SOURCE).equals("holographic")) {
            return new ForgetReport.Remnant(
                    "fact store", "Remove fact " + fact.ref() + " from its own store, if it is still there.", null);
        }
        boolean history = ledger.facts()
                .store("")
                .filter(store -> store.features().history())
                .isPresent();
        ObjectNode call = Json.object()
                .put("tool", "fact_store")
                .put("action", history ? "forget" : "remove")
                .set("fact_id", Json.factId(fact.ref()));
        return new ForgetReport.Remnant(
                "fact store", "Have the agent remove fact " + fact.ref() + ", if it is still there.", call);
    }

    private static ForgetReport.Remnant inMemory(MemoryFiles.OnDisk file, String entry, Traces traces) {
        ObjectNode call = file.target() == null
                ? null
                : anchor(entry, file.entries(), traces)
                        .map(anchor -> Json.object()
                                .put("tool", "memory")
                                .put("action", "remove")
                                .put("target", file.target())
                                .put("old_text", anchor))
                        .orElse(null);
        return new ForgetReport.Remnant(
                file.path(),
                "Entry " + (file.entries().indexOf(entry) + 1) + " holds it, or a distinctive word of it.",
                call);
    }

    /** The memory tool finds an entry by a piece of it. The shortest piece that is unique gives nothing away. */
    private static Optional<String> anchor(String entry, List<String> entries, Traces traces) {
        int[] points = entry.codePoints().toArray();
        for (int length = Math.min(SHORTEST_ANCHOR, points.length - 1);
                length > 0 && length < Math.min(points.length, 40);
                length++) {
            for (int start = 0; start + length <= points.length; start++) {
                String piece = new String(points, start, length);
                if (piece.equals(piece.strip())
                        && entries.stream()
                                        .filter(other -> other.contains(piece))
                                        .count()
                                == 1
                        && !traces.test(piece)) {
                    return Optional.of(piece);
                }
            }
        }
        return Optional.empty();
    }
}
