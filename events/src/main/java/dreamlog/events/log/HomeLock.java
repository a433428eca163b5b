package dreamlog.events.log;

import static java.util.Objects.requireNonNull;

import dreamlog.events.Failure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;

/** A lock between processes, which the system drops when its holder dies, and between the threads of this one. */
public final class HomeLock implements AutoCloseable {
    // Closing any channel to a file drops all of the process's locks on it, so only the holder may open one.
    private static final Map<Path, Semaphore> TURNS = new ConcurrentHashMap<>();

    private final Semaphore turn;
    private final FileChannel channel;

    private HomeLock(Semaphore turn, FileChannel channel) {
        this.turn = turn;
        this.channel = channel;
    }

    public static HomeLock waitFor(Path file) {
        return acquire(file, true).orElseThrow();
    }

    /** Empty if another holds the lock. */
    public static Optional<HomeLock> tryFor(Path file) {
        return acquire(file, false);
    }

    private static Optional<HomeLock> acquire(Path file, boolean wait) {
        Semaphore turn = TURNS.computeIfAbsent(file.toAbsolutePath().normalize(), path -> new Semaphore(1, true));
        if (wait) {
            turn.acquireUninterruptibly();
        } else if (!turn.tryAcquire()) {
            return Optional.empty();
        }
        try {
            PrivateFiles.createFolder(requireNonNull(file.toAbsolutePath().getParent()));
            PrivateFiles.touch(file);
            HomeLock lock = new HomeLock(turn, FileChannel.open(file, StandardOpenOption.WRITE));
            if ((wait ? lock.channel.lock() : lock.channel.tryLock()) != null) {
                return Optional.of(lock);
            }
            lock.close();
            return Optional.empty();
        } catch (IOException e) {
            turn.release();
            throw Failure.ofFile("lock", file, e);
        }
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            turn.release();
        }
    }
}
