package dreamlog.pipeline.judge;

import dreamlog.events.NightEvent.Verdict;
import dreamlog.events.log.Digests;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.ForeignDb;
import dreamlog.pipeline.journal.Journal;
import dreamlog.pipeline.judge.providers.Provider;
import dreamlog.projections.ledger.Verdicts;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Answers from the log: our own verdicts first, then those that were taken over from hermes-dreaming. */
final class VerdictCache {
    private VerdictCache() {}

    /** A verdict counts only while its provider is still listed. */
    static Map<OutgoingPair, Verdict> answers(
            List<OutgoingPair> cases, List<Provider> providers, Context context, Journal journal, Instant now) {
        Verdicts known = journal.ledger().verdicts();
        Digests digests = journal.log().digests();
        Map<OutgoingPair, Verdict> answers = new HashMap<>();
        for (OutgoingPair asked : cases) {
            providers.forEach(provider -> known.cached(asked.cacheKey(provider, digests), now)
                    .ifPresent(opinion -> answers.putIfAbsent(asked, asked.verdict(provider.name(), opinion))));
        }
        List<OutgoingPair> missed =
                cases.stream().filter(asked -> !answers.containsKey(asked)).toList();
        if (missed.isEmpty() || known.importedCount() == 0) {
            return answers;
        }
        Set<String> listed = providers.stream().map(Provider::name).collect(Collectors.toSet());
        try (ForeignDb stateDb = new ForeignDb(context.home().stateDb(), context.patience())) {
            missed.forEach(asked -> ReferenceKeys.of(asked, stateDb)
                    .flatMap(key -> known.imported(digests.of(key), now))
                    .filter(old -> listed.contains(old.provider()))
                    .ifPresent(old -> answers.put(asked, asked.verdict(old.provider(), old.opinion()))));
        } catch (ForeignDb.Unreadable e) {
            context.reporter().warn("The imported verdicts were not used tonight. " + e.getMessage());
        }
        return answers;
    }
}
