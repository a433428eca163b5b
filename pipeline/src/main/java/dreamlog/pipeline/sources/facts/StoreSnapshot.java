package dreamlog.pipeline.sources.facts;

import dreamlog.events.FactEvent.Features;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A whole store, read at one moment. No cursor works on a store, so snapshots are compared.
 *
 * @param identity differs when the file is another one
 * @param skipped ids that are there but could not be taken
 * @param absence what it means when a fact that we knew is not here
 * @param tombstones the digests of each forgotten fact's texts, by its id
 */
record StoreSnapshot(
        String identity,
        long lastId,
        Features features,
        Map<String, StoredFact> facts,
        Set<String> skipped,
        Absence absence,
        String tombstoneKey,
        Map<String, List<String>> tombstones) {

    enum Absence {
        /** Someone removed it, and erasing is the safe choice. */
        REMOVED,
        /** As REMOVED, unless so many are gone that the export was replaced. */
        REMOVED_FROM_EXPORT,
        /** The store is newer than we know, or has rows that we could not tell apart. */
        UNKNOWN
    }
}
