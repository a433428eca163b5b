package dreamlog.ops.install;

import dreamlog.events.log.PrivateFiles;
import dreamlog.ops.install.Installation.State;
import dreamlog.ops.install.Step.Outcome;
import dreamlog.pipeline.home.Config;
import dreamlog.pipeline.home.Context;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * The files of an install, in an order that leaves a working home wherever it is interrupted: the program comes before
 * the gates that call it, and a file is kept for {@code uninstall} before it is replaced.
 *
 * @param replaceForeign whether gates and skills that are not ours give way
 */
record FilePlan(Context context, Installation at, Program program, boolean replaceForeign) {
    List<Step> steps() {
        List<Step> steps = new ArrayList<>();
        String release = program.release();
        steps.add(
                program.installedIn(at, release)
                        ? unchanged("The program")
                        : Step.doing(
                                "copy-program",
                                "Copy the program to " + at.folder() + ".",
                                () -> program.copyTo(at, release)));
        Arrays.stream(Role.values()).forEach(role -> steps.add(gate(role).about(role)));
        steps.add(skill());
        List<Path> exposed = at.exposed();
        if (!exposed.isEmpty()) {
            steps.add(Step.doing(
                    "restrict",
                    "Make the log and the report owner-only again.",
                    () -> exposed.forEach(
                            path -> Disk.attempt("restrict", path, () -> PrivateFiles.restrictTree(path)))));
        }
        Path config = Config.fileOf(context.home(), context.config().environment(), Config.Flags.NONE);
        if (!Disk.exists(config)) {
            steps.add(Step.doing(
                    "seed-config",
                    "Write a minimal " + config + ".",
                    () -> Disk.write(config, Shipped.text("dreaming.json"))));
        }
        return steps;
    }

    private static Step unchanged(String what) {
        return Step.saying("unchanged", Outcome.FINE, what + " is up to date.");
    }

    private Step gate(Role role) {
        Path gate = at.gate(role);
        State state = at.gateState(role);
        if (state == State.CURRENT) {
            return unchanged("scripts/" + role.script());
        }
        if (state == State.FOREIGN && !replaceForeign) {
            return Step.problem(gate + " has been replaced by another script. Add --upgrade to put ours back.");
        }
        return Step.doing(
                "copy-gate",
                "Write scripts/" + role.script()
                        + (state == State.FOREIGN ? ", keeping the old one for `uninstall`." : "."),
                () -> {
                    if (state == State.FOREIGN) {
                        Disk.copy(gate, at.kept(gate));
                    }
                    Disk.writeScript(gate, Shipped.gate());
                });
    }

    private boolean scriptsRun() {
        return Shipped.SKILL_FILES.stream()
                .filter(name -> name.endsWith(".py"))
                .allMatch(name -> Files.isExecutable(at.skill().resolve(name)));
    }

    private Step skill() {
        List<Path> rivals = at.rivalSkills();
        if (rivals.isEmpty() && at.skillState() == State.CURRENT && scriptsRun()) {
            return unchanged("The skill");
        }
        if (!rivals.isEmpty() && !replaceForeign) {
            return Step.problem(rivals.get(0) + " is another skill of our name. Add --upgrade to set it aside.");
        }
        return Step.doing(
                "copy-skill",
                "Write skills/dreaming" + (rivals.isEmpty() ? "." : ", keeping the old skill for `uninstall`."),
                () -> {
                    for (Path rival : rivals) {
                        Disk.delete(at.kept(rival));
                        Disk.move(rival, at.kept(rival));
                    }
                    // A new folder appears whole, since one without our SKILL.md would pass for somebody else's.
                    Path folder =
                            Disk.exists(at.skill()) ? at.skill() : at.folder().resolve("skill.new");
                    for (String name : Shipped.SKILL_FILES) {
                        BiConsumer<Path, String> write = name.endsWith(".py") ? Disk::writeScript : Disk::write;
                        write.accept(folder.resolve(name), Shipped.skillFile(name));
                    }
                    if (!folder.equals(at.skill())) {
                        Disk.move(folder, at.skill());
                    }
                });
    }
}
