package dreamlog.ops.simulation;

import dreamlog.events.log.WritePoint;
import dreamlog.pipeline.home.Home;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/** A zip taken while a command writes: it reaches the key file at one step of the write, and the queue at another. */
final class TornBackup implements Consumer<WritePoint> {
    private final Map<Path, Integer> stepsToWait = new LinkedHashMap<>();
    private final Map<Path, byte[]> copies = new LinkedHashMap<>();
    private int steps;

    TornBackup(Home home, Dice dice) {
        stepsToWait.put(home.log().resolve("keys.db"), dice.below(30));
        stepsToWait.put(Damage.queueOf(home), dice.below(30));
    }

    @Override
    public void accept(WritePoint point) {
        stepsToWait.forEach((file, wait) -> {
            try {
                if (wait == steps) {
                    copies.put(file, Files.readAllBytes(file));
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        steps++;
    }

    /** A file that the zip reached only after the command had ended stays as it is. */
    void restore() throws IOException {
        for (Map.Entry<Path, byte[]> copy : copies.entrySet()) {
            Files.write(copy.getKey(), copy.getValue());
        }
    }

    @Override
    public String toString() {
        return "a zip with the keys and the queue of steps " + stepsToWait.values();
    }
}
