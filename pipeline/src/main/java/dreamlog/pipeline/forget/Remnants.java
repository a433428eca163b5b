package dreamlog.pipeline.forget;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Failure;
import dreamlog.events.PersonEvent.ForgetRequested;
import dreamlog.events.PersonEvent.Trigger;
import dreamlog.pipeline.forget.ForgetReport.Remnant;
import dreamlog.pipeline.hermes.MemoryTool;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.TextFiles;
import dreamlog.pipeline.journal.Journal;
import dreamlog.pipeline.sources.files.MemoryCatchUp;
import dreamlog.pipeline.sources.files.MemoryFiles;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.forgetting.HarmlessAnchor;
import dreamlog.projections.forgetting.Passage;
import dreamlog.projections.forgetting.Traces;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where the forgotten text may still be, beyond our reach. In a person's files, only what states it is offered for removal. */
record Remnants(Context context, Journal journal, Traces traces, MemoryRemovals removals) {
    List<Remnant> of(
            ForgetRequested request,
            List<Fact> duplicates,
            Map<String, List<String>> diaryLines,
            Map<String, Integer> erased) {
        List<Remnant> remains = new ArrayList<>();
        if (request.trigger() == Trigger.COMMAND) {
            request.facts()
                    .forEach(id -> journal.ledger()
                            .facts()
                            .withId(id)
                            .filter(fact -> !fact.own())
                            .ifPresent(fact -> remains.add(inStore(fact))));
        }
        try {
            MemoryFiles.read(context)
                    .forEach(file -> file.entries().stream()
                            .distinct()
                            .filter(entry -> traces.test(removals.left(entry)))
                            .forEach(entry -> remains.add(inMemory(file, entry))));
            MemoryCatchUp.queuedFiles(context).stream()
                    .filter(file -> queues(file, traces) && !removals.discards(file))
                    .forEach(file -> remains.add(inQueue(file)));
        } catch (Failure e) {
            remains.add(new Remnant("memory files", "They could not be checked. " + e.getMessage()));
        }
        duplicates.forEach(fact -> remains.add(new Remnant(
                "duplicate",
                "Fact " + fact.ref() + " says the same, and stays until `dreamlog forget " + fact.ref() + "`.",
                null,
                inPreview(journal.texts().find(fact.text()).orElse("")))));
        diaryLines.forEach((path, lines) -> lines.forEach(line -> remains.add(
                new Remnant(path, "A line that someone added states it. Delete it by hand.", null, inPreview(line)))));
        remains.add(
                new Remnant(
                        "Hermes's sessions",
                        "state.db keeps the conversations, what was recalled into them and our jobs' prompts. Delete them with `hermes sessions delete`."));
        if (erased.getOrDefault("judge_requests", 0) > 0) {
            remains.add(
                    new Remnant(
                            "the judge's providers",
                            "Some of the erased text had been sent to a provider. `dreamlog judge sent` shows to which and when."));
        }
        if (journal.ledger().reader().everSent()) {
            remains.add(new Remnant(
                    "the reader's provider",
                    "It may have been sent the erased text. `dreamlog sent` shows which and when."));
        }
        remains.add(new Remnant("backups", "Restoring a backup of the whole home undoes this forget."));
        return remains;
    }

    private @Nullable String inPreview(String text) {
        return journal.rehearsal() ? ForgetReport.shown(text) : null;
    }

    private Remnant inStore(Fact fact) {
        if (!fact.store().isEmpty()
                || !context.settings().text(Setting.FACT_SOURCE).equals("holographic")) {
            return new Remnant(
                    "fact store", "Remove fact " + fact.ref() + " from its own store, if it is still there.");
        }
        boolean history = journal.ledger()
                .facts()
                .store("")
                .filter(store -> store.features().history())
                .isPresent();
        ObjectNode call = Json.object()
                .put("tool", "fact_store")
                .put("action", history ? "forget" : "remove")
                .set("fact_id", Json.factId(fact.ref()));
        return new Remnant(
                "fact store", "Have the agent remove fact " + fact.ref() + ", if it is still there.", call, null);
    }

    private Remnant inMemory(MemoryFiles.OnDisk file, String entry) {
        String which = "Entry " + (file.entries().indexOf(entry) + 1);
        if (!traces.statedIn(entry)) {
            return new Remnant(
                    file.path(), which + " does not state it, but holds a rare word of it.", null, inPreview(entry));
        }
        String rest = traces.leftOf(entry);
        boolean alone = rest.codePoints().noneMatch(Character::isLetterOrDigit)
                || Passage.sentences(entry).stream().noneMatch(traces::statedIn);
        Optional<String> anchor = file.target() == null || (!alone && (traces.test(rest) || rest.equals(entry)))
                ? Optional.empty()
                : HarmlessAnchor.of(entry, file.entries(), traces);
        ObjectNode call = anchor.map(piece -> Json.object()
                        .put("tool", "memory")
                        .put("action", alone ? "remove" : "replace")
                        .put("target", file.target())
                        .put("old_text", piece))
                .map(edit -> alone ? edit : edit.put("content", ForgetReport.shown(rest)))
                .filter(edit -> alone || edit.path("content").asText().equals(rest))
                .map(edit -> MemoryTool.offeredWithoutQuoting(context, edit))
                .orElse(null);
        return new Remnant(
                file.path(),
                which + " states it" + (alone ? "." : ", among other things.")
                        + (call == null ? " Edit it by hand." : ""),
                call,
                inPreview(entry));
    }

    /** Any field may hold it: the new text, the entry that it replaces, or the summary. */
    static boolean queues(Path file, Traces traces) {
        return TextFiles.readRoughly(file, 64 * TextFiles.MIB)
                .filter(text -> Settings.json(text)
                        .map(json -> strings(json).anyMatch(traces::statedIn))
                        .orElseGet(() -> traces.statedIn(text)))
                .isPresent();
    }

    private static Stream<String> strings(JsonNode json) {
        return json.isTextual() ? Stream.of(json.asText()) : json.valueStream().flatMap(Remnants::strings);
    }

    private Remnant inQueue(Path file) {
        String name = String.valueOf(file.getFileName());
        return new Remnant(
                context.settings().text(Setting.PENDING_DIR) + "/" + name,
                "A write that awaits approval states it. Send Hermes `/memory reject "
                        + name.replaceFirst("\\.json$", "") + "`.");
    }
}
