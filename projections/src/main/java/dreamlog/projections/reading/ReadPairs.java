package dreamlog.projections.reading;

import dreamlog.events.Finding;
import java.util.Arrays;
import java.util.Set;

/**
 * What one reading found, and which claims and messages it had. A pair of two that the next reading has in the same
 * state need not be read again. Each is known by a print, made of ids and numbers and a digest of the home's names.
 */
public final class ReadPairs {
    public static final ReadPairs NONE = new ReadPairs(Set.of(), new long[0]);

    private final Set<Finding> findings;
    private final long[] prints;

    public ReadPairs(Set<Finding> findings, long[] prints) {
        this.findings = findings;
        this.prints = prints.clone();
        Arrays.sort(this.prints);
    }

    public Set<Finding> findings() {
        return findings;
    }

    public long[] prints() {
        return prints.clone();
    }

    boolean had(long print) {
        return Arrays.binarySearch(prints, print) >= 0;
    }

    /** Mixes numbers into one, with the finaliser of SplitMix64. */
    public static long print(long... parts) {
        long print = parts.length;
        for (long part : parts) {
            print = (print + 0x9E3779B97F4A7C15L) ^ part;
            print = (print ^ (print >>> 30)) * 0xBF58476D1CE4E5B9L;
            print = (print ^ (print >>> 27)) * 0x94D049BB133111EBL;
            print ^= print >>> 31;
        }
        return print;
    }
}
