package dreamlog.projections.text;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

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

    public static <T> List<T> inOrder(int items, int threads, Work<T> work) {
        if (threads <= 1 || items <= SIZE) {
            return work.on(0, items);
        }
        return IntStream.rangeClosed(0, (items - 1) / SIZE)
                .parallel()
                .mapToObj(batch -> work.on(batch * SIZE, Math.min(items, (batch + 1) * SIZE)))
                .flatMap(List::stream)
                .toList();
    }
}
