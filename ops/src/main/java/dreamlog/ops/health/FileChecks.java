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
        at.exposed().stream()
                .findFirst()
                .ifPresent(path -> checks.add(Check.problem("privacy", path + " is open to other users.", INSTALL)));
        return checks;
    }

    private Check program() {
        Optional<Path> program = at.program();
        if (program.isEmpty()) {
            return Check.problem(
                    "program",
                    Files.exists(at.launcher())
                            ? "It is missing from this home, as it is from every backup."
                            : "It is not installed in this home.",
                    INSTALL);
        }
        if (!Files.isExecutable(at.launcher())) {
            return Check.problem("program", at.launcher() + " is not executable.", INSTALL);
        }
        Path java = at.javaOf(program.get());
        if (!Files.isExecutable(java.resolve("bin/java"))) {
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
