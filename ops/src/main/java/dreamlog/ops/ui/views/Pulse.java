package dreamlog.ops.ui.views;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.ops.ui.live.Snapshot;
import dreamlog.pipeline.app.Watched;
import dreamlog.pipeline.home.Home;
import dreamlog.projections.ledger.Night;
import dreamlog.projections.ledger.Proposal;
import dreamlog.projections.rendering.Json;
import java.time.Instant;

/** What the page asks for every second, to learn whether it has to draw itself again. It holds no text. */
public final class Pulse {
    private Pulse() {}

    public static ObjectNode of(Snapshot snapshot, Home home, Instant now) {
        return Json.object()
                .put("epoch", snapshot.epoch())
                .put("records", snapshot.records())
                .put("revision", snapshot.revision())
                .put("night", snapshot.lastNight().map(Night::number).orElse(0))
                .put(
                        "questions",
                        snapshot.standing().proposals().stream()
                                .filter(proposal ->
                                        snapshot.stateOf(proposal, now).status() == Proposal.Status.OPEN)
                                .count())
                .put(
                        "files",
                        Watched.stateOf(snapshot.memory().stream()
                                .map(file -> home.resolve(file.path()))
                                .toList()))
                .put("trouble", snapshot.trouble().orElse(null));
    }
}
