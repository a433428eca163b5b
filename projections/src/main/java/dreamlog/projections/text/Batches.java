package dreamlog.projections.text;

import dreamlog.events.Futures;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.FutureTask;
import java.util.function.Function;

/** Shares work among threads and returns its results as one thread would have. */
public final class Batches {
    private static final int SIZE = 64;

    /** The work on the items from {@code first} up to {@code end}. */
    public interface Work<T> {
        List<T> on(int first, int end);
    }

    private Batches() {}

    public static <T, R> List<R> each(List<T> items, int threads, Function<T, R> work) {
        return inOrder(
                items.size(),
                threads,
                (first, end) -> items.subList(first, end).stream().map(work).toList());
    }

    /** This thread works from the front and its helpers from the back, so one that starts late costs nothing. */
    public static <T> List<T> inOrder(int items, int threads, Work<T> work) {
        if (threads <= 1 || items <= SIZE) {
            return work.on(0, items);
        }
        List<FutureTask<List<T>>> batches = new ArrayList<>();
        for (int start = 0; start < items; start += SIZE) {
            int first = start;
            batches.add(new FutureTask<>(() -> work.on(first, Math.min(items, first + SIZE))));
        }
        for (int helper = 1; helper < threads; helper++) {
            ForkJoinPool.commonPool().execute(() -> {
                for (int i = batches.size() - 1; i >= 0; i--) {
                    batches.get(i).run();
                }
            });
        }
        batches.forEach(FutureTask::run);
        List<T> all = new ArrayList<>();
        batches.forEach(batch -> all.addAll(Futures.finish(batch)));
        return all;
    }
}
