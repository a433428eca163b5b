package dreamlog.ops.ui.views;

import static java.util.Objects.requireNonNull;

import dreamlog.events.Change;
import dreamlog.ops.ui.live.Doubts;
import dreamlog.ops.ui.live.Look;
import dreamlog.pipeline.home.Context;
import dreamlog.projections.deciding.Assessment;
import dreamlog.projections.deciding.Obstacle;
import dreamlog.projections.ledger.Proposal;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Where a fact stands now: what the last night found, as answers and our own writes have changed it since. */
final class SinceTheNight {
    private final Doubts doubts;
    private final Map<String, Boolean> inMemory = new HashMap<>();

    SinceTheNight(Look look, Context context) {
        doubts = look.doubts(context);
        Instant night =
                look.snapshot().lastNight().map(last -> last.opened().at()).orElse(Instant.MIN);
        look.snapshot().standing().changes().stream()
                .filter(proposal ->
                        proposal.write() != null && !proposal.write().at().isBefore(night))
                .sorted(Comparator.comparing(
                        proposal -> requireNonNull(proposal.write()).at()))
                .forEach(this::take);
    }

    /** Removing one of two copies leaves the fact in memory. */
    private void take(Proposal proposal) {
        Change change = requireNonNull(proposal.change());
        boolean adds = change.kind() == Change.Kind.ADD;
        if (change.fact() != null
                && (adds || (change.kind() == Change.Kind.REMOVE && change.cause() != Change.Cause.COPY))) {
            inMemory.put(change.fact().fingerprint(), adds == proposal.written());
        }
    }

    Set<Obstacle> obstaclesOf(Assessment one) {
        Set<Obstacle> obstacles = new TreeSet<>(one.obstacles());
        obstacles.removeAll(Set.of(Obstacle.CONTRADICTED, Obstacle.IN_MEMORY));
        if (doubts.about(one.fact())) {
            obstacles.add(Obstacle.CONTRADICTED);
        }
        if (inMemory.getOrDefault(one.fact().fingerprint(), one.has(Obstacle.IN_MEMORY))) {
            obstacles.add(Obstacle.IN_MEMORY);
        }
        return obstacles;
    }
}
