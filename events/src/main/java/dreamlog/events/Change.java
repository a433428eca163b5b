package dreamlog.events;

import dreamlog.events.Decisions.Evidence;
import dreamlog.events.Decisions.FactRef;
import java.util.List;
import java.util.stream.Stream;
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
        /** Says the same in fewer entries or characters. */
        REWRITE,
        /** Takes an entry out of its file, and keeps it for the brief and recall. */
        MOVE,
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
            return this == ADD || this == REPLACE || this == REMOVE || this == REWRITE || this == MOVE;
        }
    }

    public enum Cause {
        PROMOTED,
        CONTRADICTED,
        /** Only in old records: silence is no reason to remove anything. */
        STALE,
        COPY,
        CLASH,
        TIDY,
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
     * @param along of a rewrite, what else gives way to the new text: other whole entries, or later items of the same one
     */
    public record Place(
            String digest,
            Span claim,
            @Nullable Span beside,
            @Nullable List<Part> along) {
        public Place(String digest, Span claim, @Nullable Span beside) {
            this(digest, claim, beside, null);
        }

        /** The first stands for them all, and is where the new text goes. */
        public static Place of(List<Part> parts) {
            return new Place(
                    parts.get(0).digest(),
                    parts.get(0).claim(),
                    null,
                    parts.size() == 1 ? null : List.copyOf(parts.subList(1, parts.size())));
        }

        public List<Part> parts() {
            return Stream.concat(
                            Stream.of(new Part(digest, claim)),
                            Stream.ofNullable(along).flatMap(List::stream))
                    .toList();
        }

        public boolean overlaps(Place other) {
            return parts().stream()
                    .anyMatch(one ->
                            other.parts().stream().anyMatch(two -> one.claim().overlaps(two.claim())));
        }
    }

    /** An entry, or a stretch of one. */
    public record Part(String digest, Span claim) {}

    public Change numbered(int given) {
        return new Change(
                given, kind, cause, key, fact, target, place, content, evidence, days, voices, confidential, automatic);
    }

    /** Of a request: on whose word it is carried out. */
    public Actor asker() {
        return voices.get(0).equals(Voice.TERMINAL) ? Actor.OPERATOR : Actor.of(voices.get(0));
    }
}
