package dreamlog.events;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What Reading saw in the texts. Fact versions and memory entries are named by their text ids. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "is")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Finding.Mention.class, name = "mention"),
    @JsonSubTypes.Type(value = Finding.Marked.class, name = "marked"),
    @JsonSubTypes.Type(value = Finding.Near.class, name = "near"),
    @JsonSubTypes.Type(value = Finding.Stated.class, name = "stated"),
    @JsonSubTypes.Type(value = Finding.Revealed.class, name = "revealed"),
    @JsonSubTypes.Type(value = Finding.Sized.class, name = "sized"),
    @JsonSubTypes.Type(value = Finding.Overlapping.class, name = "overlapping"),
    @JsonSubTypes.Type(value = Finding.Clashing.class, name = "clashing"),
    @JsonSubTypes.Type(value = Finding.Alike.class, name = "alike"),
    @JsonSubTypes.Type(value = Finding.Rejected.class, name = "rejected"),
    @JsonSubTypes.Type(value = Finding.Vanished.class, name = "vanished"),
    @JsonSubTypes.Type(value = Finding.Recurring.class, name = "recurring"),
    @JsonSubTypes.Type(value = Finding.Overall.class, name = "overall")
})
public sealed interface Finding {

    /**
     * A message confirms or contradicts a fact or an entry.
     *
     * @param evidence the clause that matched, in pieces that leave out links; empty if the message is unsafe
     * @param claim which claim of an entry it bears on; null for a fact, and for an entry of one claim
     * @param oldValue the words of the subject that the new value replaces, where that is beyond doubt
     */
    record Mention(
            TextId subject,
            long message,
            boolean confirms,
            String reason,
            List<Span> evidence,
            List<Span> words,
            @Nullable Span newValue,
            @Nullable Span claim,
            @Nullable Span oldValue)
            implements Finding {}

    enum Trait {
        SECRET,
        INJECTION,
        DATED_EVENT,
        TEMPORARY_STATE,
        ONE_OFF_REQUEST,
        ABOUT_A_PERSON,
        IN_MEMORY,
        /** In memory by an alias rule, which also suppresses conflicts. */
        ALIASED,
        STAGED,
        PINNED,
        /** An entry whose edit or removal awaits approval. */
        QUEUED,
        /** An entry, with the piece of it that is found in no other. */
        ANCHORED,
        /** A fact, with those of its search keywords that are safe to show. */
        KEYWORDS,
        PROBE_MISSING,
        /** Health, money, sex, politics, religion, a secret or a surprise. */
        SENSITIVE,
        LINK_OR_COMMAND,
        /** A fact that tells the agent what to do. */
        DIRECTIVE,
        /** A fact that Hermes would cut into two entries. */
        UNWRITABLE,
        /** An entry that gives somebody's name, which nobody needs to repeat. */
        NAME,
        /** An entry that holds several items, as a Markdown file does. */
        DOCUMENT,
        /** A fact, with the entry that a reading found to state it, or that entry's new text. */
        LINKED
    }

    /** One text has a trait. */
    record Marked(TextId text, Trait trait, @Nullable LocalDate lastDay, List<Span> spans) implements Finding {
        public static Marked as(TextId text, Trait trait) {
            return new Marked(text, trait, null, List.of());
        }
    }

    /** The entry of MEMORY.md or USER.md that is closest to a fact, and in a Markdown file its item. */
    record Near(
            TextId fact,
            TextId entry,
            double overlap,
            @Nullable Span item) implements Finding {}

    /** The claim of MEMORY.md or USER.md that states a fact. */
    record Stated(TextId fact, Span claim) implements Finding {}

    /** A message states a fact that its chat could not see, so the fact is no secret there. */
    record Revealed(TextId fact, long message) implements Finding {}

    /** The length of a fact that people have mentioned, in code points. */
    record Sized(TextId fact, int chars) implements Finding {}

    /** Two claims of one memory file. Of copies the first says more; of two that clash it stands earlier. */
    record Overlapping(Span first, Span second, boolean clash) implements Finding {}

    /** A fact and an entry, or two facts, cannot both hold; they differ in {@code numbers}, {@code negations} or {@code values}. */
    record Clashing(TextId fact, TextId other, String differIn, List<Span> inFact, List<Span> inOther)
            implements Finding {}

    /** Two facts say the same. The richer side says more: -1 for a, 1 for b, 0 for neither. */
    record Alike(
            TextId a, TextId b, double containment, boolean twins, int richer, List<Span> onlyInA, List<Span> onlyInB)
            implements Finding {}

    /** A fact rewords the rejection with this fingerprint. */
    record Rejected(TextId fact, String rejection) implements Finding {}

    /**
     * An entry of the last snapshot is gone.
     *
     * @param survives whether other entries now say what it said
     * @param successor the fingerprint of the entry that rewrites it
     * @param cutTo the length of an entry that is only its beginning; 0 if there is none
     */
    record Vanished(
            String digest, boolean survives, @Nullable String successor, int cutTo) implements Finding {}

    /** A name or thing that people keep mentioning and no fact holds. */
    record Recurring(Span word, int mentions, Span sample) implements Finding {}

    /** What holds for the facts as a whole, such as the language of most. */
    record Overall(String language, boolean duplicatesOverBudget) implements Finding {}
}
