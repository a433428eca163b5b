package dreamlog.ops.ui.views;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.ops.ui.live.Snapshot;
import dreamlog.projections.ledger.Night;
import dreamlog.projections.ledger.Proposal;
import dreamlog.projections.rendering.Json;
import java.time.Instant;

/** What the page asks for every second, to learn whether it has to draw itself again. It holds no text. */
public final class Pulse {
    private Pulse() {}

    public static JsonNode of(Snapshot snapshot, Instant now) {
        return Json.object()
                .put("epoch", snapshot.epoch())
                .put("records", snapshot.records())
                .put("revision", snapshot.revision())
                .put("night", snapshot.lastNight().map(Night::number).orElse(0))
                .put(
                        "questions",
                        snapshot.standing().merges().stream()
                                .filter(proposal ->
                                        snapshot.stateOf(proposal, now).status() == Proposal.Status.OPEN)
                                .count())
                .put("trouble", snapshot.trouble().orElse(null));
    }
}
