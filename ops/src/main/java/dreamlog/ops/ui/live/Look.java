package dreamlog.ops.ui.live;

import dreamlog.events.TextId;
import dreamlog.events.Texts;
import dreamlog.pipeline.home.Home;
import dreamlog.projections.rendering.Quoter;
import dreamlog.replay.explain.Explanation;
import dreamlog.replay.past.Past;
import java.util.Optional;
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
}
