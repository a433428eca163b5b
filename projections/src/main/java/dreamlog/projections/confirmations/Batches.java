package dreamlog.projections.confirmations;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Shares work among threads and returns its results as one thread would have. */
final class Batches {
    private static final int SIZE = 128;

    /** The work on the items from {@code first} up to {@code end}. */
    interface Work<T> {
        List<T> on(int first, int end);
    }

    private Batches() {}

    static <T> List<T> inOrder(int items, int threads, Work<T> work) {
        if (threads <= 1 || items <= SIZE) {
            return work.on(0, items);
        }
        List<Callable<List<T>>> batches = new ArrayList<>();
        for (int start = 0; start < items; start += SIZE) {
            int first = start;
            batches.add(() -> work.on(first, Math.min(items, first + SIZE)));
        }
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            List<T> all = new ArrayList<>();
            for (Future<List<T>> batch : pool.invokeAll(batches)) {
                all.addAll(batch.get());
            }
            return all;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Reading was interrupted", e);
        } catch (ExecutionException e) {
            throw new IllegalStateException("Reading failed", e.getCause());
        } finally {
            pool.shutdownNow();
        }
    }
}
