package dreamlog.pipeline.judge;

import static java.util.Objects.requireNonNull;

import dreamlog.events.Decisions;
import dreamlog.events.Finding.Mention;
import dreamlog.events.Section;
import dreamlog.events.TextId;
import dreamlog.projections.beliefs.Assessment;
import dreamlog.projections.beliefs.Beliefs;
import dreamlog.projections.beliefs.Findings;
import dreamlog.projections.beliefs.Obstacle;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.ledger.NightInput;
import dreamlog.projections.messages.Message;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A confirmation that the rules count.
 *
 * @param paths the decisions that count it
 */
record CountedPair(Fact fact, Message message, Mention mention, List<String> paths) {
    private static final String PROMOTION = "promotion";
    private static final String CONFIRM = "confirm";

    /** The sections that rest on counted confirmations. */
    private static final List<Section> EARNED =
            List.of(Section.PROMOTIONS, Section.EPHEMERAL_EVENTS, Section.CONFIRM, Section.CONFIRM_ASK);

    /** Tonight's pairs. Those whose veto could change the report come first, so that a cap cuts off the ones that matter least. */
    static List<CountedPair> counted(NightInput input, Findings findings, Decisions byRules) {
        Set<Long> listed = EARNED.stream()
                .flatMap(section -> byRules.items(section).stream())
                .map(item -> item.fact().id())
                .collect(Collectors.toSet());
        return Beliefs.of(input, findings, List.of()).inWindow().all().stream()
                .filter(one -> !one.has(Obstacle.REJECTED) && !one.has(Obstacle.EXPIRED))
                // A store that could not be read may have forgotten any of its facts.
                .filter(one -> !input.opened().sources().facts().failed()
                        || !one.fact().store().isEmpty())
                .sorted(Comparator.comparing(
                                (Assessment one) -> !listed.contains(one.fact().id()))
                        .thenComparing(one -> !one.passesBut(Obstacle.RESTING, Obstacle.PASSING))
                        .thenComparingInt(one -> one.support().counted().size())
                        .thenComparingLong(one -> one.fact().id()))
                .flatMap(one -> one.support().counted().stream()
                        // The judge checks the rules, not the reader.
                        .filter(heard -> !heard.evidence().byReader())
                        .map(heard -> new CountedPair(
                                one.fact(),
                                requireNonNull(
                                        input.messages().get(heard.message().id())),
                                heard.mention(),
                                paths(input, one))))
                .toList();
    }

    private static List<String> paths(NightInput input, Assessment one) {
        boolean confirmable = one.fact().store().isEmpty()
                && input.mainFeatures().confirmations()
                && one.support().days() >= 2;
        return confirmable ? List.of(PROMOTION, CONFIRM) : List.of(PROMOTION);
    }

    TextId words() {
        return requireNonNull(message.received().speech()).words();
    }
}
