package dreamlog.events.log;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.Comparator;
import java.util.Set;
import java.util.stream.Stream;

/** Files that only the home's owner can read, whatever the umask and even when root runs us. */
public final class PrivateFiles {
    private static final Set<PosixFilePermission> FILE = PosixFilePermissions.fromString("rw-------");
    private static final Set<PosixFilePermission> FOLDER = PosixFilePermissions.fromString("rwx------");

    private PrivateFiles() {}

    public static void createFolder(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            createFolder(parentOf(folder));
            Files.createDirectories(folder, PosixFilePermissions.asFileAttribute(FOLDER));
            restrict(folder);
        }
    }

    /** Creates an empty file unless there is one. */
    static void touch(Path file) throws IOException {
        if (!Files.exists(file)) {
            FileChannel.open(
                            file,
                            Set.of(StandardOpenOption.CREATE, StandardOpenOption.WRITE),
                            PosixFilePermissions.asFileAttribute(FILE))
                    .close();
            restrict(file);
        }
    }

    /** Replaces a file whole or not at all. A symbolic link is written through. */
    public static void replace(Path file, byte[] content) throws IOException {
        Path target = Files.exists(file) ? file.toRealPath() : file;
        createFolder(parentOf(target));
        Path draft = draftOf(target);
        touch(draft);
        try (FileChannel channel =
                FileChannel.open(draft, StandardOpenOption.WRITE, StandardOpenOption.TRUNCATE_EXISTING)) {
            for (ByteBuffer rest = ByteBuffer.wrap(content); rest.hasRemaining(); ) {
                channel.write(rest);
            }
            channel.force(true);
        }
        Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    }

    /** A fixed name, so that what a crash leaves is overwritten by the next write and cannot outlive a forget. */
    public static Path draftOf(Path file) {
        return file.resolveSibling("." + file.getFileName() + ".draft");
    }

    public static void deleteTree(Path root) throws IOException {
        if (Files.exists(root, LinkOption.NOFOLLOW_LINKS)) {
            try (Stream<Path> tree = Files.walk(root)) {
                for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(path);
                }
            }
        }
    }

    /** Whether anyone but its owner has any access. False if there is no such file. */
    public static boolean exposed(Path path) {
        try {
            return !FOLDER.containsAll(Files.getPosixFilePermissions(path));
        } catch (IOException e) {
            return false;
        }
    }

    public static void restrictTree(Path root) throws IOException {
        try (Stream<Path> tree = Files.walk(root.toRealPath())) {
            for (Path path : tree.toList()) {
                restrict(path);
            }
        }
    }

    static void forceFolder(Path folder) throws IOException {
        try (FileChannel channel = FileChannel.open(folder, StandardOpenOption.READ)) {
            channel.force(true);
        }
    }

    private static void restrict(Path path) throws IOException {
        Files.setPosixFilePermissions(path, Files.isDirectory(path) ? FOLDER : FILE);
        handOver(path);
    }

    /** Gives what root made to the owner of its folder: left to root, it would lock Hermes's own user out the next night. */
    public static void handOver(Path path) throws IOException {
        UserPrincipal owner = Files.getOwner(parentOf(path));
        if (Files.getOwner(path).getName().equals("root") && !owner.getName().equals("root")) {
            Files.setOwner(path, owner);
        }
    }

    private static Path parentOf(Path path) {
        return requireNonNull(path.toAbsolutePath().getParent());
    }
}
