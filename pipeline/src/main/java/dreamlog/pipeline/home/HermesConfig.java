package dreamlog.pipeline.home;

import dreamlog.events.Failure;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;

/** Hermes's own {@code config.yaml}. If it cannot be read, every key is absent and {@link #problem} says why. */
public final class HermesConfig {
    public static final String STORE = "plugins.hermes-memory-store.";

    private static final String NOT_ONE_VALUE = "(several values)";

    private final String source;
    private final @Nullable Object root;
    private final @Nullable String problem;
    private final Map<String, String> environment;

    private HermesConfig(
            String source, @Nullable Object root, @Nullable String problem, Map<String, String> environment) {
        this.source = source;
        this.root = root;
        this.problem = problem;
        this.environment = environment;
    }

    public static HermesConfig read(Home home, Map<String, String> environment) {
        Path file = home.root().resolve("config.yaml");
        String problem;
        try {
            String source = TextFiles.read(file, TextFiles.MIB).orElse("");
            Object root = yaml().load(source);
            if (root == null || root instanceof Map) {
                return new HermesConfig(source, root, null, environment);
            }
            problem = "config.yaml is not a mapping of keys to values. Correct it.";
        } catch (Failure e) {
            problem = e.getMessage();
        } catch (RuntimeException e) {
            // The parser's own message would quote the line, which may hold a key.
            String line = e instanceof MarkedYAMLException marked && marked.getProblemMark() != null
                    ? ", line " + (marked.getProblemMark().getLine() + 1) + ","
                    : "";
            problem = String.valueOf(e.getMessage()).startsWith("Nesting Depth")
                    ? "config.yaml is nested more than " + TextFiles.MAX_NESTING + " deep. Simplify it."
                    : "config.yaml" + line + " is not valid YAML. Check its indentation and quotes.";
        }
        return new HermesConfig("", null, problem, environment);
    }

    private static Yaml yaml() {
        LoaderOptions limits = new LoaderOptions();
        limits.setNestingDepthLimit(TextFiles.MAX_NESTING);
        return new Yaml(new SafeConstructor(limits));
    }

    /** The line of the value at a dotted path. */
    OptionalInt lineOf(String path) {
        Stream<Node> nodes = Stream.ofNullable(yaml().compose(new StringReader(source)));
        for (String key : path.split("\\.", -1)) {
            nodes = nodes.flatMap(
                            node -> node instanceof MappingNode mapping ? mapping.getValue().stream() : Stream.empty())
                    .filter(member ->
                            member.getKeyNode() instanceof ScalarNode name && key.equalsIgnoreCase(name.getValue()))
                    .map(NodeTuple::getValueNode);
        }
        return nodes.mapToInt(node -> node.getStartMark().getLine() + 1).max();
    }

    public Optional<String> problem() {
        return Optional.ofNullable(problem);
    }

    /** The value at a dotted path, with variables expanded; empty if it is absent or blank. */
    public Optional<String> text(String path) {
        return Optional.ofNullable(at(path))
                // Spelled out, a few lines of aliases can fill the heap.
                .map(value -> value instanceof Map || value instanceof Collection ? NOT_ONE_VALUE : value.toString())
                .map(value -> DotEnv.expand(value, environment).strip())
                .filter(text -> !text.isEmpty());
    }

    /** The strings of a list; empty for anything else. */
    public List<String> list(String path) {
        return at(path) instanceof Collection<?> items
                ? items.stream()
                        .filter(String.class::isInstance)
                        .map(String.class::cast)
                        .toList()
                : List.of();
    }

    private @Nullable Object at(String path) {
        Object node = root;
        for (String key : path.split("\\.", -1)) {
            node = node instanceof Map<?, ?> map ? member(map, key) : null;
        }
        return node;
    }

    private static @Nullable Object member(Map<?, ?> map, String key) {
        return map.containsKey(key)
                ? map.get(key)
                : map.entrySet().stream()
                        .filter(member -> member.getKey() instanceof String name
                                && key.equalsIgnoreCase(name)
                                && member.getValue() != null)
                        .<Object>map(Map.Entry::getValue)
                        .findFirst()
                        .orElse(null);
    }

    public boolean on(String path, boolean byDefault) {
        return text(path)
                .map(value -> List.of("1", "true", "yes", "on").contains(value.toLowerCase(Locale.ROOT)))
                .orElse(byDefault);
    }

    public String storeScope() {
        return text(STORE + "scope").orElse("profile").toLowerCase(Locale.ROOT);
    }

    /** This list wins over a job's own toolsets. */
    public boolean disarmsJobs() {
        return list("agent.disabled_toolsets").contains("memory");
    }

    public boolean providerIsHolographic() {
        return text("memory.provider").filter("holographic"::equalsIgnoreCase).isPresent();
    }
}
