package dreamlog.projections.telling;

import dreamlog.events.Importance;
import java.time.LocalDate;
import java.util.List;

/**
 * One thing that a chat's agent may be told.
 *
 * @param fact our id of the fact; of an outdated entry, its proposal's number made negative
 * @param heading whose it is, or whose word
 * @param claim the fact, without its subject where the heading names that
 * @param when its date, in words
 * @param quote the person's own words; empty if there are none
 * @param inferred whether those words hold none of the fact's, so that it is told only beside them
 * @param day the day of an event, or the first on which a fact was said
 * @param rows Hermes's ids of the messages that it rests on
 */
public record Line(
        long fact,
        String heading,
        String claim,
        State state,
        String when,
        String quote,
        boolean inferred,
        Importance importance,
        LocalDate day,
        int days,
        List<Long> rows) {
    public static final String NOTE = " · ";

    public enum State {
        HOLDS,
        /** An event that is still to come. */
        COMING,
        /** Somebody has denied it, without that settling the matter. */
        DISPUTED,
        /** An entry that people have contradicted, and whose change still waits. */
        OUTDATED,
        /** Its time is over, or the agent only inferred it. Only recall tells it. */
        ASIDE,
        /** People have said that it is no longer so. */
        FORMER,
        /** A memory file says it, so it is not told. */
        IN_MEMORY
    }

    /** A home with many chats looks each line up once for each. */
    @Override
    public int hashCode() {
        return Long.hashCode(fact);
    }

    /** As the brief has it. */
    public String inBrief() {
        return "- " + claim + (state == State.HOLDS ? "" : NOTE + when)
                + (inferred ? NOTE + "from “" + quote + "”" : "");
    }
}
