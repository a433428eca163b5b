package dreamlog.replay.eval;

import dreamlog.projections.confirmations.Bearing;
import dreamlog.projections.confirmations.Pairs;
import dreamlog.projections.confirmations.Utterance;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.WordSettings;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads each row's message against its fact, in a store that holds all the facts of its group. */
final class PairReadings {
    private PairReadings() {}

    /** The bearing of each row that has one, by row number. */
    static Map<Integer, Bearing> of(List<Row> rows) {
        Analyzer analyzer = new Analyzer(WordSettings.DEFAULT);
        Map<Integer, Bearing> bearings = new HashMap<>();
        groups(rows).forEach(group -> read(group, analyzer, bearings));
        return bearings;
    }

    static Collection<List<Row>> groups(List<Row> rows) {
        Map<String, List<Row>> groups = new LinkedHashMap<>();
        for (Row row : rows) {
            String group = row.optional("group");
            groups.computeIfAbsent(group == null ? "row " + row.number() : "group " + group, key -> new ArrayList<>())
                    .add(row);
        }
        return groups.values();
    }

    private static void read(List<Row> group, Analyzer analyzer, Map<Integer, Bearing> bearings) {
        LabelledChat chat = LabelledChat.ofGroup(group);
        List<String> facts = chat.facts();
        Pairs pairs = chat.pairs(analyzer);
        for (int claim = 0; claim < facts.size(); claim++) {
            for (Bearing bearing : pairs.explain(claim)) {
                Row row = group.get(bearing.utterance());
                if (row.text("fact").equals(facts.get(claim))) {
                    bearings.put(row.number(), bearing);
                }
            }
        }
    }

    /** Each row is a chat of its own, so that no row is read as the answer to the one before. */
    static Utterance utterance(Row row) {
        return new Utterance(
                row.text("message"),
                row.optional("quote"),
                false,
                null,
                row.optional("sender"),
                null,
                "row " + row.number(),
                true,
                false,
                Instant.EPOCH);
    }
}
