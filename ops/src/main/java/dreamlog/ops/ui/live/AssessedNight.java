package dreamlog.ops.ui.live;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dreamlog.events.TextId;
import dreamlog.events.Texts;
import dreamlog.projections.deciding.Assessment;
import dreamlog.projections.deciding.Beliefs;
import dreamlog.projections.deciding.Findings;
import dreamlog.projections.deciding.Support;
import dreamlog.projections.ledger.Fact;
import dreamlog.projections.reading.MentionReading;
import dreamlog.projections.reading.UnsealedInput;
import dreamlog.replay.explain.Explanation;
import dreamlog.replay.past.Moment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Every fact and memory entry as one night saw it. */
public final class AssessedNight {
    private final Moment moment;
    private final Map<Long, Assessment> byFact = new LinkedHashMap<>();
    private final Map<String, Support> byEntry;
    private final Map<String, List<Assessment>> statedIn = new HashMap<>();
    private @Nullable MentionReading reading;

    AssessedNight(Moment moment) {
        this.moment = moment;
        Beliefs beliefs = moment.beliefs();
        beliefs.all().forEach(one -> byFact.put(one.fact().id(), one));
        Findings findings = new Findings(moment.found());
        byEntry = new HashMap<>();
        moment.input()
                .memory()
                .forEach(file -> file.entries().stream()
                        .filter(entry -> entry.text() != null)
                        .forEach(entry -> byEntry.put(entry.digest(), beliefs.of(entry))));
        Map<TextId, String> digests = new HashMap<>();
        moment.input()
                .memory()
                .forEach(file -> file.entries().stream()
                        .filter(entry -> entry.text() != null)
                        .forEach(entry -> digests.put(entry.text(), entry.digest())));
        byFact.values()
                .forEach(one -> findings.stated(one.fact().text())
                        .map(claim -> digests.get(claim.text()))
                        .ifPresent(digest -> statedIn.computeIfAbsent(digest, key -> new ArrayList<>())
                                .add(one)));
    }

    public Moment moment() {
        return moment;
    }

    /** Empty if the night did not know the fact with the text that it has now. */
    public Optional<Assessment> of(Fact fact) {
        return Optional.ofNullable(byFact.get(fact.id()))
                .filter(one -> one.fact().fingerprint().equals(fact.fingerprint()));
    }

    public boolean knowsEntry(String digest) {
        return byEntry.containsKey(digest);
    }

    /** What was said of the entry with this digest. */
    public List<Support.Heard> heardOf(String entry) {
        return byEntry.containsKey(entry) ? byEntry.get(entry).heard() : List.of();
    }

    /** The facts that the entry with this digest states. */
    public List<Assessment> statedIn(String entry) {
        return statedIn.getOrDefault(entry, List.of());
    }

    public Optional<Assessment> withRef(String ref) {
        return byFact.values().stream()
                .filter(one -> one.fact().ref().equals(ref))
                .findAny();
    }

    /** The first call reads all of the night's texts again. */
    public synchronized ArrayNode nearMisses(Fact fact, Texts texts, int threads) {
        if (reading == null) {
            reading = new MentionReading(new UnsealedInput(moment.input(), texts, threads));
        }
        return Explanation.nearMisses(moment, texts, fact, reading);
    }
}
