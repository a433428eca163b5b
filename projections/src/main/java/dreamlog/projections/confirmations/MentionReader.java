package dreamlog.projections.confirmations;

import dreamlog.projections.language.Analyzer;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** Reads messages against claims. The result depends on the arguments alone, never on the threads. */
public final class MentionReader {
    private final Analyzer analyzer;
    private final List<Person> people;
    private final List<Claim> claims;

    public MentionReader(Analyzer analyzer, List<Person> people, List<Claim> claims) {
        this.analyzer = analyzer;
        this.people = List.copyOf(people);
        this.claims = List.copyOf(claims);
    }

    /** The claims paired with these utterances, which are in order of time. */
    public Pairs with(List<Utterance> utterances, int threads) {
        Set<String> speakers = new TreeSet<>();
        utterances.stream().map(Utterance::speakerName).filter(Objects::nonNull).forEach(speakers::add);
        return new Pairs(Household.of(analyzer, people, claims, speakers, threads), utterances, threads);
    }
}
