package dreamlog.replay.judge;

import dreamlog.events.Event;
import dreamlog.events.EventJson;
import dreamlog.events.JudgeEvent;
import dreamlog.events.JudgeEvent.Coverage;
import dreamlog.events.JudgeEvent.JudgeFailed;
import dreamlog.events.JudgeEvent.PairLabelled;
import dreamlog.events.JudgeEvent.PairSent;
import dreamlog.events.JudgeEvent.VerdictRecorded;
import dreamlog.events.JudgeEvent.VerdictsWeighed;
import dreamlog.events.LogEvent.Purged;
import dreamlog.events.NightEvent.NightClosed;
import dreamlog.events.NightEvent.NightOpened;
import dreamlog.events.Recorded;
import dreamlog.events.log.LogReader;
import dreamlog.events.log.Position;
import dreamlog.pipeline.judge.Label;
import dreamlog.pipeline.judge.providers.Question;
import dreamlog.projections.ledger.Verdicts;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The fold of all that the judge sent and all that was said of it. */
public final class JudgeRecord {
    private final SortedMap<Long, PairSent> sent = new TreeMap<>();
    private final Map<Long, VerdictRecorded> verdicts = new HashMap<>();
    private final Map<Long, JudgeFailed> failures = new HashMap<>();
    private final Map<Integer, Weighed> nights = new HashMap<>();
    private final Map<Long, Labelled> labels = new TreeMap<>();
    private final Set<Long> forgotten = new HashSet<>();
    private @Nullable NightOpened opened;
    private @Nullable VerdictsWeighed pending;

    private record Weighed(Instant at, VerdictsWeighed verdicts) {}

    /** A request with its label, and that label's place in the log. */
    record Labelled(long request, Label label, long seq) {}

    public static JudgeRecord of(LogReader log) {
        Set<String> types = new HashSet<>(EventJson.typesOf(JudgeEvent.class));
        types.addAll(List.of("NightOpened", "NightClosed", "Purged"));
        JudgeRecord record = new JudgeRecord();
        log.read(Position.START, types::contains, record::apply);
        return record;
    }

    private void apply(Recorded recorded) {
        Event event = recorded.event();
        if (event instanceof PairSent pair) {
            sent.put(recorded.seq(), pair);
        } else if (event instanceof VerdictRecorded verdict) {
            verdicts.put(verdict.request(), verdict);
        } else if (event instanceof JudgeFailed failure) {
            failures.put(failure.request(), failure);
        } else if (event instanceof PairLabelled labelled) {
            note(labelled, recorded.seq());
        } else if (event instanceof NightOpened opening) {
            opened = opening;
            pending = null;
        } else if (event instanceof VerdictsWeighed weighed) {
            pending = weighed;
        } else if (event instanceof NightClosed && opened != null && pending != null) {
            nights.put(opened.night(), new Weighed(opened.at(), pending));
        } else if (event instanceof Purged purged) {
            forgotten.addAll(purged.facts());
        }
    }

    /** Labels are filed by fact, and the latest stands: two pairs of one fact are not independent evidence. */
    private void note(PairLabelled labelled, long seq) {
        PairSent pair = sent.get(labelled.request());
        if (pair != null) {
            Label.of(labelled.label())
                    .ifPresent(label -> labels.put(pair.fact(), new Labelled(labelled.request(), label, seq)));
        }
    }

    /** Every attempt, oldest first. */
    public List<Request> requests() {
        return sent.entrySet().stream()
                .map(one -> request(one.getKey(), one.getValue()))
                .toList();
    }

    private Request request(long seq, PairSent pair) {
        Weighed night = nights.get(pair.night());
        return new Request(
                seq,
                pair,
                verdicts.get(seq),
                failures.get(seq),
                night != null && night.verdicts().movedFacts().contains(pair.fact()));
    }

    /** The requests that can be scored: answered, under the present wording, and of a fact that is not forgotten. */
    List<Request> judged() {
        return requests().stream()
                .filter(one -> one.verdict() != null
                        && one.sent().wording() == Question.WORDING
                        && !forgotten.contains(one.sent().fact()))
                .toList();
    }

    Optional<Labelled> labelOf(long fact) {
        return Optional.ofNullable(labels.get(fact));
    }

    /** Whether vetoes moved the fact on the night of the request or a later one, when its verdict came from the cache. */
    boolean everMoved(Request request) {
        return nights.values().stream()
                .map(Weighed::verdicts)
                .anyMatch(night -> night.night() >= request.sent().night()
                        && night.movedFacts().contains(request.sent().fact()));
    }

    /** Judged over eligible pairs by path, summed over the nights of the last 90 days. */
    Map<String, Double> coverage(Instant now) {
        Map<String, Coverage> sums = new TreeMap<>();
        nights.values().stream()
                .filter(night -> Verdicts.fresh(night.at(), now))
                .forEach(night ->
                        night.verdicts().paths().forEach((path, counts) -> sums.merge(path, counts, Coverage::plus)));
        Map<String, Double> shares = new TreeMap<>();
        sums.forEach((path, counts) -> shares.put(path, counts.share()));
        return shares;
    }
}
