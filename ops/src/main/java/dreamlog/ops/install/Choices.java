package dreamlog.ops.install;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dreamlog.events.BadUsage;
import dreamlog.pipeline.home.Config;
import dreamlog.pipeline.home.ConfigFile;
import dreamlog.pipeline.home.Context;
import dreamlog.projections.people.People;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What the owner decides at an install, by flag or when asked. What is not chosen stays as the config has it. */
public final class Choices {

    public enum Apply {
        AGENT,
        ASK,
        AUTO
    }

    public enum Reader {
        OFF,
        SHADOW,
        ON
    }

    @Option(
            names = "--apply",
            paramLabel = "agent|ask|auto",
            description =
                    "Who writes memory: the agent if it can, Dreamlog after a yes, or Dreamlog at once where that is safe.")
    public @Nullable Apply apply;

    @Option(
            names = "--reader",
            paramLabel = "off|shadow|on",
            description = "Whether Hermes's model reads the chats, and so is sent them.")
    public @Nullable Reader reader;

    @Option(
            names = "--recall",
            paramLabel = "on|off",
            description = "Whether the agent gets a brief in each chat, and recalls the rest.")
    public @Nullable String recall;

    @Option(names = "--trust-group", paramLabel = "CHAT", description = "A group whose messages count. Repeatable.")
    public List<String> groups = new ArrayList<>();

    @Option(
            names = "--owner",
            paramLabel = "ACCOUNT",
            description = "An account of the owner's, as ID or PLATFORM:ID, or their name in a group. Repeatable.")
    public List<String> ownerAccounts = new ArrayList<>();

    private Map<Setting, JsonNode> over(Settings settings) {
        Map<Setting, JsonNode> values = new EnumMap<>(Setting.class);
        if (apply != null) {
            values.put(Setting.APPLY_MODE, TextNode.valueOf(apply.name().toLowerCase(Locale.ROOT)));
        }
        if (reader != null) {
            values.put(Setting.READER_MODE, TextNode.valueOf(reader.name().toLowerCase(Locale.ROOT)));
        }
        if (recall != null) {
            if (!recall.matches("(?i)on|off")) {
                throw new BadUsage("--recall takes on or off.");
            }
            values.put(Setting.RECALL_ENABLED, BooleanNode.valueOf(recall.equalsIgnoreCase("on")));
        }
        if (!groups.isEmpty()) {
            values.put(Setting.TRUSTED_CHAT_IDS, joined(settings.list(Setting.TRUSTED_CHAT_IDS), groups));
        }
        if (!ownerAccounts.isEmpty()) {
            nameOwner(settings, values);
        }
        return values;
    }

    /** Adds the accounts to the entry of {@code people} that is the owner's or has one of them, or else to a new one. */
    private void nameOwner(Settings settings, Map<Setting, JsonNode> values) {
        ArrayNode people = settings.get(Setting.PEOPLE).deepCopy();
        List<String> ids = ownerAccounts.stream()
                .filter(account -> account.matches("(?s).*[\\d:@].*"))
                .toList();
        List<String> names =
                ownerAccounts.stream().filter(account -> !ids.contains(account)).toList();
        ObjectNode owner = people.valueStream()
                .filter(person -> person.path("name").isTextual())
                .filter(person -> person.path("name").asText().equalsIgnoreCase(settings.text(Setting.OWNER))
                        || names.contains(person.path("name").asText())
                        || Settings.strings(person.path("ids")).stream()
                                .anyMatch(id -> ids.stream().anyMatch(own -> own.equals(id) || own.endsWith(":" + id))))
                .map(ObjectNode.class::cast)
                .findFirst()
                .orElseGet(() -> people.addObject().put("name", names.isEmpty() ? People.UNNAMED : names.get(0)));
        owner.set("ids", joined(Settings.strings(owner.path("ids")), ids));
        List<String> others = names.stream()
                .filter(name -> !name.equals(owner.path("name").asText()))
                .toList();
        if (!others.isEmpty()) {
            owner.set("nicknames", joined(Settings.strings(owner.path("nicknames")), others));
        }
        values.put(Setting.PEOPLE, people);
        values.put(Setting.OWNER, owner.path("name"));
    }

    private static ArrayNode joined(List<String> known, List<String> more) {
        return Json.strings(
                Stream.concat(known.stream(), more.stream()).distinct().toList());
    }

    /** The context as it will be once the choices are saved. */
    public Context appliedTo(Context context) {
        Map<String, JsonNode> byKey = new HashMap<>();
        over(context.settings()).forEach((setting, value) -> byKey.put(setting.key(), value));
        Config config = context.config();
        return context.with(config.with(config.settings().with(byKey)));
    }

    Optional<Step> step(Context context) {
        Map<Setting, JsonNode> values = over(context.settings());
        values.entrySet()
                .removeIf(value -> ConfigFile.names(context, value.getKey())
                        && context.settings().get(value.getKey()).equals(value.getValue()));
        String keys = values.keySet().stream().map(Setting::key).collect(Collectors.joining(", "));
        return Optional.of(values)
                .filter(changed -> !changed.isEmpty())
                .map(changed -> Step.doing(
                        "set-config", "Set " + keys + " in the config.", () -> ConfigFile.set(context, changed)));
    }
}
