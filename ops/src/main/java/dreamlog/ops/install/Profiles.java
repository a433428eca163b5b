package dreamlog.ops.install;

import dreamlog.pipeline.home.Home;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A profile is a whole home of its own, in the folder {@code profiles} of the default one. */
public final class Profiles {
    private Profiles() {}

    static Home rootOf(Home home) {
        Path parent = home.root().getParent();
        return parent != null && parent.endsWith("profiles") && parent.getParent() != null
                ? new Home(parent.getParent())
                : home;
    }

    /** The default home and all its profiles, from any one of them. */
    public static List<Home> around(Home home) {
        Home root = rootOf(home);
        Stream<Home> profiles = Disk.list(root.root().resolve("profiles")).stream()
                .filter(folder -> Files.isDirectory(folder)
                        && !folder.getFileName().toString().startsWith("."))
                .map(Home::new);
        return Stream.concat(Stream.of(root), profiles).toList();
    }
}
