package dreamlog.projections.reading.model;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import dreamlog.projections.search.Search;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** One sentence may hold several facts: "drives a Golf, keeps two cats and is allergic to peanuts". */
record Clauses(Analyzer analyzer) {
    /** How many of the claim's clauses the new text, which may be empty, does not repeat. */
    long lost(String claim, String instead) {
        List<String> kept = analyzer.tokens(instead).stream().map(Search::keyOf).toList();
        return of(claim).stream()
                .filter(clause -> 2 * clause.stream().filter(kept::contains).count() < clause.size())
                .count();
    }

    /** The keys of the content words of each. */
    private List<Set<String>> of(String claim) {
        List<Set<String>> clauses = new ArrayList<>();
        for (String part : claim.split(",\\s|[，、]", -1)) {
            clauses.add(new HashSet<>());
            for (Token token : analyzer.tokens(part)) {
                if (token.is(WordClass.AND)) {
                    clauses.add(new HashSet<>());
                } else if (token.isContent()) {
                    clauses.get(clauses.size() - 1).add(Search.keyOf(token));
                }
            }
        }
        return clauses;
    }
}
