package dreamlog.ops.install;

import dreamlog.events.log.PrivateFiles;
import dreamlog.pipeline.home.Home;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Where our files are in a home, and what state they are in. */
public record Installation(Home home) {
    /** In every gate and skill of any release, and in none of hermes-dreaming. */
    private static final String MARK = "Dreamlog";

    public enum State {
        MISSING,
        /** Not ours: as a rule, hermes-dreaming's. */
        FOREIGN,
        /** Ours, but of another release, or edited. */
        DIFFERENT,
        CURRENT
    }

    public Path folder() {
        return home.root().resolve("plugin-data/dreamlog");
    }

    /** False if the Hermes of the last install gives a cron agent neither memory nor the fact store. */
    public boolean cronHasTools() {
        return new Receipt(this).hermes().cronHasTools();
    }

    /** Whether the last install was told to make no such job. */
    public boolean skipped(Role role) {
        return new Receipt(this).skipped(role);
    }

    /** What holds people's words or their keys, and is no longer owner-only. `hermes import` restores no modes. */
    public List<Path> exposed() {
        return Stream.of(home.log(), home.log().resolve("keys.db"), home.report())
                .filter(PrivateFiles::exposed)
                .toList();
    }

    public Path launcher() {
        return folder().resolve("dreamlog");
    }

    public Path gate(Role role) {
        return home.root().resolve("scripts").resolve(role.script());
    }

    public Path skill() {
        return home.root().resolve("skills").resolve(Shipped.SKILL);
    }

    /** Where a file that we replaced waits for {@code uninstall}. */
    Path kept(Path original) {
        return folder().resolve("before").resolve(home.root().relativize(original));
    }

    public State gateState(Role role) {
        return Disk.holds(gate(role), Shipped.gate()) ? State.CURRENT : stateOf(gate(role), gate(role));
    }

    public State skillState() {
        boolean current = Shipped.SKILL_FILES.stream()
                .allMatch(name -> Disk.holds(skill().resolve(name), Shipped.skillFile(name)));
        return current ? State.CURRENT : stateOf(skill(), skill().resolve("SKILL.md"));
    }

    private static State stateOf(Path place, Path telling) {
        if (!Disk.exists(place)) {
            return State.MISSING;
        }
        return !Files.isSymbolicLink(place)
                        && Disk.read(telling)
                                .filter(text -> text.contains(MARK))
                                .isPresent()
                ? State.DIFFERENT
                : State.FOREIGN;
    }

    /** Other plain skills of our name, which would make the name ambiguous. */
    public List<Path> rivalSkills() {
        return Stream.concat(
                        Stream.of(skill()).filter(own -> skillState() == State.FOREIGN),
                        skillsUnder(home.root().resolve("skills")).stream().filter(other -> !other.equals(skill())))
                .toList();
    }

    /** Folders of our skill's name, directly in the given one or in a category. */
    static List<Path> skillsUnder(Path skills) {
        return Stream.concat(
                        Stream.of(skills),
                        Disk.list(skills).stream()
                                .filter(category ->
                                        !category.getFileName().toString().startsWith(".")))
                .map(folder -> folder.resolve(Shipped.SKILL))
                .filter(Disk::exists)
                .toList();
    }

    /** The folder of the program that the launcher starts; empty if there is none, as in a home restored from a backup. */
    public Optional<Path> program() {
        return launcherValue("release")
                .map(folder()::resolve)
                .filter(release -> Files.exists(release.resolve("bin/dreamlog"))
                        && Files.exists(release.resolve("lib/dreamlog.jar")));
    }

    /** The Java that a program was installed with: its own, or the one that the launcher names. */
    public Path javaOf(Path program) {
        return launcherValue("java_home")
                .filter(named -> !named.isEmpty())
                .map(Path::of)
                .orElse(program.resolve(Program.RUNTIME));
    }

    /** The value of one of the launcher's variables. */
    Optional<String> launcherValue(String name) {
        return Disk.read(launcher()).stream()
                .flatMap(String::lines)
                .filter(line -> line.startsWith(name + "='") && line.endsWith("'"))
                .map(line ->
                        line.substring(name.length() + 2, line.length() - 1).replace("'\\''", "'"))
                .findFirst();
    }
}
