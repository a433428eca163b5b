package dreamlog.projections.ledger;

import dreamlog.events.Event;
import dreamlog.events.JudgeEvent.ImportedVerdict;
import dreamlog.events.JudgeEvent.JudgeFailed;
import dreamlog.events.JudgeEvent.Opinion;
import dreamlog.events.JudgeEvent.PairSent;
import dreamlog.events.JudgeEvent.VerdictRecorded;
import dreamlog.events.JudgeEvent.VerdictsImported;
import dreamlog.events.LogEvent.Purged;
import dreamlog.events.NightEvent.NightClosed;
import dreamlog.events.NightEvent.NightJudged;
import dreamlog.events.NightEvent.NightOpened;
import dreamlog.events.Recorded;
import dreamlog.events.TextId;
import dreamlog.projections.fold.Stored;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The answers that need not be paid for again, and how the last nights with a judge went. */
@Stored
public final class Verdicts {
    public static final Duration KEPT = Duration.ofDays(90);

    /** The key of {@code stats.judge} that marks a night whose verdicts came from a file, and so say nothing of a provider. */
    public static final String REPLAYED = "replayed";

    private final Map<Long, PairSent> awaited = new LinkedHashMap<>();
    private final Map<String, Answered> byKey = new LinkedHashMap<>();
    private final Map<String, ImportedVerdict> imported = new LinkedHashMap<>();
    private Health health = Health.NEW;

    private record Answered(long fact, TextId request, Opinion opinion, Instant at) {}

    void apply(Recorded recorded, Nights nights) {
        Event event = recorded.event();
        if (event instanceof PairSent sent) {
            awaited.put(recorded.seq(), sent);
        } else if (event instanceof VerdictRecorded verdict) {
            // A request that was erased while it was under way is no longer awaited.
            PairSent sent = awaited.remove(verdict.request());
            if (sent != null) {
                byKey.put(sent.key(), new Answered(sent.fact(), sent.request(), verdict.opinion(), sent.at()));
            }
        } else if (event instanceof JudgeFailed failed) {
            awaited.remove(failed.request());
        } else if (event instanceof VerdictsImported taken) {
            taken.verdicts().forEach(verdict -> imported.put(verdict.digest(), verdict));
        } else if (event instanceof NightOpened opened) {
            awaited.clear();
            byKey.values().removeIf(answered -> !fresh(answered.at(), opened.at()));
            imported.values().removeIf(verdict -> !fresh(verdict.at(), opened.at()));
        } else if (event instanceof NightClosed) {
            nights.last().ifPresent(this::noteHealth);
        } else if (event instanceof Purged purged) {
            erase(purged);
        }
    }

    private void noteHealth(Night night) {
        NightJudged judged = night.judged();
        if (judged == null) {
            health = Health.NEW;
        } else if (!judged.stats().containsKey(REPLAYED)) {
            health = health.after(night.date(), night.opened().at(), judged.degraded());
        }
    }

    private void erase(Purged purged) {
        Set<Long> facts = new HashSet<>(purged.facts());
        Set<TextId> texts = new HashSet<>(purged.texts());
        Set<String> refs = purged.refs().stream()
                .map(ref -> ref.replaceFirst("@\\d+$", ""))
                .collect(Collectors.toSet());
        awaited.values().removeIf(sent -> facts.contains(sent.fact()) || texts.contains(sent.request()));
        byKey.values().removeIf(answered -> facts.contains(answered.fact()) || texts.contains(answered.request()));
        imported.values().removeIf(verdict -> refs.contains(verdict.ref()));
    }

    public static boolean fresh(Instant at, Instant now) {
        return !now.isAfter(at.plus(KEPT));
    }

    public Optional<Opinion> cached(String key, Instant now) {
        return Optional.ofNullable(byKey.get(key))
                .filter(answered -> fresh(answered.at(), now))
                .map(Answered::opinion)
                .filter(Opinion::usable);
    }

    public Optional<ImportedVerdict> imported(String digest, Instant now) {
        return Optional.ofNullable(imported.get(digest))
                .filter(verdict -> fresh(verdict.at(), now) && verdict.opinion().usable());
    }

    public int cachedCount() {
        return byKey.size();
    }

    public int importedCount() {
        return imported.size();
    }

    public Health health() {
        return health;
    }
}
