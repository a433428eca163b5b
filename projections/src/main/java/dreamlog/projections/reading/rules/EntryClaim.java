package dreamlog.projections.reading.rules;

import dreamlog.events.Span;
import dreamlog.events.TextId;
import dreamlog.projections.text.Claims;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One claim of MEMORY.md or USER.md.
 *
 * @param whole whether it is all that its entry says
 */
public record EntryClaim(String target, Span span, String text, boolean whole) {

    public static List<EntryClaim> in(String target, TextId id, String entry) {
        List<Claims.Claim> claims = Claims.of(entry);
        return claims.stream()
                .map(claim -> new EntryClaim(
                        target,
                        new Span(id, claim.start(), claim.end()),
                        claim.of(entry),
                        claim.end() - claim.start() == entry.length()))
                .toList();
    }

    /** As a {@link Finding.Mention} names it. */
    public @Nullable Span part() {
        return whole ? null : span;
    }
}
