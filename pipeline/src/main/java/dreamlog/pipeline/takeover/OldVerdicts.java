package dreamlog.pipeline.takeover;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.JudgeEvent.ImportedVerdict;
import dreamlog.events.JudgeEvent.Opinion;
import dreamlog.events.JudgeEvent.VerdictsImported;
import dreamlog.events.TakeoverEvent.Part;
import dreamlog.events.TakeoverEvent.StateImported;
import dreamlog.pipeline.home.Times;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.ledger.Verdicts;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The verdicts that hermes-dreaming has paid for. They face the same check as a provider's answer. */
record OldVerdicts(Instant now, Journal journal) {
    StateImported verdicts(JsonNode cache, JsonNode forgets) {
        List<ImportedVerdict> verdicts = cache.path("entries")
                .propertyStream()
                .flatMap(entry -> verdict(entry.getKey(), entry.getValue()).stream())
                .filter(verdict -> !forgets.path("swept").has(verdict.ref()))
                .toList();
        if (!verdicts.isEmpty()) {
            journal.add(new VerdictsImported(verdicts));
        }
        return StateImported.of(Part.VERDICTS, now);
    }

    private Optional<ImportedVerdict> verdict(String key, JsonNode old) {
        Map<String, Double> probabilities = old.path("probs")
                .propertyStream()
                .collect(Collectors.toMap(Map.Entry::getKey, one -> number(one.getValue())));
        Opinion opinion = new Opinion(old.path("label").asText(""), number(old.path("confidence")), probabilities);
        return Times.parse(old.path("at").asText(""))
                .filter(at -> opinion.usable() && Verdicts.fresh(at, now))
                .map(at -> new ImportedVerdict(
                        journal.log().digests().of(key),
                        old.path("fact_ref").asText(""),
                        old.path("provider").asText(""),
                        opinion,
                        at));
    }

    private static double number(JsonNode value) {
        return value.isNumber() ? value.asDouble() : Double.NaN;
    }
}
