package dreamlog.ops.install;

import dreamlog.events.Failure;
import dreamlog.ops.install.Step.Outcome;
import dreamlog.pipeline.hermes.BridgeProcess;
import dreamlog.pipeline.home.HermesConfig;
import dreamlog.projections.rendering.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The native plugin: its files, its switch in Hermes's config, and the command that starts its bridge. */
public record PluginPlan(Installation at, HermesConfig config) {
    static final String NAME = "dreamlog";
    static final String ENABLE = "enable-plugin";

    /** The manifest comes last, since Hermes loads whatever has one. */
    private static final List<String> FILES = List.of(
            "asker.py",
            "bridge.py",
            "chat.py",
            "memory.py",
            "model.py",
            "prepared.py",
            "ranking.py",
            "recall.py",
            "words.py",
            "__init__.py",
            "plugin.yaml");

    private Path folder() {
        return at.home().root().resolve("plugins").resolve(NAME);
    }

    public boolean current() {
        return FILES.stream().allMatch(name -> Disk.holds(folder().resolve(name), Shipped.text("plugin/" + name)));
    }

    public boolean enabled() {
        return config.list("plugins.enabled").contains(NAME)
                && !config.list("plugins.disabled").contains(NAME);
    }

    List<Step> install(Optional<HermesPython> hermes) {
        List<Step> steps = new ArrayList<>();
        steps.add(
                current()
                        ? Step.saying("unchanged", Outcome.FINE, "The plugin is up to date.")
                        : Step.doing(
                                "copy-plugin",
                                "Write plugins/dreamlog. A running gateway loads it after `hermes gateway restart`.",
                                () -> FILES.forEach(
                                        name -> Disk.write(folder().resolve(name), Shipped.text("plugin/" + name)))));
        hermes.ifPresent(python -> {
            Path file = BridgeProcess.commandFile(at.home());
            String command = Json.line(Json.strings(python.bridgeCommand()));
            if (!enabled() || !Disk.holds(file, command)) {
                steps.add(Step.doing(ENABLE, "Enable the plugin in config.yaml.", () -> {
                    Disk.write(file, command);
                    if (!enabled()) {
                        switchOn(python);
                    }
                }));
            }
        });
        return steps;
    }

    private void switchOn(HermesPython python) {
        // Hermes would save its defaults over a config that it cannot read.
        config.problem().ifPresent(problem -> {
            throw new Failure(problem);
        });
        python.switchPlugin(true);
    }

    /** Without Hermes's Python its name stays in the config, where it does no harm. */
    Optional<Step> uninstall(Supplier<Optional<HermesPython>> hermes) {
        return Optional.of(folder())
                .filter(Disk::exists)
                .map(folder -> Step.doing("remove-plugin", "Disable and remove plugins/dreamlog.", () -> {
                    if (enabled()) {
                        hermes.get().ifPresent(python -> python.switchPlugin(false));
                    }
                    Disk.delete(folder);
                }));
    }
}
