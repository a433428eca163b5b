package dreamlog.ops.install;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dreamlog.events.Failure;
import dreamlog.events.log.PrivateFiles;
import dreamlog.pipeline.home.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** File operations that either happen whole or fail with a message. */
final class Disk {
    private Disk() {}

    interface Operation {
        void run() throws IOException;
    }

    static void attempt(String action, Path file, Operation operation) {
        try {
            operation.run();
        } catch (IOException e) {
            throw Failure.ofFile(action, file, e);
        }
    }

    static Optional<String> read(Path file) {
        return Files.isRegularFile(file) ? TextFiles.readRoughly(file, 16 * TextFiles.MIB) : Optional.empty();
    }

    static boolean holds(Path file, String text) {
        return !Files.isSymbolicLink(file) && read(file).filter(text::equals).isPresent();
    }

    static boolean exists(Path file) {
        return Files.exists(file, LinkOption.NOFOLLOW_LINKS);
    }

    static void write(Path file, String text) {
        write(file, text, "rw-------");
    }

    static void writeScript(Path file, String text) {
        write(file, text, "rwxr-xr-x");
    }

    /** A link is replaced and never followed: its target is somebody else's file. */
    private static void write(Path file, String text, String mode) {
        attempt("write", file, () -> {
            Path draft = file.resolveSibling("." + file.getFileName() + ".new");
            PrivateFiles.replace(draft, text.getBytes(UTF_8));
            Files.setPosixFilePermissions(draft, PosixFilePermissions.fromString(mode));
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        });
    }

    static void copy(Path from, Path to) {
        attempt("copy " + from + " to", to, () -> {
            Path draft = to.resolveSibling("." + to.getFileName() + ".new");
            PrivateFiles.createFolder(requireNonNull(to.getParent()));
            Files.copy(from, draft, StandardCopyOption.REPLACE_EXISTING, LinkOption.NOFOLLOW_LINKS);
            if (!Files.isSymbolicLink(draft)) {
                PrivateFiles.handOver(draft);
            }
            Files.move(draft, to, StandardCopyOption.ATOMIC_MOVE);
        });
    }

    static void move(Path from, Path to) {
        attempt("move " + from + " to", to, () -> {
            PrivateFiles.createFolder(requireNonNull(to.getParent()));
            Files.move(from, to, StandardCopyOption.REPLACE_EXISTING);
        });
    }

    static void delete(Path tree) {
        attempt("delete", tree, () -> PrivateFiles.deleteTree(tree));
    }

    /** Sorted; empty if there is no such folder. */
    static List<Path> list(Path folder) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> children = Files.list(folder)) {
            return children.sorted().toList();
        } catch (IOException e) {
            throw Failure.ofFile("list", folder, e);
        }
    }
}
