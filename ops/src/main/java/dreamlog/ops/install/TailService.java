package dreamlog.ops.install;

import dreamlog.events.BadUsage;
import dreamlog.projections.text.Fingerprints;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** A systemd user unit that runs {@code dreamlog tail} on one home. We write the file; a person starts it. */
record TailService(Installation at, Map<String, String> environment) {
    private String name() {
        return "dreamlog-tail-" + Fingerprints.hex("SHA-256", at.home().root().toString(), 8) + ".service";
    }

    private Optional<Path> file() {
        return variable("XDG_CONFIG_HOME")
                .or(() -> variable("HOME").map(home -> home.resolve(".config")))
                .map(config -> config.resolve("systemd/user").resolve(name()));
    }

    private Optional<Path> variable(String name) {
        return Optional.ofNullable(environment.get(name))
                .filter(value -> value.startsWith("/"))
                .map(Path::of);
    }

    Step install() {
        Path file =
                file().orElseThrow(() -> new BadUsage("The unit's folder is unknown. Set HOME or XDG_CONFIG_HOME."));
        String launcher = at.launcher()
                .toString()
                .replace("\\", "\\\\")
                .replace("\"", "\\\"")
                .replace("\n", "\\n")
                .replace("%", "%%")
                .replace("$", "$$");
        return Step.doing(
                "write-unit",
                "Write " + file + ". Start it with `systemctl --user enable --now " + name() + "`.",
                () -> Disk.write(file, Shipped.text("tail.service").replace("@LAUNCHER@", "\"" + launcher + "\"")));
    }

    Optional<Step> uninstall() {
        return file().filter(Disk::exists)
                .map(file -> Step.doing(
                        "remove-unit",
                        "Remove " + file + ". If it runs, stop it with `systemctl --user stop " + name() + "`.",
                        () -> {
                            Disk.delete(
                                    file.resolveSibling("default.target.wants").resolve(name()));
                            Disk.delete(file);
                        }));
    }
}
