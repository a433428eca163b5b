package dreamlog.replay.diff;

import static java.util.Objects.requireNonNull;

import dreamlog.events.NightEvent.NightJudged;
import dreamlog.events.NightEvent.Verdict;
import dreamlog.projections.deciding.Assessor;
import dreamlog.projections.deciding.Decider;
import dreamlog.projections.deciding.Findings;
import dreamlog.projections.ledger.NightInput;
import dreamlog.projections.rendering.Report;
import dreamlog.replay.past.Past;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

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
        return Comparison.Side.of(Decider.without(input, findings, vetoes), Assessor.assess(input, findings, vetoes));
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
        String figures = "Over " + Report.counted(judged.size(), "judged night") + " (" + degraded
                + " degraded) the judge vetoed " + Report.counted(pairs, "pair") + ", which moves "
                + Report.counted(facts, "fact") + ". ";
        if (degraded * 2 > judged.size()) {
            return figures
                    + "Do not switch to veto yet: on most nights it could not have been applied. See `dreamlog doctor`.";
        }
        return figures
                + (facts == 0
                        ? "Switching to veto would have changed nothing."
                        : "Switch to veto if those moves look right to you and `dreamlog judge score` says ready.");
    }
}
