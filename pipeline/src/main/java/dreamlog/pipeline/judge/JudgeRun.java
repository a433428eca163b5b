package dreamlog.pipeline.judge;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Decisions;
import dreamlog.events.EventJson;
import dreamlog.events.JudgeEvent.VerdictsWeighed;
import dreamlog.events.NightEvent.NightJudged;
import dreamlog.events.NightEvent.Verdict;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.pipeline.judge.providers.Provider;
import dreamlog.projections.beliefs.Findings;
import dreamlog.projections.ledger.NightInput;
import dreamlog.projections.ledger.Verdicts;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.report.deciding.Decider;
import dreamlog.projections.report.deciding.Move;
import dreamlog.projections.settings.Setting;
import java.time.Duration;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The judge's work in one night, from the counted pairs to the judgement. */
final class JudgeRun {
    private final long startNanos = System.nanoTime();
    private final Context context;
    private final Journal journal;
    private final NightInput input;
    private final Findings findings;
    private final Budget budget;
    private final PairStates pairs = new PairStates();
    private List<Provider> providers = List.of();
    private @Nullable Asking asking;
    private @Nullable String error;
    private boolean replayed;

    JudgeRun(Context context, Journal journal, NightInput input, Findings findings, Duration time) {
        this.context = context;
        this.journal = journal;
        this.input = input;
        this.findings = findings;
        budget = new Budget(
                time,
                input.settings().whole(Setting.JUDGE_MAX_ATTEMPTS),
                input.settings().number(Setting.JUDGE_MAX_COST));
    }

    void judge(List<Provider> listed, @Nullable ReplayFile replay, JudgeTimes times) {
        providers = listed;
        replayed = replay != null;
        Decisions byRules = Decider.without(input, findings, List.of());
        List<CountedPair> counted = CountedPair.counted(input, findings, byRules);
        Consent consent = new Consent(input.settings());
        counted.forEach(pair -> pairs.add(pair, Clearance.of(pair, input, consent, journal.texts())));
        pairs.recall(
                replay != null
                        ? replay.answers(pairs.open(), providers)
                        : VerdictCache.answers(pairs.open(), providers, context, journal, input.now()));
        if (replayed || journal.rehearsal()) {
            return;
        }
        asking = new Asking(context, journal, input, providers, budget, times);
        pairs.settle(asking.ask(pairs.open()));
        asking.withdrawn().forEach(pairs::withdraw);
        journal.append(new VerdictsWeighed(input.opened().night(), pairs.coverage(), movedFacts(byRules)));
    }

    private List<Long> movedFacts(Decisions before) {
        List<Verdict> vetoes = pairs.verdicts().stream()
                .filter(verdict -> verdict.vetoes(input.settings().number(Setting.JUDGE_TAU)))
                .toList();
        return vetoes.isEmpty()
                ? List.of()
                : Move.between(before, Decider.without(input, findings, vetoes)).stream()
                        .map(move -> move.fact().id())
                        .distinct()
                        .sorted()
                        .toList();
    }

    /** Only the type is kept: a message could quote a text or a key. */
    void fail(RuntimeException unexpected) {
        error = "error: " + unexpected.getClass().getSimpleName();
        pairs.dropVerdicts();
        context.reporter()
                .warn("The judge stopped on an unexpected "
                        + unexpected.getClass().getSimpleName() + ". The night goes on without its verdicts.");
    }

    NightJudged judgement() {
        String degraded = degraded();
        boolean real = !replayed && !journal.rehearsal();
        int alertNights = real
                ? journal.ledger()
                        .verdicts()
                        .health()
                        .alertNights(LocalDate.ofInstant(input.now(), input.zone()), input.now(), degraded)
                : 0;
        Map<String, JsonNode> stats = new LinkedHashMap<>();
        stats().properties().forEach(one -> stats.put(one.getKey(), one.getValue()));
        return new NightJudged(input.opened().night(), pairs.verdicts(), degraded, alertNights, stats);
    }

    private @Nullable String degraded() {
        if (error != null) {
            return error;
        }
        if (asking != null && asking.allOff()) {
            return "every provider is off";
        }
        return pairs.thin() ? "under half of the eligible pairs were judged" : null;
    }

    private ObjectNode stats() {
        ObjectNode stats = Json.object();
        stats.set(
                "providers", Json.strings(providers.stream().map(Provider::name).toList()));
        pairs.describe(stats);
        stats.put("sent", asking == null ? 0 : asking.sent()).put("attempts", budget.attempts());
        stats.set("outcomes", EventJson.mapper().valueToTree(asking == null ? Map.of() : asking.outcomes()));
        stats.put("cost_usd", Math.round(budget.spentUsd() * 1e6) / 1e6)
                .put("seconds", Math.round((System.nanoTime() - startNanos) / 1e7) / 100.0)
                .put("stop_reason", error == null ? budget.stopReason() : error);
        return replayed ? stats.put(Verdicts.REPLAYED, true) : stats;
    }
}
