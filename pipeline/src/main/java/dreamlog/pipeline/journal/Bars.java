package dreamlog.pipeline.journal;

import dreamlog.projections.forget.Gists;
import dreamlog.projections.ledger.Forgets;
import dreamlog.projections.ledger.Forgets.Bar;
import java.util.Optional;
import java.util.stream.Stream;

/** Keeps forgotten statements out of the log, as they were written and in other words. */
public final class Bars {
    /** Nothing longer is a fact or an entry, so it is compared only as written. */
    private static final int LONGEST = 20_000;

    private final Journal journal;
    private final Gists gists = new Gists();

    Bars(Journal journal) {
        this.journal = journal;
    }

    /** The digest that bars a statement's rewordings. */
    public Optional<String> digestOf(String statement) {
        return gists.of(statement).map(journal.log().digests()::of);
    }

    /**
     * The forget that keeps a text out, unless a person has said it afresh.
     *
     * @param edited whether it may be a barred text with a word put in
     */
    public Optional<Bar> on(String text, boolean edited) {
        Forgets forgets = journal.ledger().forgets();
        Optional<Bar> exact = forgets.bar(journal.fingerprint(text));
        if (exact.isPresent() || text.length() > LONGEST) {
            return exact.filter(bar -> !bar.saidAgain());
        }
        return digestsWithin(text, edited)
                .flatMap(digest -> forgets.bar(digest).filter(bar -> !storedAgain(digest, bar)).stream())
                .findFirst();
    }

    /** Only a person's word lets such a fact in after the forget. */
    private boolean storedAgain(String digest, Bar bar) {
        return journal.ledger().facts().live().stream()
                .filter(fact -> fact.text().seq() > bar.purge())
                .flatMap(fact -> journal.texts().find(fact.text()).stream())
                .anyMatch(text -> digestsWithin(text, false).anyMatch(digest::equals));
    }

    private Stream<String> digestsWithin(String text, boolean edited) {
        return gists.within(text, edited).map(journal.log().digests()::of);
    }
}
