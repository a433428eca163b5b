package dreamlog.pipeline.takeover;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.Decisions.Shown;
import dreamlog.events.Section;
import dreamlog.events.SessionEvent.Cursor;
import dreamlog.events.SessionEvent.ExtractionAcknowledged;
import dreamlog.events.TakeoverEvent.Part;
import dreamlog.events.TakeoverEvent.Resting;
import dreamlog.events.TakeoverEvent.StateImported;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.Times;
import dreamlog.pipeline.journal.Journal;
import dreamlog.pipeline.sources.files.MemoryFiles;
import dreamlog.projections.ledger.Buckets;
import dreamlog.projections.text.Excerpts;
import dreamlog.projections.text.Fingerprints;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What hermes-dreaming has already shown to the agent, so that none of it comes again early. */
record OldProgress(Context context, Journal journal) {
    private static final int ENTRY_KEY_CHARS = 200;

    StateImported cooldowns(JsonNode seen) {
        LastHandOver last = new LastHandOver(context, seen.path("_pending"));
        List<Resting> resting = new ArrayList<>();
        for (Section section : Section.values()) {
            for (Map.Entry<String, JsonNode> mark : seen.path(section.key()).properties()) {
                String fingerprint = journal.log().digests().of(mark.getKey());
                if (last.showed(section.key(), mark.getKey()) && !journal.bars(fingerprint)) {
                    resting.add(resting(section.key(), fingerprint, mark.getValue()));
                }
            }
        }
        if (seen.hasNonNull("_pending_alert")) {
            resting.add(resting("pending_writes", "", seen.path("_pending_alert")));
        }
        if (seen.hasNonNull("_dup_budget_alert")) {
            resting.add(resting("duplicates_budget", "", seen.path("_dup_budget_alert")));
        }
        return new StateImported(
                Part.COOLDOWNS,
                context.now(),
                resting,
                List.of(),
                Math.max(0, seen.path("_proposals").path("next").asInt() - 1));
    }

    /** These are keyed by the beginning of an entry, so only entries that are still there can be recognised. */
    StateImported entryQuestions(JsonNode asked, JsonNode seen) {
        LastHandOver last = new LastHandOver(context, seen.path("_pending"));
        List<Resting> resting = new ArrayList<>();
        for (String entry : MemoryFiles.read(context).stream()
                .flatMap(file -> file.entries().stream())
                .toList()) {
            String key = Fingerprints.hex("MD5", Excerpts.first(Fingerprints.normalised(entry), ENTRY_KEY_CHARS), 16);
            if (asked.hasNonNull(key) && last.askedAboutEntry(key)) {
                boolean confirmed = asked.path(key).path("confirmed").asBoolean();
                resting.add(resting(
                        confirmed ? Buckets.REWRITTEN_ENTRIES : Buckets.STALE_ENTRIES,
                        journal.fingerprint(entry),
                        asked.path(key)));
            }
        }
        return new StateImported(Part.ENTRY_QUESTIONS, context.now(), resting, List.of(), 0);
    }

    private Resting resting(String bucket, String key, JsonNode mark) {
        return new Resting(
                new Shown(bucket, key), OldFiles.time(mark.isObject() ? mark.path("at") : mark, context.now()));
    }

    StateImported cursor(JsonNode state) {
        JsonNode pending = state.path("pending");
        JsonNode reached =
                pending.hasNonNull("since_ts") && new LastHandOver(context, pending).answered() ? pending : state;
        Instant at = Instant.ofEpochMilli(Math.round(reached.path("since_ts").asDouble() * 1000));
        if (Times.plausible(at) && journal.ledger().extraction().cursor().isEmpty()) {
            journal.add(new ExtractionAcknowledged(
                    new Cursor(at, reached.path("since_id").asLong(-1)), true));
        }
        return StateImported.of(Part.CURSOR, context.now());
    }
}
