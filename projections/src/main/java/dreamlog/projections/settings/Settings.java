package dreamlog.projections.settings;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dreamlog.events.EventJson;
import dreamlog.projections.language.WordSettings;
import java.io.IOException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The settings in force, already checked. A key that a log's older release did not record has its default. */
public final class Settings {
    /** Not a setting: why the judge's section was refused. */
    public static final String JUDGE_PROBLEM = "judge.problem";

    /** Not a setting: why it is not known what the owner keeps private. */
    private static final String PRIVACY_PROBLEM = "privacy.problem";

    private final Map<Setting, JsonNode> values = new EnumMap<>(Setting.class);
    private final Map<String, JsonNode> byKey;

    public Settings(Map<String, JsonNode> byKey) {
        this.byKey = Collections.unmodifiableMap(new TreeMap<>(byKey));
        for (Setting setting : Setting.values()) {
            JsonNode value = byKey.get(setting.key());
            values.put(setting, value == null ? setting.byDefault() : value);
        }
    }

    public static Optional<JsonNode> json(String text) {
        try (JsonParser parser = EventJson.mapper().createParser(text)) {
            JsonNode value = parser.readValueAsTree();
            return parser.nextToken() == null ? Optional.ofNullable(value) : Optional.empty();
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    public Map<String, JsonNode> byKey() {
        return byKey;
    }

    public Settings with(Map<String, JsonNode> changes) {
        Map<String, JsonNode> changed = new HashMap<>(byKey);
        changed.putAll(changes);
        return new Settings(changed);
    }

    public JsonNode get(Setting setting) {
        return requireNonNull(values.get(setting));
    }

    public boolean on(Setting setting) {
        return get(setting).asBoolean();
    }

    public int whole(Setting setting) {
        return get(setting).asInt();
    }

    public double number(Setting setting) {
        return get(setting).asDouble();
    }

    public String text(Setting setting) {
        return get(setting).asText();
    }

    public List<String> list(Setting setting) {
        return strings(get(setting));
    }

    public static List<String> strings(JsonNode list) {
        List<String> strings = new ArrayList<>(list.size());
        list.forEach(element -> strings.add(element.asText()));
        return strings;
    }

    public Duration days(Setting setting) {
        return Duration.ofDays(whole(setting));
    }

    public ZoneId zone() {
        return get(Setting.TIMEZONE).isNull() ? ZoneId.of("UTC") : ZoneId.of(text(Setting.TIMEZONE));
    }

    /** How far back a night reads. */
    public Duration window() {
        return Collections.max(
                List.of(days(Setting.THEMES_DAYS), days(Setting.CORROBORATION_DAYS), days(Setting.ENTRY_DECAY_DAYS)));
    }

    /** How far back messages are copied: for the night, and for extraction. */
    public Duration reach() {
        return Collections.max(List.of(window(), days(Setting.EXTRACT_BACKFILL_DAYS)));
    }

    /** Whether the owner has let us change memory, rather than leave that to the agent. */
    public boolean writesMemory() {
        return !text(Setting.APPLY_MODE).equals("agent");
    }

    public boolean readerLearns() {
        return text(Setting.READER_MODE).equals("on") && on(Setting.READER_LEARN);
    }

    public Optional<String> judgeProblem() {
        return Optional.ofNullable(byKey.get(JUDGE_PROBLEM)).map(JsonNode::asText);
    }

    /** While there is one, no message is copied or sent. They wait in {@code state.db}. */
    public Optional<String> privacyProblem() {
        return Optional.ofNullable(byKey.get(PRIVACY_PROBLEM)).map(JsonNode::asText);
    }

    /** These settings, given that one of them that keeps chats private cannot be understood. */
    public Settings closed(String fault) {
        JsonNode problem = TextNode.valueOf(fault + " No message is read or sent until that is mended.");
        Settings closed = with(Map.of(PRIVACY_PROBLEM, problem));
        return text(Setting.JUDGE_MODE).equals("off")
                ? closed
                : closed.with(Map.of(Setting.JUDGE_MODE.key(), TextNode.valueOf("off"), JUDGE_PROBLEM, problem));
    }

    public WordSettings words() {
        return new WordSettings(
                list(Setting.AGENT_NAMES),
                list(Setting.EXTRA_STOPWORDS),
                whole(Setting.MIN_LATIN_LENGTH),
                whole(Setting.MIN_OTHER_LENGTH),
                whole(Setting.MEMORY_MB));
    }
}
