package dreamlog.pipeline.sources.facts;

import java.nio.file.Path;
import java.util.Collection;
import java.util.stream.Stream;

/** Somewhere that facts are kept. {@link FactSources#all} lists the kinds. */
public interface FactSource {
    /** Reads it, and tells {@code found} what it holds and which of its stores take part in a night. */
    void catchUp(FactSources found);

    /** The files whose change calls for a catch-up, given the names of the stores that the log has read. */
    Stream<Path> files(Collection<String> knownStores);
}
