package dreamlog.pipeline.home;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dreamlog.projections.rendering.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sets one value in JSON that a person wrote, and leaves their comments and layout as they are. */
final class JsonEdit {
    /** All that can stand between two values, apart from blanks. */
    private static final Pattern COMMENT_OR_COMMA = Pattern.compile("(?s)/\\*.*?\\*/|(?://|#)[^\\r\\n]*|,");

    private final String text;

    /** A value and where it stands. A member's key is in the form that the settings' parser compares. */
    private record Node(String key, JsonToken token, String scalar, int start, int end, List<Node> children) {}

    private JsonEdit(String text) {
        this.text = text;
    }

    /** The text must hold one object. The key is dotted; the text may give it nested or with its dots. */
    static String set(String text, String key, JsonNode value) {
        try (JsonParser parser = TextFiles.LENIENT.createParser(text.toCharArray())) {
            parser.nextToken();
            String edited = new JsonEdit(text).set(node(parser, ""), key, value);
            // Each edit moves what follows it, so a list takes one pass for each item that changes.
            return edited.equals(text) ? text : set(edited, key, value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Node node(JsonParser parser, String key) throws IOException {
        JsonToken token = parser.currentToken();
        int start = (int) parser.currentTokenLocation().getCharOffset();
        String scalar = parser.getText();
        List<Node> children = new ArrayList<>();
        while (token.isStructStart() && !parser.nextToken().isStructEnd()) {
            String name = "";
            if (parser.currentToken() == JsonToken.FIELD_NAME) {
                name = parser.currentName().strip().toLowerCase(Locale.ROOT);
                parser.nextToken();
            }
            children.add(node(parser, name));
        }
        return new Node(
                key, token, scalar, start, (int) parser.currentLocation().getCharOffset(), children);
    }

    private String set(Node object, String key, JsonNode value) {
        // Of two spellings of a key, the later one counts.
        Optional<Node> found = object.children().stream()
                .filter(member -> gives(member, key))
                .reduce((earlier, later) -> later)
                .or(() -> object.children().stream()
                        .filter(member -> key.startsWith(member.key() + "."))
                        .findFirst());
        if (found.isEmpty()) {
            String[] parts = key.split("\\.", 2);
            return append(
                    object,
                    Json.line(TextNode.valueOf(parts[0])) + ": "
                            + Json.line(parts.length == 1 ? value : nested(parts[1], value)));
        }
        Node member = found.get();
        if (member.key().equals(key)) {
            return replace(member, value);
        }
        String rest = key.substring(member.key().length() + 1);
        return member.token() == JsonToken.START_OBJECT
                ? set(member, rest, value)
                : replace(member, nested(rest, value));
    }

    private static boolean gives(Node member, String key) {
        return member.key().equals(key)
                || (key.startsWith(member.key() + ".")
                        && member.children().stream()
                                .anyMatch(child ->
                                        gives(child, key.substring(member.key().length() + 1))));
    }

    private static JsonNode nested(String key, JsonNode value) {
        String[] parts = key.split("\\.", 2);
        return Json.object().set(parts[0], parts.length == 1 ? value : nested(parts[1], value));
    }

    /** A list of ids is changed item by item, since each may have a comment that says whose it is. */
    private String replace(Node old, JsonNode value) {
        if (old.token() != JsonToken.START_ARRAY
                || !value.isArray()
                || !value.valueStream().allMatch(JsonNode::isValueNode)) {
            return text.substring(0, old.start()) + Json.line(value) + text.substring(old.end());
        }
        List<String> wanted = value.valueStream().map(JsonNode::asText).toList();
        Optional<String> step = old.children().stream()
                .filter(item -> !wanted.contains(item.scalar().strip()))
                .findFirst()
                .map(item -> remove(old, item))
                .or(() -> value.valueStream()
                        .filter(item -> old.children().stream()
                                .noneMatch(given -> given.scalar().strip().equals(item.asText())))
                        .findFirst()
                        .map(item -> append(old, Json.line(item))));
        return step.orElse(text);
    }

    private String remove(Node list, Node item) {
        int index = list.children().indexOf(item);
        int next = index + 1 < list.children().size()
                ? list.children().get(index + 1).start()
                : list.end();
        StringBuilder edited = new StringBuilder(text);
        int after = comma(item.end(), next);
        if (after >= 0) {
            edited.deleteCharAt(after);
        }
        edited.delete(item.start(), item.end());
        if (after < 0 && index > 0) {
            edited.deleteCharAt(comma(list.children().get(index - 1).end(), item.start()));
        }
        return edited.toString();
    }

    private String append(Node parent, String item) {
        int close = parent.end() - 1;
        int at = text.substring(0, close).stripTrailing().length();
        String lineEnd = text.contains("\r\n") ? "\r\n" : "\n";
        boolean tall = text.substring(parent.start(), parent.end()).lines().count() > 1;
        String gap = tall ? lineEnd + indentAt(close) + "  " : parent.children().isEmpty() ? "" : " ";
        StringBuilder edited = new StringBuilder(text).insert(at, gap + item);
        if (!parent.children().isEmpty()) {
            int last = parent.children().get(parent.children().size() - 1).end();
            edited.insert(last, comma(last, close) < 0 ? "," : "");
        }
        return edited.toString();
    }

    private String indentAt(int position) {
        String line = text.substring(text.lastIndexOf('\n', position) + 1, position);
        return line.isBlank() ? line : "";
    }

    private int comma(int from, int to) {
        Matcher found = COMMENT_OR_COMMA.matcher(text).region(from, to);
        while (found.find()) {
            if (found.group().equals(",")) {
                return found.start();
            }
        }
        return -1;
    }
}
