package dreamlog.ops.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import dreamlog.events.Failure;
import java.io.InputStream;
import java.io.OutputStream;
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
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/**
 * A built Dreamlog, to be copied into a home.
 *
 * <p>Each build gets a folder of its own, and the launcher is switched over last. A job that starts meanwhile therefore
 * runs either the old program or the new one, whole.
 */
public record Program(Path jar, Path javaHome) {
    /** `hermes backup` skips a folder of this name at any depth, in every release. */
    private static final String FOLDER = ".cache";

    private static final String PREFIX = "release-";
    static final String RUNTIME = "runtime";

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

    /** Whether it runs on the runtime of its own archive, which then goes into the home with it. */
    private boolean carriesJava() {
        return javaHome.equals(jar.resolveSibling("../" + RUNTIME).normalize());
    }

    /** Each file by its place in the release's folder. */
    private SortedMap<String, Path> files() {
        SortedMap<String, Path> files = new TreeMap<>(Map.of("lib/dreamlog.jar", jar));
        Disk.attempt("read the program's jar", jar, () -> {
            try (JarFile file = new JarFile(jar.toFile())) {
                String classPath = Optional.ofNullable(file.getManifest())
                        .map(Manifest::getMainAttributes)
                        .map(main -> main.getValue("Class-Path"))
                        .orElse("");
                Arrays.stream(classPath.split(" ", -1))
                        .filter(name -> !name.isEmpty())
                        .forEach(name -> files.put("lib/" + name, jar.resolveSibling(name)));
            }
        });
        if (carriesJava()) {
            Disk.attempt("list", javaHome, () -> {
                try (Stream<Path> tree = Files.walk(javaHome)) {
                    tree.filter(Files::isRegularFile)
                            .forEach(file -> files.put(RUNTIME + "/" + javaHome.relativize(file), file));
                }
            });
        }
        return files;
    }

    /** Its folder, under the launcher's. The name follows the content, so that a rebuild under the same version number is installed too. */
    String release() {
        CRC32C sum = new CRC32C();
        sum.update(Shipped.text("bin/dreamlog").getBytes(UTF_8));
        for (Path file : files().values()) {
            Disk.attempt("read", file, () -> {
                try (InputStream in = new CheckedInputStream(Files.newInputStream(file), sum)) {
                    in.transferTo(OutputStream.nullOutputStream());
                }
            });
        }
        return FOLDER + "/" + PREFIX + HexFormat.of().toHexDigits((int) sum.getValue());
    }

    boolean installedIn(Installation at, String release) {
        return complete(at.folder().resolve(release))
                && Disk.holds(at.launcher(), launcher(release))
                && Files.isExecutable(at.launcher());
    }

    private boolean complete(Path folder) {
        return Files.exists(folder.resolve("bin/dreamlog"))
                && files().entrySet().stream()
                        .allMatch(one -> folder.resolve(one.getKey()).toFile().length()
                                == one.getValue().toFile().length());
    }

    void copyTo(Installation at, String release) {
        Path folder = at.folder().resolve(release);
        if (!complete(folder)) {
            files().forEach((name, file) ->
                    Disk.attempt("read", file, () -> Disk.copy(file.toRealPath(), folder.resolve(name))));
            Disk.writeScript(folder.resolve("bin/dreamlog"), Shipped.text("bin/dreamlog"));
        }
        // The release before stays, since a night or a tail may still be running from it. Release 0.1.0 lay beside the
        // launcher and goes at once: it would be in every backup, and cannot read the log that this one writes.
        List<String> inUse = List.of(release, at.launcherValue("release").orElse(release));
        Disk.writeScript(at.launcher(), launcher(release));
        Stream.concat(
                        Disk.list(at.folder()).stream(),
                        Disk.list(at.folder().resolve(FOLDER)).stream()
                                .filter(other -> !inUse.contains(FOLDER + "/" + other.getFileName())))
                .filter(other -> other.getFileName().toString().startsWith(PREFIX))
                .forEach(Disk::delete);
    }

    /** The first start makes the class archive, which takes seconds that a person's first {@code /dream} should not wait. */
    public static void warmUp(Installation at) {
        Disk.attempt(
                "start",
                at.launcher(),
                () -> new ProcessBuilder("/bin/sh", at.launcher().toString(), "--version")
                        .redirectErrorStream(true)
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .start()
                        .onExit()
                        .join());
    }

    private String launcher(String release) {
        return Shipped.text("launcher.sh")
                .replace("@RELEASE@", quoted(release))
                .replace("@JAVA_HOME@", quoted(carriesJava() ? "" : javaHome.toString()));
    }

    private static String quoted(String text) {
        return "'" + text.replace("'", "'\\''") + "'";
    }
}
