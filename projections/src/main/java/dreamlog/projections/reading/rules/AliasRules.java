package dreamlog.projections.reading.rules;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.projections.settings.Settings;
import dreamlog.projections.text.Fingerprints;
import java.util.List;
import java.util.regex.Pattern;

/** The {@code alias_rules} setting: a person's own word that a kind of fact is already in memory. */
final class AliasRules {
    private final List<JsonNode> factSides;

    /** Keeps the rules whose memory side holds. */
    AliasRules(JsonNode rules, String allMemory) {
        String memory = Fingerprints.normalised(allMemory);
        factSides = rules.valueStream()
                .filter(rule -> hits(rule.path("memory"), memory))
                .map(rule -> rule.path("fact"))
                .toList();
    }

    boolean cover(String fact) {
        return !factSides.isEmpty()
                && factSides.stream().anyMatch(groups -> hits(groups, Fingerprints.normalised(fact)));
    }

    /** Every group needs one hit. */
    private static boolean hits(JsonNode groups, String text) {
        return !groups.isEmpty()
                && groups.valueStream()
                        .map(group -> group.isArray() ? Settings.strings(group) : List.of(group.asText()))
                        .allMatch(terms -> terms.stream().anyMatch(term -> holds(text, Fingerprints.normalised(term))));
    }

    private static boolean holds(String text, String term) {
        if (term.matches("#\\d+")) {
            return Pattern.compile("(?<!\\d)" + term.substring(1) + "(?!\\d)")
                    .matcher(text)
                    .find();
        }
        return !term.isEmpty() && text.contains(term);
    }
}
