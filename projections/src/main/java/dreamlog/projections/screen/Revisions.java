package dreamlog.projections.screen;

import dreamlog.projections.screen.Cue.Role;
import java.util.List;
import java.util.regex.Pattern;

/** Tells the hash of a commit or of a file from a key of the same shape. Only the words around it can. */
final class Revisions {
    private static final int REACH = 120;
    private static final Pattern HASH = Pattern.compile("\\p{XDigit}{7,40}|\\p{XDigit}{64}");
    private static final Pattern BLANKS = Pattern.compile("[ `#]{1,3}");
    private static final int SECRETIVE =
            Role.PASSWORD.bit() | Role.KEY.bit() | Role.TOKEN.bit() | Role.SEED.bit() | Role.GUARDED.bit();

    private Revisions() {}

    /** Beside a word for a credential, only "commit" directly before it will do, and not "never commit". */
    static boolean at(String lower, int start, int end) {
        if (!HASH.matcher(lower).region(start, end).matches()) {
            return false;
        }
        int from = Math.max(0, start - REACH);
        String around = lower.substring(from, Math.min(lower.length(), end + REACH));
        List<Cue> cues = Cues.in(around);
        boolean secretive = cues.stream().anyMatch(cue -> (cue.roles() & SECRETIVE) != 0);
        return cues.stream()
                .filter(cue -> cue.is(Role.REVISION))
                .anyMatch(cue -> !secretive || (introduces(cue, around, start - from) && !refused(cue, cues)));
    }

    private static boolean introduces(Cue cue, String text, int hash) {
        return cue.is(Role.COMMIT)
                && cue.end() <= hash
                && (cue.end() == hash
                        || BLANKS.matcher(text).region(cue.end(), hash).matches());
    }

    private static boolean refused(Cue commit, List<Cue> cues) {
        return cues.stream().anyMatch(cue -> cue.is(Role.REFUSAL) && cue.end() + 1 == commit.start());
    }
}
