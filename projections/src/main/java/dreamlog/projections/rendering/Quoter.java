package dreamlog.projections.rendering;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dreamlog.events.Decisions;
import dreamlog.events.Span;
import dreamlog.events.TextId;
import dreamlog.events.Texts;
import dreamlog.projections.text.Excerpts;
import java.util.List;
import java.util.stream.Collectors;

/** Gives the texts that decisions point to, and a plain mark for each that was erased. */
public record Quoter(Texts texts) {
    public static final String WITHHELD = "[withheld]";

    public boolean has(TextId id) {
        return texts.find(id).isPresent();
    }

    public String whole(TextId id) {
        return texts.find(id).orElse(WITHHELD);
    }

    public String first(TextId id, int length) {
        return texts.find(id).map(text -> Excerpts.first(text, length)).orElse(WITHHELD);
    }

    public String piece(Span span) {
        return texts.find(span).map(Excerpts::oneLine).orElse(WITHHELD);
    }

    public String joined(List<Span> pieces) {
        return pieces.stream().allMatch(piece -> has(piece.text()))
                ? pieces.stream().map(this::piece).collect(Collectors.joining(" "))
                : WITHHELD;
    }

    public ArrayNode list(List<Span> spans) {
        ArrayNode list = JsonNodeFactory.instance.arrayNode();
        spans.forEach(span -> list.add(piece(span)));
        return list;
    }

    public ArrayNode evidence(List<Decisions.Evidence> evidence) {
        return Json.array(
                evidence, one -> Json.object().put("day", one.day().toString()).put("text", joined(one.pieces())));
    }
}
