package dreamlog.pipeline.reader;

import dreamlog.projections.reading.model.ModelRequest;
import dreamlog.projections.reading.model.Subject;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Finds out, by requests without messages, whether a refusal is the messages' fault at all. It may be the account's, that
 * of the schema or the cap, or that of a fact which a filter stops and which would come along with every message.
 */
final class Probes {
    private final Calls calls;
    private final Function<List<Subject>, ModelRequest> probeOf;
    private final Set<Subject> cleared = new HashSet<>();
    private final Set<Subject> stopped = new HashSet<>();
    private boolean served;

    Probes(Calls calls, Function<List<Subject>, ModelRequest> probeOf) {
        this.calls = calls;
        this.probeOf = probeOf;
    }

    /** Whether another cause was found and removed, so that the same messages are worth sending again. */
    boolean mend(ModelRequest refused, Stop cause) {
        if (!served && requireService()) {
            return true;
        }
        int before = stopped.size();
        if (cause != Stop.CONTEXT) {
            sift(refused.subjects().stream()
                    .filter(fact -> !cleared.contains(fact))
                    .toList());
        }
        return stopped.size() > before;
    }

    /** Stops the run if the provider refuses even the bare instructions. Returns whether it had to be asked more plainly. */
    boolean requireService() {
        boolean plainer = false;
        for (Optional<Stop> cause = refusalOf(List.of()); cause.isPresent(); cause = refusalOf(List.of())) {
            if (!Set.of(Stop.BAD_REQUEST, Stop.CONTEXT).contains(cause.get()) || !calls.askPlainer()) {
                throw new Calls.Stopped(cause.get());
            }
            plainer = true;
        }
        served = true;
        return plainer;
    }

    boolean passes(Subject fact) {
        return !stopped.contains(fact);
    }

    private void sift(List<Subject> facts) {
        if (facts.isEmpty() || refusalOf(facts).isEmpty()) {
            cleared.addAll(facts);
        } else if (facts.size() == 1) {
            requireService();
            stopped.addAll(facts);
        } else {
            sift(facts.subList(0, facts.size() / 2));
            sift(facts.subList(facts.size() / 2, facts.size()));
        }
    }

    private Optional<Stop> refusalOf(List<Subject> facts) {
        return calls.ask(probeOf.apply(facts)) instanceof Calls.Failed failed && failed.refused()
                ? Optional.of(failed.cause())
                : Optional.empty();
    }
}
