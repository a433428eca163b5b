package dreamlog.pipeline.imports;

import dreamlog.pipeline.imports.ImportHistory.Logged;
import dreamlog.pipeline.reader.ImportReading;
import dreamlog.pipeline.sources.exports.Survey;
import dreamlog.pipeline.sources.exports.Survey.Sighting;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * An export beside the log.
 *
 * @param fresh its messages that the log lacks
 * @param unread those that an earlier run copied and did not get to read
 * @param imports the imports that hold any of its messages
 * @param editedAway those in the log that it shows to have been replaced since
 */
record Overlap(
        List<Sighting> fresh, List<ImportReading.Line> unread, int known, Set<Long> imports, List<Long> editedAway) {
    static Overlap of(Survey survey, ImportHistory history, Marks marks) {
        if (history.messages().isEmpty()) {
            return new Overlap(survey.messages(), List.of(), 0, Set.of(), List.of());
        }
        List<Logged> byId = history.messages().stream()
                .sorted(Comparator.comparingLong(Logged::byId))
                .toList();
        List<Logged> byLikeness = history.messages().stream()
                .sorted(Comparator.comparingLong(Logged::byLikeness))
                .toList();
        List<Sighting> fresh = new ArrayList<>();
        List<ImportReading.Line> unread = new ArrayList<>();
        Set<Long> imports = new TreeSet<>();
        for (Sighting one : survey.messages()) {
            Logged logged = find(byId, Logged::byId, marks.keyed(one.id()))
                    .or(() -> find(byLikeness, Logged::byLikeness, marks.keyed(one.likeness())))
                    .orElse(null);
            if (logged == null) {
                fresh.add(one);
                continue;
            }
            imports.add(logged.started());
            if (history.unread(logged)) {
                unread.add(new ImportReading.Line(logged.id(), logged.millis(), one.tokens(), one.asked()));
            }
        }
        List<Long> editedAway = survey.editedAway().stream()
                .flatMap(id -> find(byId, Logged::byId, marks.keyed(id)).stream())
                .filter(logged -> !history.withdrawn(logged))
                .map(Logged::id)
                .sorted()
                .toList();
        return new Overlap(fresh, unread, survey.messages().size() - fresh.size() - unread.size(), imports, editedAway);
    }

    /** Sorted lists, since maps of so many would not fit a small heap. */
    private static Optional<Logged> find(List<Logged> sorted, ToLongFunction<Logged> key, long wanted) {
        int at = Collections.binarySearch(sorted, new Logged(0, 0, 0, wanted, wanted), Comparator.comparingLong(key));
        return at < 0 ? Optional.empty() : Optional.of(sorted.get(at));
    }

    /** All that is left to read. */
    List<ImportReading.Line> toRead() {
        return Stream.concat(
                        unread.stream(),
                        fresh.stream().map(one -> new ImportReading.Line(0, one.millis(), one.tokens(), one.asked())))
                .toList();
    }
}
