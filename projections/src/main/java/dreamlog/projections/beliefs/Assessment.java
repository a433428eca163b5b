package dreamlog.projections.beliefs;

import dreamlog.events.Decisions.Conflict;
import dreamlog.events.PersonEvent.FactRejected;
import dreamlog.projections.facts.Fact;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where one fact stands tonight.
 *
 * @param rejection the rejection that matches it, even one that has lapsed
 * @param denials what people have said against it since it was last confirmed
 * @param supersededBy a clash with a stored fact that is more recent
 */
public record Assessment(
        Fact fact,
        Support support,
        Score score,
        Set<Obstacle> obstacles,
        @Nullable FactRejected rejection,
        List<Support.Heard> denials,
        @Nullable Conflict supersededBy) {

    public boolean has(Obstacle obstacle) {
        return obstacles.contains(obstacle);
    }

    /** Rejected, quarantined and expired facts leave all further sections. */
    public boolean eligible() {
        return !has(Obstacle.REJECTED) && !has(Obstacle.UNSAFE) && !has(Obstacle.EXPIRED);
    }

    /** Eligible, and not known to be wrong. */
    public boolean sound() {
        return eligible() && !has(Obstacle.CONTRADICTED);
    }

    public boolean inMemory() {
        return has(Obstacle.IN_MEMORY) || has(Obstacle.STAGED);
    }

    /** Whether it passes every gate, these aside. */
    public boolean passesBut(Obstacle... excused) {
        return obstacles.size() <= excused.length && Arrays.asList(excused).containsAll(obstacles);
    }
}
