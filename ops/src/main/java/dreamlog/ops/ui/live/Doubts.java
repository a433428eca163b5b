package dreamlog.ops.ui.live;

import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.audience.Sight;
import dreamlog.projections.deciding.Assessment;
import dreamlog.projections.deciding.Beliefs;
import dreamlog.projections.deciding.Obstacle;
import dreamlog.projections.knowledge.Knowledge;
import dreamlog.projections.knowledge.Known;
import dreamlog.projections.ledger.Fact;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The facts and claims of memory that stand contradicted now, as the chat sees them: an answer counts at once. */
public record Doubts(long revision, List<Known> all, Set<Long> facts) {
    static Doubts read(long revision, Context context) {
        try (Journal journal = Journal.rehearse(context)) {
            Beliefs beliefs = Beliefs.of(journal.ledger(), context.settings(), context.now());
            // No other fact's text is needed, and a large home has many.
            List<Assessment> relevant = beliefs.all().stream()
                    .filter(one -> one.has(Obstacle.CONTRADICTED)
                            || beliefs.findings().stated(one.fact().text()).isPresent())
                    .toList();
            Knowledge knowledge = new Knowledge(
                    journal.ledger(),
                    beliefs,
                    journal.texts(),
                    Sight.ofEverything(journal.ledger()),
                    relevant.stream().map(Assessment::fact).collect(Collectors.toSet())::contains);
            return new Doubts(
                    revision,
                    knowledge.all().stream().filter(Known::doubted).toList(),
                    relevant.stream()
                            .filter(one -> one.has(Obstacle.CONTRADICTED))
                            .map(one -> one.fact().id())
                            .collect(Collectors.toSet()));
        }
    }

    public boolean about(Fact fact) {
        return facts.contains(fact.id());
    }
}
