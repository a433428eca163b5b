package dreamlog.ops.health;

import dreamlog.ops.install.Installation;
import dreamlog.ops.install.Role;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Whether the program, the gates and the skill are in the home. */
record FileChecks(Installation at) {
    private static final String INSTALL = "Run `dreamlog install`.";
    private static final String UPGRADE = "Run `dreamlog install --upgrade`.";

    List<Check> all() {
        List<Check> checks = new ArrayList<>(List.of(program()));
        Arrays.stream(Role.values())
                .forEach(role -> checks.add(of("gates", "scripts/" + role.script(), at.gateState(role))));
        checks.add(of("skill", "skills/dreaming", at.skillState()));
        at.rivalSkills().stream()
                .filter(rival -> !rival.equals(at.skill()))
                .forEach(rival -> checks.add(Check.problem("skill", rival + " has the same name as ours.", UPGRADE)));
        return checks;
    }

    private Check program() {
        Optional<Path> release = at.launcherValue("release")
                .map(at.folder()::resolve)
                .filter(folder -> Files.exists(folder.resolve("bin/dreamlog"))
                        && Files.exists(folder.resolve("lib/dreamlog.jar")));
        if (release.isEmpty()) {
            return Check.problem("program", "It is not installed in this home.", INSTALL);
        }
        String java = at.launcherValue("java_home").orElse("");
        if (!Files.isExecutable(Path.of(java, "bin", "java"))) {
            return Check.problem("program", "The Java that it was installed with is gone from " + java + ".", INSTALL);
        }
        return Check.ok("program", "It is in " + at.folder() + ", and runs on the Java in " + java + ".");
    }

    private static Check of(String area, String name, Installation.State state) {
        return switch (state) {
            case CURRENT -> Check.ok(area, name + " is up to date.");
            case MISSING -> Check.problem(area, name + " is missing.", INSTALL);
            case DIFFERENT -> Check.problem(area, name + " differs from this release's.", INSTALL);
            case FOREIGN -> Check.problem(area, name + " is not Dreamlog's.", UPGRADE);
        };
    }
}
