package dreamlog.ops.ui.live;

import dreamlog.events.TextId;
import dreamlog.events.Texts;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.Home;
import dreamlog.projections.audience.Viewer;
import dreamlog.projections.deciding.Assessment;
import dreamlog.projections.ledger.Fact;
import dreamlog.projections.rendering.Quoter;
import dreamlog.replay.explain.Explanation;
import dreamlog.replay.past.Past;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that one view is built from. It is valid only while the view is built. */
public record Look(Home home, Snapshot snapshot, Past past, Cache cache, int threads) {
    public Texts texts() {
        return past.texts();
    }

    public Quoter quoter() {
        return new Quoter(texts());
    }

    /** The text, unless it is erased or unsafe to show. */
    public String screened(@Nullable TextId text) {
        return Explanation.screened(quoter(), text);
    }

    public AssessedNight assessed(int night) {
        return cache.night(snapshot.night(night).number(), past);
    }

    public Optional<AssessedNight> lastAssessed() {
        return snapshot.lastNight().map(night -> assessed(night.number()));
    }

    public Doubts doubts(Context context) {
        return cache.doubts(snapshot.revision(), context);
    }

    /** Whether no group has heard of the fact, in a home that was shared by the last night. */
    public boolean confidential(Fact fact) {
        return lastAssessed()
                .filter(night -> Viewer.confidential(
                        night.moment().input().people(), snapshot.standing().voicesOf(fact)))
                .isPresent();
    }

    /** The last night's assessments of the facts that are still live, unchanged and not rejected. */
    public Stream<Assessment> standing() {
        return lastAssessed().stream()
                .flatMap(night -> snapshot.facts().values().stream()
                        .filter(fact -> fact.status() == Fact.Status.LIVE && !snapshot.rejected(fact))
                        .flatMap(fact -> night.of(fact).stream()));
    }
}
