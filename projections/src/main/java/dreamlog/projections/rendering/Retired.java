package dreamlog.projections.rendering;

import dreamlog.events.Importance;
import dreamlog.projections.beliefs.Assessment;
import dreamlog.projections.beliefs.Beliefs;
import dreamlog.projections.beliefs.Obstacle;
import dreamlog.projections.beliefs.Past;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.naming.Naming;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;

/** The facts that the reader has lately found to be over, with nothing in their place. The agent stops being told them, so people should hear. */
final class Retired {
    private static final int DAYS = 7;
    private static final int AT_ONCE = 3;
    private static final int CLAIM = 140;

    private Retired() {}

    /** By topic. An entry of memory gets a proposal instead, and trivia go unmentioned. */
    static Map<String, String> of(ProposalLines lines, Predicate<String> untold) {
        Naming naming = new Naming(lines.ledger(), lines.texts(), lines.settings());
        Map<String, String> told = new LinkedHashMap<>();
        lines.ledger().facts().live().stream()
                .filter(fact -> fact.store().equals(Fact.OWN)
                        && lines.ledger().testimony().about(fact.text()).stream()
                                .anyMatch(one -> !one.mention().confirms()))
                .filter(fact -> untold.test(topicOf(fact)) && lines.visibility().sees(fact) && isNews(fact, lines))
                .limit(AT_ONCE)
                .forEach(fact -> lines.texts()
                        .find(fact.text())
                        .ifPresent(text -> told.put(
                                topicOf(fact),
                                lines.words().say("retired", ChatText.claim(naming.named(fact, text), CLAIM)))));
        return told;
    }

    private static String topicOf(Fact fact) {
        return "retired " + fact.id();
    }

    private static boolean isNews(Fact fact, ProposalLines lines) {
        Beliefs beliefs = lines.beliefs().get();
        Assessment one = beliefs.of(fact);
        return beliefs.importance(fact).weight() > Importance.MINOR
                && !one.inMemory()
                && !one.has(Obstacle.REJECTED)
                && lines.ledger().proposals().changes().stream()
                        .noneMatch(proposal ->
                                proposal.written() && proposal.facts().anyMatch(id -> id == fact.id()))
                && one.denials().stream()
                        .noneMatch(denial -> denial.evidence().now() != null
                                || denial.evidence().forget())
                && Past.of(beliefs, one)
                        .filter(past ->
                                past.changed() && past.since().plusDays(DAYS).isAfter(lines.today()))
                        .isPresent();
    }
}
