package dreamlog.replay.diff;

import static java.util.Objects.requireNonNull;

import dreamlog.events.NightEvent.NightJudged;
import dreamlog.events.NightEvent.Verdict;
import dreamlog.projections.beliefs.Beliefs;
import dreamlog.projections.beliefs.Findings;
import dreamlog.projections.ledger.NightInput;
import dreamlog.projections.report.deciding.Decider;
import dreamlog.projections.report.rendering.Report;
import dreamlog.replay.past.Past;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the veto changes, or would change: each night decided without and with its vetoes, whichever mode it ran in. */
public final class ShadowDiff {
    private ShadowDiff() {}

    public static List<Comparison> of(Past past, Past.Selection selection) {
        List<Comparison> nights = new ArrayList<>();
        past.walk(selection, Duration.ZERO, moment -> {
            NightInput input = moment.input();
            Findings findings = new Findings(moment.found());
            NightJudged judged = moment.night().judged();
            List<Verdict> vetoes = Decider.vetoes(input, judged);
            // A degraded night would apply no veto in either mode.
            List<Verdict> applied = judged == null || judged.degraded() != null ? List.of() : vetoes;
            nights.add(Comparison.of(
                    moment.night(),
                    side(input, findings, List.of()),
                    side(input, findings, applied),
                    vetoes,
                    judged != null));
        });
        return nights;
    }

    private static Comparison.Side side(NightInput input, Findings findings, List<Verdict> vetoes) {
        return Comparison.Side.of(
                Decider.without(input, findings, vetoes),
                Beliefs.of(input, findings, vetoes).inWindow().all());
    }

    /** Answers "should I switch to veto?" as far as the log can. Whether the vetoes are right takes a person's labels. */
    public static String advice(List<Comparison> nights) {
        List<Comparison> judged =
                nights.stream().filter(night -> night.night().judged() != null).toList();
        if (judged.isEmpty()) {
            return "The judge was off on these nights. Set judge.mode to shadow for a few weeks, then look again.";
        }
        long degraded = judged.stream()
                .filter(night -> requireNonNull(night.night().judged()).degraded() != null)
                .count();
        long pairs = judged.stream()
                .flatMap(night -> night.vetoes().stream())
                .map(veto -> List.of(veto.verdict().fact(), veto.verdict().message()))
                .distinct()
                .count();
        long facts = judged.stream()
                .flatMap(night -> night.moves().stream())
                .map(move -> move.fact().id())
                .distinct()
                .count();
        int seen = judgedPairs(judged).size();
        int unseen = neverJudged(judged).size();
        if (seen == 0) {
            return unseen == 0
                    ? "There was no confirmation to judge on these nights. Look again after a few more."
                    : "The judge saw 0 of " + Report.counted(unseen, "pair")
                            + ", so these nights say nothing about veto." + whyUnjudged(judged);
        }
        String figures = "Over " + Report.counted(judged.size(), "judged night") + " (" + degraded
                + " degraded) the judge saw " + seen + " of " + Report.counted(seen + unseen, "pair") + " and vetoed "
                + pairs + ", which moves "
                + Report.counted(facts, "fact") + "." + (unseen == 0 ? "" : whyUnjudged(judged)) + " ";
        if (degraded * 2 > judged.size()) {
            return figures
                    + "Do not switch to veto yet: on most nights it could not have been applied. See `dreamlog doctor`.";
        }
        if (unseen > seen) {
            return figures + "Do not switch to veto yet: most pairs were never judged.";
        }
        return figures
                + (facts == 0
                        ? "Switching to veto would have changed nothing."
                        : "Switch to veto if those moves look right to you and `dreamlog judge score` says ready.");
    }

    /** The pairs that have a verdict on any of the nights, each as its fact's text and its message. */
    public static Set<List<Object>> judgedPairs(List<Comparison> nights) {
        return nights.stream()
                .flatMap(night -> Stream.ofNullable(night.night().judged()))
                .flatMap(judged -> judged.verdicts().stream())
                .map(verdict -> List.<Object>of(verdict.fact(), verdict.message()))
                .collect(Collectors.toSet());
    }

    /** The counted pairs that have a verdict on none of the nights, each once. */
    public static List<Comparison.Pair> neverJudged(List<Comparison> nights) {
        Set<List<Object>> known = new HashSet<>(judgedPairs(nights));
        return nights.stream()
                .flatMap(night -> night.unjudged().stream())
                .filter(pair -> known.add(
                        List.of(pair.fact().text(), pair.heard().message().id())))
                .toList();
    }

    /** A night records its reasons as counts, and the latest night's are the ones to act on. */
    private static String whyUnjudged(List<Comparison> nights) {
        return nights.stream()
                .map(Comparison::night)
                .filter(night -> !Unjudged.on(night).isEmpty())
                .reduce((earlier, later) -> later)
                .map(night -> " On night " + night.number() + ", "
                        + Unjudged.on(night).stream().map(Unjudged::sentence).collect(Collectors.joining(" ")))
                .orElse("");
    }
}
