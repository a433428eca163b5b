package dreamlog.pipeline.home;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.BadUsage;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Setting;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/** Changes single keys of {@code dreaming.json} on a person's word. The rest of the file stays as they wrote it. */
public final class ConfigFile {
    private ConfigFile() {}

    public static void set(Context context, Map<Setting, JsonNode> values) {
        Path file = Config.fileOf(context.home(), context.config().environment(), Config.Flags.NONE);
        String text = TextFiles.read(file, TextFiles.MIB).orElse("{\n}\n");
        if (TextFiles.json(text, file).filter(JsonNode::isObject).isEmpty()) {
            throw new BadUsage(file + " must hold one JSON object. Write {} for the defaults, or remove the file.");
        }
        for (Map.Entry<Setting, JsonNode> value : new TreeMap<>(values).entrySet()) {
            text = JsonEdit.set(text, value.getKey().key(), value.getValue());
            value.getKey()
                    .variableIn(context.config().environment())
                    .ifPresent(name -> context.reporter()
                            .warn(name + " is set, and overrides "
                                    + value.getKey().key() + " in the config. Change or remove that variable."));
        }
        context.replaceFile(file, text);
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
