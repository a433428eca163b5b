package dreamlog.events;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.FutureTask;

/** Work that another core may take, and that fails exactly as it would have on this thread. */
public final class Futures {
    private Futures() {}

    public static <T> FutureTask<T> start(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        ForkJoinPool.commonPool().execute(task);
        return task;
    }

    /** Does the work here if no other thread has begun it. */
    public static <T> T finish(FutureTask<T> task) {
        task.run();
        try {
            return task.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure("The run was interrupted. The next one carries on.", e);
        }
    }

    /** Lets the work come to its end, whatever that is. */
    public static void abandon(FutureTask<?> task) {
        try {
            finish(task);
        } catch (Failure e) { // The caller is already failing for the same cause.
        }
    }
}
