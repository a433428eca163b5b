package dreamlog.ops.recall;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.pipeline.home.TextFiles;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The plugin's file, read whole. */
public record PluginFile(JsonNode json) {
    public static PluginFile in(Path home) {
        Path file = home.resolve("cache/dream-recall.json");
        return new PluginFile(TextFiles.read(file, 64 * TextFiles.MIB)
                .map(text -> Settings.json(text).orElseThrow())
                .orElse(Json.object()));
    }

    public List<String> places() {
        return json.propertyStream()
                .map(Map.Entry::getKey)
                .filter(key -> key.startsWith("c "))
                .map(key -> key.substring(2))
                .toList();
    }

    /** All that any message could make the plugin add to a turn there. */
    public List<String> toldIn(String place) {
        JsonNode chat = json.has("c " + place) ? json.path("c " + place) : json.path("c *");
        Stream<String> lines = json.propertyStream()
                .filter(member -> member.getKey().startsWith("t "))
                .flatMap(term -> chat.path("sees")
                        .valueStream()
                        .flatMap(audience ->
                                term.getValue().path(1).path(audience.asText()).valueStream()))
                .map(held -> json.path("l " + held.asInt() / 4))
                .distinct()
                .map(line -> line.path(0).asText().replaceFirst(":$", "") + " "
                        + line.path(1).asText() + "\n" + line.path(3).asText());
        return Stream.of(
                        lines,
                        chat.path("brief")
                                .valueStream()
                                .map(line -> line.path(1).asText()),
                        json.at("/h/entries").valueStream().map(JsonNode::asText),
                        chat.path("questions").valueStream().map(JsonNode::asText))
                .flatMap(all -> all)
                .toList();
    }
}
