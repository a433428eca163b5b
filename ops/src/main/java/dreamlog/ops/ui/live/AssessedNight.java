package dreamlog.ops.ui.live;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dreamlog.events.Texts;
import dreamlog.projections.deciding.Assessment;
import dreamlog.projections.ledger.Fact;
import dreamlog.projections.reading.MentionReading;
import dreamlog.projections.reading.Page;
import dreamlog.replay.explain.Explanation;
import dreamlog.replay.past.Moment;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Every fact as one night saw it. */
public final class AssessedNight {
    private final Moment moment;
    private final Map<Long, Assessment> byFact = new LinkedHashMap<>();
    private @Nullable MentionReading reading;

    AssessedNight(Moment moment) {
        this.moment = moment;
        moment.assessments().forEach(one -> byFact.put(one.fact().id(), one));
    }

    public Moment moment() {
        return moment;
    }

    /** Empty if the night did not know the fact with the text that it has now. */
    public Optional<Assessment> of(Fact fact) {
        return Optional.ofNullable(byFact.get(fact.id()))
                .filter(one -> one.fact().fingerprint().equals(fact.fingerprint()));
    }

    public Optional<Assessment> withRef(String ref) {
        return byFact.values().stream()
                .filter(one -> one.fact().ref().equals(ref))
                .findAny();
    }

    /** The first call reads all of the night's texts again. */
    public synchronized ArrayNode nearMisses(Fact fact, Texts texts, int threads) {
        if (reading == null) {
            reading = new MentionReading(new Page(moment.input(), texts, threads));
        }
        return Explanation.nearMisses(moment, texts, fact, reading);
    }
}
