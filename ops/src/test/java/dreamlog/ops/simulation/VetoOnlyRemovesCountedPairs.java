package dreamlog.ops.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.events.Decisions.Item;
import dreamlog.events.NightEvent.NightJudged;
import dreamlog.events.NightEvent.Verdict;
import dreamlog.events.Section;
import dreamlog.events.TextId;
import dreamlog.pipeline.app.NightRun;
import dreamlog.projections.beliefs.Assessment;
import dreamlog.projections.beliefs.Beliefs;
import dreamlog.projections.beliefs.Findings;
import dreamlog.projections.beliefs.Support;
import dreamlog.projections.ledger.NightInput;
import dreamlog.projections.report.deciding.Decider;
import dreamlog.projections.settings.Setting;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The judge rules only on pairs that the rules counted. Its vetoes take those out, in veto mode, and change nothing else. */
record VetoOnlyRemovesCountedPairs() implements Invariant {
    private record Pair(TextId fact, long message) {}

    @Override
    public void afterNight(NightRun.Result night, boolean disturbed) {
        NightInput input = night.input();
        NightJudged judged = night.night().judged();
        if (input == null || judged == null) {
            return;
        }
        assertThat(String.valueOf(judged.degraded()))
                .as("why the judge is degraded")
                .doesNotStartWith("error");
        Findings findings = new Findings(night.found());
        List<Assessment> byRules =
                Beliefs.of(input, findings, List.of()).inWindow().all();
        List<Assessment> byJudge = Beliefs.of(input, findings, Decider.vetoes(input, judged))
                .inWindow()
                .all();
        Set<Pair> counted = pairs(byRules, Support.Weight.COUNTED);
        assertThat(counted).as("the pairs that the rules counted").containsAll(pairs(judged.verdicts().stream()));

        double tau = input.settings().number(Setting.JUDGE_TAU);
        Set<Pair> vetoed = pairs(judged.verdicts().stream()
                .filter(verdict -> !verdict.label().equals("confirms") && verdict.confidence() >= tau));
        Set<Pair> left = new HashSet<>(counted);
        left.removeAll(vetoed);
        assertThat(pairs(byJudge, Support.Weight.COUNTED))
                .as("the pairs that count after the vetoes")
                .isEqualTo(left);
        for (int i = 0; i < byRules.size(); i++) {
            assertThat(byJudge.get(i).score().total())
                    .as("a score after the vetoes")
                    .isLessThanOrEqualTo(byRules.get(i).score().total());
            assertThat(byJudge.get(i).denials())
                    .as("the denials after the vetoes")
                    .isEqualTo(byRules.get(i).denials());
        }

        boolean inForce = input.settings().text(Setting.JUDGE_MODE).equals("veto") && judged.degraded() == null;
        Set<Pair> published = inForce ? left : counted;
        for (Item item : night.night().decisions().items(Section.PROMOTIONS)) {
            assertThat(published)
                    .as("the mentions of promoted fact %s", item.fact().ref())
                    .filteredOn(pair -> pair.fact().equals(item.fact().text()))
                    .hasSize(item.mentions());
        }
    }

    private static Set<Pair> pairs(Stream<Verdict> verdicts) {
        return verdicts.map(verdict -> new Pair(verdict.fact(), verdict.message()))
                .collect(Collectors.toSet());
    }

    private static Set<Pair> pairs(List<Assessment> facts, Support.Weight weight) {
        return facts.stream()
                .flatMap(one -> one.support().heard().stream()
                        .filter(heard -> heard.weight() == weight)
                        .map(heard ->
                                new Pair(one.fact().text(), heard.message().id())))
                .collect(Collectors.toSet());
    }
}
