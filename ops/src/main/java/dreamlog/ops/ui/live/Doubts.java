package dreamlog.ops.ui.live;

import dreamlog.pipeline.app.Dreamlog;
import dreamlog.pipeline.home.Context;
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
        return new Dreamlog(context).askTheLog(present -> {
            Beliefs beliefs = present.beliefs();
            // No other fact's text is needed, and a large home has many.
            List<Assessment> relevant = beliefs.all().stream()
                    .filter(one -> one.has(Obstacle.CONTRADICTED)
                            || beliefs.findings().stated(one.fact().text()).isPresent())
                    .toList();
            Knowledge knowledge = new Knowledge(
                    present.ledger(),
                    beliefs,
                    present.texts(),
                    Sight.ofEverything(present.ledger()),
                    relevant.stream().map(Assessment::fact).collect(Collectors.toSet())::contains);
            return new Doubts(
                    revision,
                    knowledge.all().stream().filter(Known::doubted).toList(),
                    relevant.stream()
                            .filter(one -> one.has(Obstacle.CONTRADICTED))
                            .map(one -> one.fact().id())
                            .collect(Collectors.toSet()));
        });
    }

    public boolean about(Fact fact) {
        return facts.contains(fact.id());
    }
}
