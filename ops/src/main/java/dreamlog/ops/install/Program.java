package dreamlog.ops.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import dreamlog.events.Failure;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.CRC32C;

/**
 * A built Dreamlog, to be copied into a home.
 *
 * <p>Each build gets a folder of its own, and the launcher is switched over last. A job that starts meanwhile therefore
 * runs either the old program or the new one, whole.
 */
public record Program(Path jar, Path javaHome) {
    private static final String PREFIX = "release-";

    public static Program running() {
        try {
            Path source = Path.of(Program.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            return new Program(source, Path.of(System.getProperty("java.home")));
        } catch (URISyntaxException e) {
            throw new Failure("The program cannot find its own jar. Run it through bin/dreamlog.", e);
        }
    }

    /** Each jar by its place under {@code lib}. */
    private SortedMap<String, Path> jars() {
        SortedMap<String, Path> jars = new TreeMap<>(Map.of("dreamlog.jar", jar));
        Disk.attempt("read the program's jar", jar, () -> {
            try (JarFile file = new JarFile(jar.toFile())) {
                String classPath = Optional.ofNullable(file.getManifest())
                        .map(Manifest::getMainAttributes)
                        .map(main -> main.getValue("Class-Path"))
                        .orElse("");
                Arrays.stream(classPath.split(" ", -1))
                        .filter(name -> !name.isEmpty())
                        .forEach(name -> jars.put(name, jar.resolveSibling(name)));
            }
        });
        return jars;
    }

    /** Follows the content, so that a rebuild under the same version number is installed too. */
    String release() {
        CRC32C sum = new CRC32C();
        sum.update(Shipped.text("bin/dreamlog").getBytes(UTF_8));
        jars().values().forEach(file -> Disk.attempt("read", file, () -> sum.update(Files.readAllBytes(file))));
        return PREFIX + HexFormat.of().toHexDigits((int) sum.getValue());
    }

    boolean installedIn(Installation at, String release) {
        return complete(at.folder().resolve(release)) && Disk.holds(at.launcher(), launcher(release));
    }

    private boolean complete(Path folder) {
        return Files.exists(folder.resolve("bin/dreamlog"))
                && jars().entrySet().stream()
                        .allMatch(one -> folder.resolve("lib")
                                        .resolve(one.getKey())
                                        .toFile()
                                        .length()
                                == one.getValue().toFile().length());
    }

    void copyTo(Installation at, String release) {
        Path folder = at.folder().resolve(release);
        if (!complete(folder)) {
            jars().forEach((name, file) -> Disk.attempt(
                    "read",
                    file,
                    () -> Disk.copy(file.toRealPath(), folder.resolve("lib").resolve(name))));
            Disk.writeScript(folder.resolve("bin/dreamlog"), Shipped.text("bin/dreamlog"));
        }
        // The release before stays, since a night or a tail may still be running from it.
        List<String> inUse = List.of(release, at.launcherValue("release").orElse(release));
        Disk.writeScript(at.launcher(), launcher(release));
        Disk.list(at.folder()).stream()
                .filter(other -> other.getFileName().toString().startsWith(PREFIX)
                        && !inUse.contains(other.getFileName().toString()))
                .forEach(Disk::delete);
    }

    private String launcher(String release) {
        return Shipped.text("launcher.sh")
                .replace("@RELEASE@", quoted(release))
                .replace("@JAVA_HOME@", quoted(javaHome.toString()));
    }

    private static String quoted(String text) {
        return "'" + text.replace("'", "'\\''") + "'";
    }
}
