package dreamlog.projections.facts;

import static java.util.Objects.requireNonNull;

import dreamlog.events.Decisions.FactRef;
import dreamlog.events.FactEvent.Counters;
import dreamlog.events.FactEvent.FactConfirmed;
import dreamlog.events.FactEvent.FactCountersChanged;
import dreamlog.events.FactEvent.FactMerged;
import dreamlog.events.FactEvent.FactVersionRecorded;
import dreamlog.events.FactEvent.PastVersion;
import dreamlog.events.TextId;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A fact of a store, with its history.
 *
 * <pre>
 * (new)  --FactVersionRecorded-->  LIVE
 * LIVE   --FactVersionRecorded-->  LIVE, with a new text; confirmations restart
 * LIVE   --FactEnded-->            ENDED
 * LIVE   --FactMerged-->           MERGED
 * any    --Purged-->               FORGOTTEN
 * any    --FactVersionRecorded-->  LIVE; FORGOTTEN instead if the version has no text
 * </pre>
 *
 * @param changedAt when we saw the text or the status change last
 */
public record Fact(
        FactVersionRecorded version,
        Counters counters,
        Status status,
        Instant changedAt,
        @Nullable FactMerged merge,
        List<PastVersion> past,
        List<FactConfirmed> confirmations,
        List<TrustPoint> earlierTrust) {

    /** The store of the facts that we learned or were told. No other store can have its name. */
    public static final String OWN = "(own)";

    /** What the reader learned in shadow. It takes part in nothing until the reader is on. */
    public static final String OWN_IN_SHADOW = "(shadow)";

    /** The category of a fact about the person who told it. */
    public static final String PERSONAL = "user_pref";

    /** How the origin of another assistant's memory begins, which the owner has taken over. */
    public static final String IMPORTED = "imported:";

    /** Stands for the assistant where a list of memories does not say who wrote it. */
    public static final String LIST = "list";

    public enum Status {
        LIVE,
        ENDED,
        MERGED,
        FORGOTTEN
    }

    /** The trust that the fact had until this time. */
    public record TrustPoint(Instant until, double trust) {}

    static Fact first(FactVersionRecorded version) {
        return new Fact(
                version,
                version.counters(),
                statusOf(version),
                version.at(),
                null,
                version.earlier(),
                List.of(),
                List.of());
    }

    private static Status statusOf(FactVersionRecorded version) {
        return version.text() == null ? Status.FORGOTTEN : Status.LIVE;
    }

    Fact with(FactVersionRecorded next) {
        boolean sameText = next.fingerprint().equals(fingerprint());
        List<PastVersion> all = new ArrayList<>(past);
        if (!sameText) {
            all.add(new PastVersion(version.text(), fingerprint(), version.storedAt()));
        }
        all.addAll(next.earlier());
        return new Fact(
                next,
                next.counters(),
                statusOf(next),
                next.at(),
                null,
                all,
                sameText ? confirmations : List.of(),
                trustBefore(next.counters(), next.at()));
    }

    Fact with(FactCountersChanged changed) {
        return new Fact(
                version,
                changed.counters(),
                status,
                changedAt,
                merge,
                past,
                confirmations,
                trustBefore(changed.counters(), changed.at()));
    }

    Fact with(FactConfirmed confirmed) {
        List<FactConfirmed> all = new ArrayList<>(confirmations);
        all.add(confirmed);
        return new Fact(version, counters, status, changedAt, merge, past, all, earlierTrust);
    }

    Fact closed(Status as, Instant at, @Nullable FactMerged into) {
        return new Fact(
                version,
                counters,
                status == Status.FORGOTTEN ? status : as,
                at,
                into,
                past,
                confirmations,
                earlierTrust);
    }

    private List<TrustPoint> trustBefore(Counters next, Instant at) {
        if (next.trust() == counters.trust()) {
            return earlierTrust;
        }
        List<TrustPoint> all = new ArrayList<>(earlierTrust);
        all.add(new TrustPoint(at, counters.trust()));
        return all;
    }

    public long id() {
        return version.fact();
    }

    public String store() {
        return version.store();
    }

    public boolean own() {
        return store().equals(OWN) || store().equals(OWN_IN_SHADOW);
    }

    /** Whose memory it was, if it came from another assistant's. */
    public Optional<String> importedFrom() {
        return Optional.ofNullable(counters.origin())
                .filter(origin -> own() && origin.startsWith(IMPORTED))
                .map(origin -> origin.substring(IMPORTED.length()));
    }

    public String fingerprint() {
        return version.fingerprint();
    }

    /** The id that people see and type. */
    public String ref() {
        return store().isEmpty() || own() ? version.hermesId() : store() + "#" + version.hermesId();
    }

    /** Names the row beyond doubt, even after its store was replaced. */
    public String lastingRef() {
        return ref() + "@" + version.generation();
    }

    /** Only for a fact that is not forgotten. */
    public TextId text() {
        return requireNonNull(version.text());
    }

    public FactRef reference() {
        return new FactRef(id(), ref(), text(), fingerprint());
    }

    /** When the store got the present text. */
    public Instant storedAt() {
        return version.storedAt() == null ? Instant.EPOCH : version.storedAt();
    }

    /** The store calls an inferred fact confirmed even when only our own job said so; we ask for a person. */
    public @Nullable String origin() {
        String stored = counters.origin();
        boolean open = stored == null || stored.equals("inferred");
        return open && !confirmations.isEmpty() && lastConfirmed(true).isPresent() ? "confirmed" : stored;
    }

    public Optional<Instant> lastConfirmed(boolean byPersonOnly) {
        return confirmations.stream()
                .filter(confirmed -> confirmed.byPerson() || !byPersonOnly)
                .map(FactConfirmed::at)
                .max(Comparator.naturalOrder());
    }

    /** The texts of all its versions, whether or not they still have keys. */
    public List<TextId> allTexts() {
        return Stream.concat(past.stream().map(PastVersion::text), Stream.of(version.text()))
                .filter(Objects::nonNull)
                .toList();
    }
}
