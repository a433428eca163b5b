package dreamlog.events;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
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
    private final int mostUnderWay;
    private final Deque<FutureTask<List<R>>> underWay = new ArrayDeque<>();
    private List<T> items = new ArrayList<>();
    private long bytes;

    public Relay(Function<T, R> step, Consumer<R> results) {
        this(step, results, BATCHES_UNDER_WAY);
    }

    public Relay(Function<T, R> step, Consumer<R> results, int mostUnderWay) {
        this.step = step;
        this.results = results;
        this.mostUnderWay = mostUnderWay;
    }

    public void add(T item, int itemBytes) {
        items.add(item);
        bytes += itemBytes;
        if (items.size() == BATCH_ITEMS || bytes > BATCH_BYTES) {
            startBatch();
        }
    }

    /** For an item that is work enough for a thread. */
    public void addAlone(T item) {
        items.add(item);
        startBatch();
    }

    private void startBatch() {
        underWay.add(Futures.start(takeBatch()));
        if (underWay.size() > mostUnderWay) {
            deliverOldest();
        }
    }

    /** Lets the steps that have been started come to their end, and hands nothing on. */
    public void abandon() {
        underWay.forEach(Futures::abandon);
    }

    /** Hands on all that is left. */
    public void finish() {
        underWay.add(new FutureTask<>(takeBatch()));
        while (!underWay.isEmpty()) {
            deliverOldest();
        }
    }

    /** Rather than wait, this thread takes the newest batches that the other has not begun. */
    private void deliverOldest() {
        FutureTask<List<R>> oldest = underWay.remove();
        for (Iterator<FutureTask<List<R>>> newer = underWay.descendingIterator();
                newer.hasNext() && !oldest.isDone(); ) {
            newer.next().run();
        }
        Futures.finish(oldest).forEach(results);
    }

    private Callable<List<R>> takeBatch() {
        List<T> batch = items;
        items = new ArrayList<>();
        bytes = 0;
        return () -> {
            List<R> done = new ArrayList<>(batch.size());
            for (T item : batch) {
                done.add(step.apply(item));
            }
            return done;
        };
    }
}
