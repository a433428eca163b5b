package dreamlog.projections.settings;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dreamlog.events.BadUsage;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;

/**
 * Checks settings from a flag, the environment, the file and the defaults, in that order of precedence.
 *
 * <p>One bad value never resets its neighbour. It takes its default with a warning, except where guessing could
 * change what is promoted (the night stops), widen trust (it is off), send text away (the judge or the reader is off), or let in what
 * the owner meant to keep out (no message is read).
 */
public final class SettingsParser {
    private static final Set<Setting> MUST_BE_RIGHT = EnumSet.of(
            Setting.FACT_SOURCE,
            Setting.THEMES_DAYS,
            Setting.CORROBORATION_DAYS,
            Setting.ENTRY_DECAY_DAYS,
            Setting.MIN_SCORE,
            Setting.MIN_MENTIONS,
            Setting.NEW_FACTS_CAP,
            Setting.PUBLISH_CAP,
            Setting.PROMOTION_COOLDOWN,
            Setting.SEEN_COOLDOWN,
            Setting.ENTRY_ASK_COOLDOWN,
            Setting.ENTRY_CONFIRMED_COOLDOWN,
            Setting.EXCLUDED_THREADS,
            Setting.UNTRUSTED_SOURCES,
            Setting.EXCLUDE_PATTERNS);
    /** Without any of these, more is read or sent than its owner wanted. */
    private static final Set<Setting> KEEP_OUT = EnumSet.of(
            Setting.TRUST_PRIVATE_CHATS,
            Setting.TRUST_SESSIONS_WITHOUT_CHAT,
            Setting.EXCLUDED_THREADS,
            Setting.UNTRUSTED_SOURCES,
            Setting.EXCLUDE_PATTERNS,
            Setting.READER_EXCLUDE_CHATS);

    private static final Set<Setting> JUDGE_NUMBERS =
            EnumSet.of(Setting.JUDGE_TAU, Setting.JUDGE_MAX_ATTEMPTS, Setting.JUDGE_MAX_COST);

    private static final Map<Setting, List<String>> ENTRY_KEYS = Map.of(
            Setting.PEOPLE, List.of("name", "ids", "nicknames"),
            Setting.ALIAS_RULES, List.of("name", "fact", "memory"),
            Setting.EXTRA_FACT_SOURCES,
                    List.of("label", "fact_source", "fact_store_path", "fact_table", "fact_columns"));

    /** Finding a line reads the file again. */
    private static final int CHECKED_ENTRIES = 200;

    private final Map<String, JsonNode> values = new TreeMap<>();
    private final Consumer<String> warnings;
    private final UnaryOperator<String> places;
    private @Nullable String judgeProblem;
    private @Nullable String readerProblem;
    private @Nullable String privacyProblem;

    private SettingsParser(UnaryOperator<String> places, Consumer<String> warnings) {
        this.places = places;
        this.warnings = warnings;
    }

    /**
     * Returns the settings in force.
     *
     * @param places for a dotted key or a variable, the words that begin a message about it: its file and line
     * @param hostDefaults what Hermes's configuration and the host supply
     */
    public static Settings parse(
            JsonNode file,
            UnaryOperator<String> places,
            Map<String, String> environment,
            Map<String, JsonNode> flags,
            Map<Setting, JsonNode> hostDefaults,
            Consumer<String> warnings) {
        SettingsParser parser = new SettingsParser(places, warnings);
        for (Setting setting : Setting.values()) {
            parser.values.put(setting.key(), hostDefaults.getOrDefault(setting, setting.byDefault()));
        }
        parser.readObject("", file);
        parser.readEnvironment(environment);
        parser.values.putAll(flags);
        Settings given = new Settings(parser.values);
        if (given.list(Setting.JUDGE_PROVIDERS).contains("local")) {
            LocalServer.problem(given, Setting.JUDGE_LOCAL_URL, Setting.JUDGE_LOCAL_MODEL)
                    .ifPresent(problem -> parser.complain("judge", problem));
        }
        if (given.text(Setting.READER_PROVIDER).equals("local")) {
            LocalServer.problem(given, Setting.READER_LOCAL_URL, Setting.READER_LOCAL_MODEL)
                    .ifPresent(problem -> parser.complain("reader", problem));
        }
        if (parser.readerProblem != null) {
            warnings.accept("The reader is off: " + parser.readerProblem);
            parser.values.put(Setting.READER_MODE.key(), TextNode.valueOf("off"));
        }
        if (parser.judgeProblem != null) {
            warnings.accept("The judge is off: " + parser.judgeProblem);
            parser.values.put(Setting.JUDGE_MODE.key(), TextNode.valueOf("off"));
            parser.values.put(Settings.JUDGE_PROBLEM, TextNode.valueOf(parser.judgeProblem));
        }
        Settings settings = new Settings(parser.values);
        return parser.privacyProblem == null ? settings : settings.closed(parser.privacyProblem);
    }

    /** Whether a variable keeps chats out, or is a misspelling of one that does. */
    public static boolean keepsOut(String variable) {
        return Stream.concat(KEEP_OUT.stream(), Stream.of(Setting.TRUSTED_CHAT_IDS))
                .flatMap(setting -> setting.variable().stream())
                .anyMatch(known -> variable.length() < 100
                        && LevenshteinDistance.getDefaultInstance().apply(known, variable) <= 2);
    }

    /** Reads {@code KEY=VALUE} pairs from a command line, where any fault is bad usage. */
    public static Map<String, JsonNode> assignments(List<String> pairs) {
        Map<String, JsonNode> values = new TreeMap<>();
        for (String pair : pairs) {
            String[] sides = pair.split("=", 2);
            String key = sides[0].strip();
            Setting setting = Setting.named(key)
                    .orElseThrow(() -> new BadUsage("There is no setting " + key + "." + suggestion(key)));
            values.put(
                    key,
                    Optional.of(sides)
                            .filter(both -> both.length == 2)
                            .flatMap(both -> fromText(setting, both[1]))
                            .orElseThrow(() -> new BadUsage(mustBe(setting))));
        }
        return values;
    }

    private void readObject(String prefix, JsonNode object) {
        for (Map.Entry<String, JsonNode> member : object.properties()) {
            String key = prefix + member.getKey().strip().toLowerCase(Locale.ROOT);
            JsonNode value = member.getValue();
            Optional<Setting> setting = Setting.named(key);
            boolean section =
                    Arrays.stream(Setting.values()).anyMatch(any -> any.key().startsWith(key + "."));
            if (setting.isPresent()) {
                readValue(setting.get(), value);
            } else if (section && (value.isObject() || value.isNull())) {
                readObject(key + ".", value);
            } else if (section) {
                complain(key, key + " must be an object.");
            } else if (!member.getKey().startsWith("_") || key.startsWith("judge.")) {
                String fault = "There is no setting " + key + "." + suggestion(key);
                if (!key.startsWith("reader.") && !key.startsWith("judge.") && meansToKeepOut(key, value)) {
                    privacyProblem = places.apply(key) + fault;
                } else {
                    complain(key, fault);
                }
            }
        }
    }

    /** A misspelt key, one at the wrong depth, or a misspelt section that holds one. */
    private static boolean meansToKeepOut(String key, JsonNode value) {
        return nearest(key).flatMap(Setting::named).filter(KEEP_OUT::contains).isPresent()
                || leaf(key).matches("(?:exclu|untrust).*")
                || value.propertyStream().anyMatch(member -> meansToKeepOut(member.getKey(), member.getValue()));
    }

    private void complain(String key, String fault) {
        if (key.equals("reader") || key.startsWith("reader.")) {
            readerProblem = readerProblem == null ? places.apply(key) + fault : readerProblem;
        } else if (!key.equals("judge") && !key.startsWith("judge.")) {
            warnings.accept(places.apply(key) + fault);
        } else if (judgeProblem == null) {
            judgeProblem = places.apply(key) + fault;
        }
    }

    private void readValue(Setting setting, JsonNode given) {
        boolean trust = setting == Setting.TRUST_PRIVATE_CHATS || setting == Setting.TRUST_SESSIONS_WITHOUT_CHAT;
        boolean judge = setting.key().startsWith("judge.");
        if ((given.isNull() && !trust && !judge)
                || (setting == Setting.TIMEZONE
                        && given.isTextual()
                        && given.asText().isBlank())
                || (setting == Setting.ACTIONABLE_KEYS && given.isArray() && given.isEmpty())) {
            return;
        }
        Optional<JsonNode> value =
                setting.allowed().read(given).filter(read -> given.isNumber() || !JUDGE_NUMBERS.contains(setting));
        if (value.isPresent()) {
            values.put(setting.key(), value.get());
            checkEntries(setting, value.get());
        } else if (MUST_BE_RIGHT.contains(setting)) {
            throw new BadUsage(places.apply(setting.key()) + mustBe(setting) + " Correct it.");
        } else if (trust) {
            values.put(setting.key(), BooleanNode.FALSE);
            warnings.accept(places.apply(setting.key()) + mustBe(setting) + " It is taken as false.");
        } else if (setting == Setting.TIMEZONE) {
            values.put(setting.key(), TextNode.valueOf("UTC"));
            warnings.accept(places.apply(setting.key()) + mustBe(setting) + " UTC is used.");
        } else {
            complain(
                    setting.key(),
                    mustBe(setting) + (judge || setting.key().startsWith("reader.") ? "" : " Its default is used."));
        }
    }

    /** A misspelt "ids" would leave a person unrecognised without a word. */
    private void checkEntries(Setting setting, JsonNode list) {
        List<String> known = ENTRY_KEYS.getOrDefault(setting, List.of());
        for (int entry = 1; !known.isEmpty() && entry <= Math.min(list.size(), CHECKED_ENTRIES); entry++) {
            String name = "Entry " + entry + " of " + setting.key();
            String key = setting.key() + "." + entry;
            JsonNode given = list.path(entry - 1);
            // The key itself may be a person's name, and is not quoted.
            given.propertyStream()
                    .map(Map.Entry::getKey)
                    .filter(member -> !member.startsWith("_") && !known.contains(member))
                    .findFirst()
                    .ifPresent(member -> complain(
                            key + "." + member.strip(),
                            name + " has a key that is ignored. Use " + String.join(", ", known) + "."));
        }
    }

    private void readEnvironment(Map<String, String> environment) {
        for (Setting setting : Setting.values()) {
            String variable = setting.variableIn(environment).orElse(null);
            if (variable == null) {
                continue;
            }
            String text = environment.getOrDefault(variable, "");
            Optional<JsonNode> value = fromText(setting, text);
            String fault = places.apply(variable) + variable + " must be "
                    + setting.allowed().description() + ".";
            if (value.isPresent()) {
                values.put(setting.key(), value.get());
            } else if (setting == Setting.FACT_SOURCE) {
                throw new BadUsage(fault);
            } else if (keepsOut(variable)) {
                privacyProblem = fault;
            } else {
                warnings.accept(fault + " It is ignored.");
            }
        }
        new TreeSet<>(environment.keySet())
                .stream()
                        .filter(name -> name.startsWith("DREAM_") && keepsOut(name))
                        .filter(name -> Arrays.stream(Setting.values())
                                .noneMatch(setting -> setting.variable().equals(Optional.of(name))))
                        .forEach(name -> privacyProblem =
                                places.apply(name) + "There is no variable " + name + ". Check its spelling.");
    }

    /** JSON, a bare word, a comma list, or {@code chat:thread} pairs. */
    private static Optional<JsonNode> fromText(Setting setting, String text) {
        ArrayNode list = JsonNodeFactory.instance.arrayNode();
        ObjectNode threads = JsonNodeFactory.instance.objectNode();
        boolean allPairs = true;
        for (String part : text.split(",", -1)) {
            int colon = part.lastIndexOf(':');
            if (!part.isBlank()) {
                list.add(part.strip());
                allPairs &= colon > 0;
                threads.withArrayProperty(part.substring(0, Math.max(colon, 0)).strip())
                        .add(part.substring(colon + 1).strip());
            }
        }
        boolean meantAsJson = text.strip().startsWith("[") || text.strip().startsWith("{");
        Stream<JsonNode> loose =
                meantAsJson ? Stream.empty() : Stream.of(TextNode.valueOf(text), list, allPairs ? threads : list);
        return Stream.concat(Settings.json(text).stream(), loose)
                .flatMap(form -> setting.allowed().read(form).stream())
                .findFirst();
    }

    private static String mustBe(Setting setting) {
        return setting.key() + " must be " + setting.allowed().description() + ".";
    }

    private static String suggestion(String key) {
        return nearest(key).map(known -> " Did you mean " + known + "?").orElse("");
    }

    /** The nearest key or section, also one that was put at the wrong depth. */
    private static Optional<String> nearest(String key) {
        LevenshteinDistance distance = LevenshteinDistance.getDefaultInstance();
        ToIntFunction<String> gap =
                known -> Math.min(distance.apply(key, known), 1 + distance.apply(leaf(key), leaf(known)));
        return Arrays.stream(Setting.values())
                .flatMap(setting -> Stream.of(setting.key(), setting.key().split("\\.", 2)[0]))
                .filter(known -> key.length() < 100
                        && gap.applyAsInt(known) <= Math.max(2, leaf(key).length() / 4))
                .min(Comparator.comparingInt(gap));
    }

    private static String leaf(String key) {
        return key.substring(key.lastIndexOf('.') + 1);
    }
}
