package dreamlog.ops.ui.views;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dreamlog.events.Decisions;
import dreamlog.events.Finding.Mention;
import dreamlog.events.Span;
import dreamlog.events.Texts;
import dreamlog.projections.rendering.Json;
import dreamlog.replay.explain.Quote;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Cuts a text into pieces, {@code [{text, marked}]}, so that the page can mark words without parsing any markup. */
final class Marks {
    /** Scripts without spaces are compared letter by letter. */
    private static final String UNSPACED = "\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsThai}";

    private static final Pattern WORD =
            Pattern.compile("[" + UNSPACED + "]\\p{M}*+|[\\p{L}\\p{N}\\p{M}&&[^" + UNSPACED + "]]++");

    private Marks() {}

    /** A mention's clause with its matching words marked. It has no pieces if the message is erased or unsafe. */
    static ArrayNode matching(Mention mention, Texts texts) {
        if (mention.evidence().isEmpty()) {
            return Json.array();
        }
        StringBuilder clause = new StringBuilder();
        BitSet marked = new BitSet();
        for (Span piece : mention.evidence()) {
            Optional<String> text = texts.find(piece);
            if (text.isEmpty()) {
                return Json.array();
            }
            clause.append(clause.isEmpty() ? Quote.opening(mention.evidence(), texts) : Quote.GAP);
            int shift = clause.length() - piece.start();
            for (Span word : mention.words()) {
                int start = Math.max(word.start(), piece.start());
                int end = Math.min(word.end(), piece.end());
                if (word.text().equals(piece.text()) && start < end) {
                    marked.set(start + shift, end + shift);
                }
            }
            clause.append(text.get());
        }
        return pieces(clause + Quote.closing(mention.evidence(), texts), marked);
    }

    /** Marks each word that the other text lacks, even one that the rules take for a synonym: a person decides that. */
    static ArrayNode differing(String text, String other) {
        Set<String> shared = WORD.matcher(other)
                .results()
                .map(word -> word.group().toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
        BitSet marked = new BitSet();
        WORD.matcher(text)
                .results()
                .filter(word -> !shared.contains(word.group().toLowerCase(Locale.ROOT)))
                .forEach(word -> marked.set(word.start(), word.end()));
        return pieces(text, marked);
    }

    private static ArrayNode pieces(String text, BitSet marked) {
        // Neighbouring words read as one mark.
        for (int space = text.indexOf(' ', 1); space > 0; space = text.indexOf(' ', space + 1)) {
            marked.set(space, marked.get(space - 1) && marked.get(space + 1));
        }
        ArrayNode pieces = Json.array();
        int start = 0;
        while (start < text.length()) {
            int change = marked.get(start) ? marked.nextClearBit(start) : marked.nextSetBit(start);
            int end = change < 0 ? text.length() : change;
            pieces.addObject().put("text", text.substring(start, end)).put("marked", marked.get(start));
            start = end;
        }
        return pieces;
    }

    /** A decision's evidence, as {@code [{day, text}]}. */
    static ArrayNode quotes(List<Decisions.Evidence> evidence, Texts texts) {
        return Json.array(
                evidence,
                one -> Json.object().put("day", one.day().toString()).put("text", Quote.of(one.pieces(), texts)));
    }
}
