package dreamlog.events.log;

import dreamlog.events.Failure;
import dreamlog.events.LogEvent.Purged;
import dreamlog.events.TextId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Recovers every event of a damaged log that still verifies. The damaged queue is kept aside; the key file never is. */
public final class LogRepair {
    private final Path folder;
    private final Instant now;
    private final List<String> faults = new ArrayList<>();
    private final List<Purged> logged = new ArrayList<>();
    private final NavigableMap<Long, String> lost = new TreeMap<>();
    private Position end = Position.START;

    /**
     * What a repair found and did.
     *
     * @param faults what was wrong; empty if nothing was
     * @param gaps the records that were lost before the end, with the type of each; empty where it cannot be told
     * @param keysLost whether all texts were lost with the key file
     */
    public record Outcome(
            List<String> faults,
            long keptRecords,
            long lostRecords,
            NavigableMap<Long, String> gaps,
            boolean keysLost,
            boolean digestKeyLost,
            @Nullable Path keptAside) {}

    private LogRepair(Path folder, Instant now) {
        this.folder = folder;
        this.now = now;
    }

    public static Outcome run(Path folder, Instant now) {
        if (!LogReader.existsIn(folder)) {
            throw new Failure("There is no log in " + folder + " to repair. Run `dreamlog night` to start one.");
        }
        try (HomeLock lock = HomeLock.waitFor(folder.resolve(LogWriter.WRITE_LOCK))) {
            return new LogRepair(folder, now).repair();
        } catch (IOException e) {
            throw Failure.ofFile("repair the log in", folder, e);
        }
    }

    private Outcome repair() throws IOException {
        boolean keysLost = !keysAreSound();
        boolean digestKeyLost =
                keysLost && folder.resolve(LogWriter.DIGEST_KEY).toFile().length() != LogWriter.DIGEST_KEY_BYTES;
        if (keysLost) {
            Files.deleteIfExists(folder.resolve(KeyFile.NAME));
            Files.deleteIfExists(folder.resolve(KeyFile.NAME + "-journal"));
        }
        try (KeyFile keys = LogWriter.createKeys(folder)) {
            long written = keys.head().seq();
            Path queue = folder.resolve(LogReader.QUEUE);
            Path draft = folder.resolve(LogReader.QUEUE + ".draft");
            if (!Files.exists(queue) && Files.exists(draft)) {
                // An earlier repair was stopped between its two renames.
                LogWriter.installQueue(folder, draft);
            }
            Path aside = null;
            if (!queueIsSound(keys)) {
                aside = rebuildQueue(keys);
            }
            return new Outcome(
                    faults,
                    end.seq() - lost.size(),
                    lost.size() + Math.max(0, written - end.seq()),
                    lost,
                    keysLost,
                    digestKeyLost,
                    aside);
        }
    }

    private boolean keysAreSound() {
        try (KeyFile keys = KeyFile.open(folder)) {
            keys.checkIntegrity();
            keys.digestKey();
            keys.forgets();
            return true;
        } catch (LogDamaged e) {
            faults.add(e.fault());
            return false;
        }
    }

    /** Also brings the key file in step with a sound queue, as a zip of a live home may hold an older one. */
    private boolean queueIsSound(KeyFile keys) {
        List<TextId> unopenable = new ArrayList<>();
        try (LogReader reader = new LogReader(folder, true)) {
            end = reader.read(
                    Position.START, Set.of("Purged")::contains, recorded -> logged.add((Purged) recorded.event()));
            findUnopenable(reader, 1, end.seq(), unopenable);
        } catch (LogDamaged e) {
            faults.add(e.fault());
            return false;
        }
        if (!unopenable.isEmpty()) {
            faults.add(unopenable.size() + " keys do not open their texts");
        }
        logged.forEach(purged -> unopenable.addAll(purged.texts()));
        keys.destroy(unopenable);
        List<Purged> noted = keys.forgets();
        logged.stream()
                .filter(purged -> purged.request() != 0 && !noted.contains(purged))
                .forEach(keys::noteForget);
        keys.moveHead(end);
        return true;
    }

    private static void findUnopenable(LogReader reader, long from, long to, List<TextId> found) {
        try {
            if (to - from < 4096) {
                reader.texts().forEach(from, to, (id, text) -> {});
                return;
            }
        } catch (LogDamaged e) {
            if (from == to) {
                found.addAll(reader.keys.keysBetween(from, to).keySet());
                return;
            }
        }
        long middle = (from + to) / 2;
        findUnopenable(reader, from, middle, found);
        findUnopenable(reader, middle + 1, to, found);
    }

    private @Nullable Path rebuildQueue(KeyFile keys) throws IOException {
        Path queue = folder.resolve(LogReader.QUEUE);
        LogWriter.requireSpace(folder, FrameQueue.fileIn(queue).toFile().length());

        logged.clear();
        List<Purged> forgets = new ArrayList<>();
        Path draft = LogWriter.draftQueue(folder, fresh -> {
            copyGoodRecords(queue, fresh);
            long kept = end.seq();
            // A forget must hold even when its record is lost: its digests keep Hermes's copies out.
            Position last = end;
            for (Purged noted : keys.forgets()) {
                Purged purged = logged.contains(noted) ? noted : cutTo(kept, noted);
                forgets.add(purged);
                if (!logged.contains(purged)) {
                    for (Frame frame : Frame.cut("Purged", Payload.encode(purged, List.of()), last, Frame.sha256())) {
                        fresh.append(frame);
                        last = frame.position();
                    }
                }
            }
        });
        // Without these keys the copy that is kept aside holds no text that a later forget could miss.
        keys.commit(end.seq(), new TreeMap<>());
        keys.replaceForgets(forgets);
        keys.delete(lost.keySet().stream()
                .flatMap(seq -> keys.keysBetween(seq, seq).keySet().stream())
                .toList());
        keys.destroy(Stream.concat(forgets.stream(), logged.stream())
                .flatMap(purged -> purged.texts().stream())
                .toList());
        Path aside = null;
        if (Files.exists(queue)) {
            for (int n = 1; aside == null || Files.exists(aside); n++) {
                aside = folder.resolve("queue.damaged-" + n);
            }
            Files.move(queue, aside, StandardCopyOption.ATOMIC_MOVE);
        }
        LogWriter.installQueue(folder, draft);
        keys.moveHead(end);
        return aside;
    }

    private void copyGoodRecords(Path damaged, FrameQueue fresh) {
        Rechaining chain = new Rechaining(fresh, now);
        Path file = FrameQueue.fileIn(damaged);
        if (Files.exists(file)) {
            try (Salvage salvage = new Salvage(file)) {
                chain.copy(salvage);
            } catch (IOException e) {
                throw Failure.ofFile("read", file, e);
            }
        }
        if (chain.end.seq() == 0) {
            chain.append(LogWriter.firstFrame(now));
        }
        end = chain.end;
        logged.addAll(chain.purges);
        lost.putAll(chain.lost);
    }

    /** Sequence numbers past the cut will be given out again, so a forget must stop naming them. */
    private static Purged cutTo(long lastSeq, Purged purged) {
        return new Purged(
                purged.request() <= lastSeq ? purged.request() : -1,
                purged.at(),
                purged.facts().stream().filter(fact -> fact <= lastSeq).toList(),
                purged.refs(),
                purged.texts().stream().filter(text -> text.seq() <= lastSeq).toList(),
                purged.barred(),
                purged.heardUntil(),
                purged.chat(),
                purged.kept().stream()
                        .filter(kept ->
                                kept.message() <= lastSeq && kept.subject().seq() <= lastSeq)
                        .toList());
    }
}
