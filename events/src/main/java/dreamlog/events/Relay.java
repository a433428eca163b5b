package dreamlog.events;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Passes a stream of items through a step that needs no shared state, on another core, and hands the results on in
 * their order. The feeding thread does the rest, so a short stream never leaves it.
 */
public final class Relay<T, R> {
    private static final int BATCH_ITEMS = 256;
    private static final int BATCH_BYTES = 512 << 10;
    private static final int BATCHES_UNDER_WAY = 3;

    private final Function<T, R> step;
    private final Consumer<R> results;
    private final Deque<Batch> underWay = new ArrayDeque<>();
    private List<T> items = new ArrayList<>();
    private long bytes;

    public Relay(Function<T, R> step, Consumer<R> results) {
        this.step = step;
        this.results = results;
    }

    public void add(T item, int itemBytes) {
        items.add(item);
        bytes += itemBytes;
        if (items.size() == BATCH_ITEMS || bytes > BATCH_BYTES) {
            Batch batch = new Batch(items);
            underWay.add(batch);
            items = new ArrayList<>();
            bytes = 0;
            ForkJoinPool.commonPool().execute(batch.task);
            if (underWay.size() > BATCHES_UNDER_WAY) {
                deliverOldest();
            }
        }
    }

    /** Hands on all that is left. */
    public void finish() {
        underWay.add(new Batch(items));
        items = new ArrayList<>();
        while (!underWay.isEmpty()) {
            deliverOldest();
        }
    }

    /** Rather than wait, this thread takes the newest batches that the other has not begun. */
    private void deliverOldest() {
        Batch oldest = underWay.remove();
        for (Iterator<Batch> newer = underWay.descendingIterator(); newer.hasNext() && !oldest.task.isDone(); ) {
            newer.next().task.run();
        }
        oldest.outcome().forEach(results);
    }

    private final class Batch {
        final FutureTask<List<R>> task;

        Batch(List<T> batch) {
            task = new FutureTask<>(() -> batch.stream().map(step).toList());
        }

        List<R> outcome() {
            return Futures.finish(task);
        }
    }
}
