package dreamlog.pipeline.home;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Setting;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Changes single keys of {@code dreaming.json} on a person's word. Every other key stays, though not its layout. */
public final class ConfigFile {
    private ConfigFile() {}

    public static void set(Context context, Map<Setting, JsonNode> values) {
        Path file = Config.fileOf(context.home(), context.config().environment(), Config.Flags.NONE);
        ObjectNode json = read(context);
        values.forEach((setting, value) -> {
            // The parser also takes a dotted key as it is.
            json.remove(setting.key().contains(".") ? List.of(setting.key()) : List.of());
            int dot = setting.key().lastIndexOf('.');
            (dot < 0
                            ? json
                            : json.withObject(
                                    "/" + setting.key().substring(0, dot).replace('.', '/'),
                                    JsonNode.OverwriteMode.ALL,
                                    false))
                    .set(setting.key().substring(dot + 1), value);
        });
        context.replaceFile(file, Json.pretty(json));
    }

    /** Whether the file gives the setting at all, so that its owner has chosen. */
    public static boolean names(Context context, Setting setting) {
        ObjectNode json = read(context);
        return json.has(setting.key())
                || !json.at("/" + setting.key().replace('.', '/')).isMissingNode();
    }

    private static ObjectNode read(Context context) {
        Path file = Config.fileOf(context.home(), context.config().environment(), Config.Flags.NONE);
        return TextFiles.read(file, TextFiles.MIB)
                .flatMap(text -> TextFiles.json(text, file))
                .filter(JsonNode::isObject)
                .map(ObjectNode.class::cast)
                .orElseGet(Json::object);
    }
}
