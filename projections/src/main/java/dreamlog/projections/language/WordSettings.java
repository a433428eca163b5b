package dreamlog.projections.language;

import java.util.List;

/**
 * What a home's settings say about words.
 *
 * @param cacheMegabytes a budget for caches; it may change the speed, never a result
 */
public record WordSettings(
        List<String> agentNames,
        List<String> extraStopwords,
        int minLatinLength,
        int minOtherLength,
        int cacheMegabytes) {
    public static final WordSettings DEFAULT = new WordSettings(List.of(), List.of(), 4, 5, 256);
}
