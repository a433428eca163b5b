package dreamlog.projections.reading.model;

import dreamlog.events.Span;
import dreamlog.events.TextId;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.reading.rules.EntryClaim;
import dreamlog.projections.text.Claims;
import org.jspecify.annotations.Nullable;

/**
 * What messages are held against: a fact, or a claim of memory.
 *
 * @param fact null for a claim
 * @param claim null for a fact
 * @param inUserProfile whether USER.md says it, so that "the user" is the owner
 */
public record Subject(
        TextId id,
        String text,
        @Nullable Fact fact,
        @Nullable EntryClaim claim,
        boolean inUserProfile) {
    static Subject of(Fact fact, String text) {
        return new Subject(fact.text(), text, fact, null, false);
    }

    @Nullable
    Span part() {
        return claim == null ? null : claim.part();
    }

    String under() {
        return claim == null ? "" : claim.under();
    }

    /** With its headings. */
    String alone() {
        return under().isEmpty() ? text : under() + ": " + text;
    }

    /** Whether it is an entry that says several things, or needs its headings. Its new text is then no fact of its own. */
    boolean dense() {
        return claim != null && (Claims.of(text).size() > 1 || !text.startsWith(under().replaceFirst(".* > ", "")));
    }

    int tokens() {
        return 6 + ModelRequest.tokensOf(alone());
    }

    /** A fact's whole history is slow to hash. */
    @Override
    public int hashCode() {
        return text.hashCode();
    }
}
