package dreamlog.projections.views;

import static java.util.Objects.requireNonNull;

import dreamlog.events.Change;
import dreamlog.events.Decisions.FactRef;
import dreamlog.events.FileEvent.Entry;
import dreamlog.projections.beliefs.Assessment;
import dreamlog.projections.beliefs.Obstacle;
import dreamlog.projections.beliefs.Past;
import dreamlog.projections.beliefs.Support;
import dreamlog.projections.reading.rules.EntryClaim;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One thing that is known: a fact, a claim of memory, or a fact with the claim that states it.
 *
 * @param heard what people have said of it within the viewer's sight, in order of time
 * @param held whether a person has said outright that it holds
 * @param past since when its fact no longer holds, or when its event took place; null for what is of the present
 */
public record Known(
        String text,
        @Nullable Assessment fact,
        @Nullable InMemory entry,
        List<Support.Heard> heard,
        boolean held,
        @Nullable Past past) {

    /** A claim with its entry. */
    public record InMemory(Entry entry, EntryClaim claim) {
        public Change.Place place() {
            return new Change.Place(entry.digest(), claim.span(), null);
        }
    }

    public int days() {
        return new Support(heard).days();
    }

    /** What people have said against it, and have not taken back. */
    public List<Support.Heard> denials() {
        return fact == null ? new Support(heard).standingDenials(Instant.MIN) : fact.denials();
    }

    /** Whether a denial in sight, or a fix, speaks against it. */
    public boolean doubted() {
        return fact == null ? !denials().isEmpty() : fact.has(Obstacle.CONTRADICTED);
    }

    /** The fact's id, or the entry's file. */
    public String name() {
        return fact != null
                ? fact.fact().ref()
                : requireNonNull(entry).claim().target().toUpperCase(Locale.ROOT) + ".md";
    }

    /** Those of the fact and of the entry, by which a person's answers name them. */
    public List<String> fingerprints() {
        return Stream.concat(
                        Stream.ofNullable(fact).map(one -> one.fact().fingerprint()),
                        Stream.ofNullable(entry).map(one -> one.entry().fingerprint()))
                .distinct()
                .toList();
    }

    public @Nullable FactRef reference() {
        return fact == null ? null : fact.fact().reference();
    }

    public boolean isSubjectOf(Change change) {
        return (change.fact() != null
                        && fact != null
                        && change.fact().id() == fact.fact().id())
                || (change.place() != null
                        && entry != null
                        && change.place().claim().overlaps(entry.claim().span()));
    }

    /** Whether it is the claim that begins at this offset of the entry with this digest. */
    public boolean isClaim(String digest, int start) {
        return entry != null
                && entry.entry().digest().equals(digest)
                && entry.claim().span().start() == start;
    }
}
