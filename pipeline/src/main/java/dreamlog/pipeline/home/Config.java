package dreamlog.pipeline.home;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dreamlog.events.BadUsage;
import dreamlog.events.Failure;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import dreamlog.projections.settings.SettingsParser;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A home's configuration as it is on disk now.
 *
 * @param environment the process's variables, and below them the home's {@code .env}
 * @param places for a dotted key or a variable, the words that begin a message about it: its file and line. The entries of a list count from 1
 */
public record Config(
        Settings settings, HermesConfig hermes, Map<String, String> environment, UnaryOperator<String> places) {
    private static final Map<String, Integer> STOCK_LIMITS = Map.of("memory", 2200, "user", 1375);

    /** What a command line says about the configuration. */
    public record Flags(@Nullable Path file, Map<String, JsonNode> settings) {
        public static final Flags NONE = new Flags(null, Map.of());
    }

    public static Config read(Home home, Map<String, String> process, Flags flags, Consumer<String> warnings) {
        Map<String, String> environment = new HashMap<>();
        Map<String, Integer> variableLines = new HashMap<>();
        // What may have been meant to keep chats private.
        List<String> doubts = new ArrayList<>();
        ObjIntConsumer<String> unclear = (name, line) -> {
            String fault = ".env, line " + line + ", is ignored. Write it as NAME=value, and close its quotes.";
            if (SettingsParser.keepsOut(name)) {
                doubts.add(fault);
            } else {
                warnings.accept(fault);
            }
        };
        try {
            environment.putAll(DotEnv.read(home, unclear, variableLines::put));
        } catch (Failure e) {
            doubts.add(String.valueOf(e.getMessage()));
        }
        // Hermes hands the file's variables to its jobs, so one that is unchanged is still the file's.
        process.forEach((name, value) -> {
            if (!value.equals(environment.put(name, value))) {
                variableLines.remove(name);
            }
        });
        environment.put("HERMES_HOME", home.root().toString());
        HermesConfig hermes = HermesConfig.read(home, environment);
        hermes.problem().ifPresent(warnings);
        Path file = fileOf(home, environment, flags);
        Optional<String> text = TextFiles.read(file, TextFiles.MIB);
        if (text.isEmpty() && flags.file() != null) {
            throw new BadUsage("There is no config file " + file + ". Check the path.");
        }
        if (text.isEmpty() && !environment.getOrDefault("DREAM_CONFIG", "").isBlank()) {
            doubts.add("DREAM_CONFIG names " + file + ", which does not exist.");
        }
        JsonNode json = text.map(found -> TextFiles.json(found, file).orElse(NullNode.instance))
                .orElseGet(Json::object);
        if (!json.isObject()) {
            throw new BadUsage(file + " must hold one JSON object. Write {} for the defaults, or remove the file.");
        }
        UnaryOperator<String> places = key -> {
            if (environment.containsKey(key)) {
                return variableLines.containsKey(key) ? place(".env", OptionalInt.of(variableLines.get(key))) : "";
            }
            return place(file.getFileName(), TextFiles.lineOfKey(text.orElse(""), key));
        };
        Settings settings = SettingsParser.parse(
                json, places, environment, flags.settings(), hostDefaults(hermes, environment, warnings), warnings);
        List<String> patterns = settings.list(Setting.EXCLUDE_PATTERNS);
        IntStream.rangeClosed(1, patterns.size())
                .filter(entry -> LinearPattern.of(patterns.get(entry - 1)).isEmpty())
                .forEach(
                        entry -> doubts.add(
                                places.apply(Setting.EXCLUDE_PATTERNS.key() + "." + entry) + "Entry " + entry
                                        + " of exclude_patterns is not valid, or has a look-around, a back reference or too many repeats."));
        settings = doubts.isEmpty() ? settings : settings.closed(String.join(" ", doubts));
        settings.privacyProblem().ifPresent(warnings);
        return new Config(settings, hermes, environment, places);
    }

    public Config with(Settings other) {
        return new Config(other, hermes, environment, places);
    }

    /** The words that begin a message about one entry of a list. */
    public String placeOf(Setting list, int entry) {
        return places.apply(list.key() + "." + entry);
    }

    private static String place(@Nullable Object file, OptionalInt line) {
        return file + (line.isPresent() ? ", line " + line.getAsInt() : "") + ": ";
    }

    public static Path fileOf(Home home, Map<String, String> environment, Flags flags) {
        String named = environment.getOrDefault("DREAM_CONFIG", "");
        return flags.file() != null ? flags.file() : home.resolve(named.isBlank() ? "dreaming.json" : named);
    }

    private static Map<Setting, JsonNode> hostDefaults(
            HermesConfig hermes, Map<String, String> environment, Consumer<String> warnings) {
        Map<Setting, JsonNode> defaults = new EnumMap<>(Setting.class);
        Optional<String> variable =
                Optional.ofNullable(environment.get("HERMES_TIMEZONE")).filter(name -> !name.isBlank());
        Optional<String> zone = variable.or(() -> hermes.text("timezone"));
        Consumer<String> zoneWarnings = fault ->
                warnings.accept((variable.isPresent() ? "" : place("config.yaml", hermes.lineOf("timezone"))) + fault);
        defaults.put(
                Setting.TIMEZONE,
                zone.isEmpty()
                        ? TextNode.valueOf(ZoneId.systemDefault().getId())
                        : checked(zone, Setting.TIMEZONE, "Hermes's timezone", zoneWarnings)
                                .orElse(TextNode.valueOf("UTC")));
        ObjectNode limits = Json.object();
        for (String target : List.of("memory", "user")) {
            String key = "memory." + target + "_char_limit";
            limits.set(
                    "memories/" + target.toUpperCase(Locale.ROOT) + ".md",
                    checked(hermes, key, Setting.MEMORY_MB, warnings)
                            .orElse(IntNode.valueOf(STOCK_LIMITS.getOrDefault(target, 0))));
        }
        defaults.put(Setting.MEMORY_LIMITS, limits);
        String floor = HermesConfig.STORE + "min_trust_threshold";
        checked(hermes, floor, Setting.TRUST_FLOOR, warnings)
                .ifPresent(value -> defaults.put(Setting.TRUST_FLOOR, value));
        return defaults;
    }

    private static Optional<JsonNode> checked(
            HermesConfig hermes, String key, Setting like, Consumer<String> warnings) {
        return checked(
                hermes.text(key),
                like,
                key,
                fault -> warnings.accept(place("config.yaml", hermes.lineOf(key)) + fault));
    }

    /** Reads one of Hermes's values by the rule of a setting of the same kind. */
    private static Optional<JsonNode> checked(
            Optional<String> text, Setting like, String name, Consumer<String> warnings) {
        Optional<JsonNode> value = text.map(TextNode::valueOf).flatMap(like.allowed()::read);
        if (text.isPresent() && value.isEmpty()) {
            warnings.accept(name + " must be " + like.allowed().description() + ". Its default is used.");
        }
        return value;
    }

    /** The store that Hermes's own provider opens. */
    public Path providerStore(Home home) {
        return home.resolve(hermes.text(HermesConfig.STORE + "db_path").orElse("memory_store.db"));
    }
}
