package dreamlog.pipeline.takeover;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.LogEvent.Purged;
import dreamlog.events.PersonEvent.FactRejected;
import dreamlog.events.TakeoverEvent.Part;
import dreamlog.events.TakeoverEvent.StateImported;
import dreamlog.pipeline.home.TextFiles;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.screen.Hazard;
import dreamlog.projections.screen.Screen;
import dreamlog.projections.settings.Settings;
import dreamlog.projections.text.Fingerprints;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;

/** What people told hermes-dreaming to forget, or to keep quiet about. */
record OldDecisions(Instant now, Journal journal) {
    /** The purges name no row, so the store's tombstones still start a forget of our own over the messages. */
    StateImported forgets(JsonNode state) {
        for (JsonNode swept : state.path("swept")) {
            List<String> barred = Settings.strings(swept.path("fingerprints")).stream()
                    .map(journal.log().digests()::of)
                    .toList();
            if (!barred.isEmpty()) {
                Instant at = OldFiles.time(swept.path("at"), now);
                Purged purged = new Purged(0, at, List.of(), List.of(), List.of(), barred, at, null, List.of());
                journal.log().noteForget(purged);
                journal.add(purged);
            }
        }
        return StateImported.of(Part.FORGETS, now);
    }

    StateImported rejections(JsonNode state) {
        state.propertyStream()
                .filter(entry -> entry.getValue().isObject())
                .sorted(Comparator.comparing(
                        entry -> OldFiles.time(entry.getValue().path("at"), now)))
                .forEach(entry -> reject(entry.getKey(), entry.getValue()));
        return StateImported.of(Part.REJECTIONS, now);
    }

    /** The oldest records have another key than their fingerprint, so the fields come first. */
    private void reject(String key, JsonNode old) {
        String content = TextFiles.wellFormed(old.path("content").asText(""));
        String reason = TextFiles.wellFormed(old.path("reason").asText(""));
        String ref = old.path("fact_id").asText("");
        String plain = old.path("fingerprint").asText("");
        if (plain.isEmpty()) {
            plain = content.isEmpty() ? key : Fingerprints.plain(content);
        }
        String fingerprint = journal.log().digests().of(plain);
        if (journal.bars(fingerprint)
                || journal.ledger().objections().rejections().containsKey(fingerprint)) {
            return;
        }
        boolean withText = !content.isEmpty()
                && Screen.hazardOf(content).filter(Hazard.SECRET::equals).isEmpty();
        journal.add(sealer -> new FactRejected(
                fingerprint,
                ref.isEmpty() ? null : ref,
                withText ? journal.sealUnlessBarred(sealer, content) : null,
                reason.isEmpty() ? null : journal.sealUnlessBarred(sealer, reason),
                OldFiles.time(old.path("at"), now)));
    }
}
