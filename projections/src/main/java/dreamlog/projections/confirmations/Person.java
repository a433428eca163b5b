package dreamlog.projections.confirmations;

import java.util.List;

/** One entry of the {@code people} setting. */
public record Person(String name, List<String> ids, List<String> nicknames) {}
