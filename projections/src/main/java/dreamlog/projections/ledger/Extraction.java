package dreamlog.projections.ledger;

import dreamlog.events.Event;
import dreamlog.events.SessionEvent.Cursor;
import dreamlog.events.SessionEvent.ExtractionAcknowledged;
import dreamlog.events.SessionEvent.ExtractionOffered;
import dreamlog.projections.fold.Stored;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How far the agent has been handed messages to extract facts from. The cursor moves only on an acknowledgement. */
@Stored
public final class Extraction {
    /** Enough for every hand-over whose messages can still be in a window. */
    private static final int OFFERS_KEPT = 120;

    private @Nullable Cursor cursor;
    private final List<ExtractionOffered> unanswered = new ArrayList<>();
    private final List<ExtractionOffered> offers = new ArrayList<>();

    void apply(Event event) {
        if (event instanceof ExtractionOffered offered) {
            cursor = offered.from();
            unanswered.add(offered);
            offers.add(offered);
            if (offers.size() > OFFERS_KEPT) {
                offers.remove(0);
            }
        } else if (event instanceof ExtractionAcknowledged acknowledged) {
            cursor = acknowledged.to();
            unanswered.clear();
        }
    }

    public Optional<Cursor> cursor() {
        return Optional.ofNullable(cursor);
    }

    public List<ExtractionOffered> unanswered() {
        return List.copyOf(unanswered);
    }

    public List<ExtractionOffered> offers() {
        return List.copyOf(offers);
    }
}
