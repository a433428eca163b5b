package dreamlog.events;

import dreamlog.events.Decisions.Evidence;
import dreamlog.events.Decisions.FactRef;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A proposed change to memory, or to what we know.
 *
 * @param key equal for proposals of the same change, so that an answer outlasts the night that asked
 * @param target {@code memory} or {@code user}
 * @param place what is replaced or removed
 * @param content the new claim, in pieces
 * @param voices whose words it rests on; empty for housekeeping
 * @param confidential no group has heard those words, and the home is shared
 * @param automatic whether {@code apply.mode: auto} needs no yes
 */
public record Change(
        int number,
        Kind kind,
        Cause cause,
        String key,
        @Nullable FactRef fact,
        String target,
        @Nullable Place place,
        List<Span> content,
        List<Evidence> evidence,
        int days,
        List<Voice> voices,
        boolean confidential,
        boolean automatic)
        implements Matter {

    public enum Kind {
        ADD,
        REPLACE,
        REMOVE,
        /** Corrects a fact; what that means for memory becomes a proposal of its own. */
        FIX,
        /** Erases a fact; the removal of its entries becomes a proposal of its own. */
        FORGET,
        /** Dismisses what has been read against a fact or a claim. */
        HOLDS,
        /** Sets one message aside for a fact or a claim. */
        MISREAD,
        /** Makes a person's own words known; putting them into memory becomes a proposal of its own. */
        REMEMBER;

        public boolean writesMemory() {
            return this == ADD || this == REPLACE || this == REMOVE;
        }
    }

    public enum Cause {
        PROMOTED,
        CONTRADICTED,
        STALE,
        COPY,
        CLASH,
        ROOM,
        EXPIRED,
        /** We wrote the entry from a private chat, before a second person came. */
        SHARED,
        CORRECTED,
        FORGOTTEN,
        /** A person asked for it to be remembered. */
        REMEMBERED,
        /** The entry that stated a vital fact has left memory, and nobody denied it. */
        DEPARTED,
        /** The day of a planned change has passed. */
        PLANNED;

        /** Whether it is our own question to those who told a fact. */
        public boolean asksOfAFact() {
            return this == DEPARTED || this == PLANNED;
        }

        /** Whether something other than a night's plan led to it, so that no plan withdraws it. */
        public boolean requested() {
            return this == CORRECTED || this == FORGOTTEN || this == REMEMBERED || asksOfAFact();
        }
    }

    /**
     * A claim of a memory entry.
     *
     * @param digest the entry's, which finds it in its file even after its text was erased here
     * @param claim the claim, or some words of it
     * @param beside the claim that it copies or clashes with
     */
    public record Place(String digest, Span claim, @Nullable Span beside) {}

    public Change numbered(int given) {
        return new Change(
                given, kind, cause, key, fact, target, place, content, evidence, days, voices, confidential, automatic);
    }

    /** Of a request: on whose word it is carried out. */
    public Actor asker() {
        return voices.get(0).equals(Voice.TERMINAL) ? Actor.OPERATOR : Actor.of(voices.get(0));
    }
}
