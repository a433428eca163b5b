package dreamlog.pipeline.judge;

import dreamlog.pipeline.models.Retries;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.LongConsumer;
import java.util.function.Supplier;

/** Runs tasks on a few threads while the calling thread writes for them, because the log belongs to one thread. */
final class Workers {
    private static final int THREADS = 4;

    private final BlockingQueue<Runnable> inbox = new LinkedBlockingQueue<>();
    private int finished;

    /** Called from a task. If the work throws, {@link #run} does, and the task is interrupted. */
    <T> T call(Supplier<T> work) throws InterruptedException {
        BlockingQueue<T> result = new LinkedBlockingQueue<>();
        inbox.add(() -> result.add(work.get()));
        return result.take();
    }

    /** Starts the tasks in their order and returns when all have ended, telling {@code progress} how many have. */
    void run(List<Runnable> tasks, LongConsumer progress) {
        ExecutorService pool = Executors.newFixedThreadPool(THREADS, work -> {
            Thread thread = new Thread(work, "judge");
            thread.setDaemon(true);
            return thread;
        });
        try {
            tasks.forEach(task -> pool.execute(() -> inbox.add(ending(task, progress))));
            while (finished < tasks.size()) {
                inbox.take().run();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Retries.Interrupted();
        } finally {
            pool.shutdownNow();
        }
    }

    private Runnable ending(Runnable task, LongConsumer progress) {
        try {
            task.run();
            return () -> progress.accept(++finished);
        } catch (RuntimeException | Error e) {
            return () -> {
                throw e;
            };
        }
    }
}
