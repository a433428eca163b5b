package dreamlog.projections.reading.rules;

import dreamlog.events.Span;
import dreamlog.events.TextId;
import dreamlog.projections.text.Claims;
import dreamlog.projections.text.Items;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One claim of MEMORY.md or USER.md.
 *
 * @param whole whether it is all that its entry says
 * @param under of an item, the headings that it stands under
 */
public record EntryClaim(String target, Span span, String text, boolean whole, String under) {
    /** What is read and changed as a whole: the entry, or each item of a Markdown file. */
    public static List<EntryClaim> itemsIn(String target, TextId id, String entry) {
        return Items.of(entry).stream()
                .map(item -> new EntryClaim(
                        target,
                        new Span(id, item.start(), item.end()),
                        item.of(entry),
                        item.end() - item.start() == entry.length(),
                        item.under()))
                .toList();
    }

    public static List<EntryClaim> in(String target, TextId id, String entry) {
        List<Claims.Claim> claims = Claims.of(entry);
        return claims.stream()
                .map(claim -> new EntryClaim(
                        target,
                        new Span(id, claim.start(), claim.end()),
                        claim.of(entry),
                        claim.end() - claim.start() == entry.length(),
                        ""))
                .toList();
    }

    /** As a {@link Finding.Mention} names it. */
    public @Nullable Span part() {
        return whole ? null : span;
    }
}
