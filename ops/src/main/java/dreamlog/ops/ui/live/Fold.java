package dreamlog.ops.ui.live;

import dreamlog.events.Event;
import dreamlog.events.FactEvent.FactVersionRecorded;
import dreamlog.events.Finding;
import dreamlog.events.Finding.Mention;
import dreamlog.events.LogEvent.ForgetFinished;
import dreamlog.events.LogEvent.Purged;
import dreamlog.events.NightEvent.FindingsRecorded;
import dreamlog.events.NightEvent.NightClosed;
import dreamlog.events.NightEvent.NightOpened;
import dreamlog.events.NightEvent.Verdict;
import dreamlog.events.Recorded;
import dreamlog.events.TextId;
import dreamlog.projections.ledger.Fact;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.ledger.Night;
import dreamlog.projections.settings.Setting;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the page keeps of the log: facts, questions and nights. It holds no text and no message. */
final class Fold implements Consumer<Recorded> {
    private final Ledger ledger = new Ledger();
    private final List<NightTally> nights = new ArrayList<>();
    private final Set<TextId> factTexts = new HashSet<>();
    private final Set<Pair> vetoed = new HashSet<>();
    private @Nullable FindingsRecorded findings;
    private long revision;
    private int erasures;

    private record Pair(TextId fact, long message) {}

    static boolean wants(String type) {
        return !type.startsWith("Message");
    }

    @Override
    public void accept(Recorded recorded) {
        Event event = recorded.event();
        revision = recorded.seq();
        if (event instanceof FindingsRecorded changes) {
            findings = changes;
            return;
        }
        ledger.apply(recorded);
        if (event instanceof FactVersionRecorded version && version.text() != null) {
            factTexts.add(version.text());
        } else if (event instanceof NightOpened) {
            findings = null;
        } else if (event instanceof NightClosed) {
            ledger.nights()
                    .last()
                    .ifPresent(night ->
                            nights.add(new NightTally(night, newPairs(true), newPairs(false), newVetoes(night))));
        } else if (event instanceof Purged || event instanceof ForgetFinished) {
            // Keys are destroyed between the two, so what was unsealed meanwhile has to go once more.
            erasures++;
        }
    }

    /** A pair whose reason changed is recorded as removed and added, and is no news. */
    private int newPairs(boolean confirming) {
        if (findings == null) {
            return 0;
        }
        Set<Pair> pairs = pairsIn(findings.added(), confirming);
        pairs.removeAll(pairsIn(findings.removed(), confirming));
        return pairs.size();
    }

    private Set<Pair> pairsIn(List<Finding> list, boolean confirming) {
        Set<Pair> pairs = new HashSet<>();
        for (Finding finding : list) {
            if (finding instanceof Mention mention
                    && mention.confirms() == confirming
                    && factTexts.contains(mention.subject())) {
                pairs.add(new Pair(mention.subject(), mention.message()));
            }
        }
        return pairs;
    }

    private int newVetoes(Night night) {
        int before = vetoed.size();
        double tau = ledger.settings().number(Setting.JUDGE_TAU);
        for (Verdict verdict :
                night.judged() == null ? List.<Verdict>of() : night.judged().verdicts()) {
            if (verdict.vetoes(tau)) {
                vetoed.add(new Pair(verdict.fact(), verdict.message()));
            }
        }
        return vetoed.size() - before;
    }

    int erasures() {
        return erasures;
    }

    Snapshot snapshot(int epoch, long records, Optional<String> trouble) {
        Map<Long, Fact> facts = new LinkedHashMap<>();
        ledger.facts().all().forEach(fact -> facts.put(fact.id(), fact));
        return new Snapshot(
                epoch,
                records,
                revision,
                List.copyOf(nights),
                facts,
                ledger.standing().copy(),
                trouble);
    }
}
