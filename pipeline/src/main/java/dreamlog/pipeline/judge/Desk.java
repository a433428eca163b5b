package dreamlog.pipeline.judge;

import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.LongConsumer;
import java.util.function.Supplier;

/** Runs errands on a few threads while the calling thread does their paperwork, because the log belongs to one thread. */
final class Desk {
    private static final int HANDS = 4;

    private final BlockingQueue<Runnable> inbox = new LinkedBlockingQueue<>();
    private int finished;

    /** Called from an errand. If the work throws, {@link #run} does, and the errand is interrupted. */
    <T> T call(Supplier<T> work) throws InterruptedException {
        BlockingQueue<T> result = new LinkedBlockingQueue<>();
        inbox.add(() -> result.add(work.get()));
        return result.take();
    }

    /** Starts the errands in their order and returns when all have ended, telling {@code progress} how many have. */
    void run(List<Runnable> errands, LongConsumer progress) {
        ExecutorService hands = Executors.newFixedThreadPool(HANDS, work -> {
            Thread thread = new Thread(work, "judge");
            thread.setDaemon(true);
            return thread;
        });
        try {
            errands.forEach(errand -> hands.execute(() -> inbox.add(ending(errand, progress))));
            while (finished < errands.size()) {
                inbox.take().run();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Interrupted();
        } finally {
            hands.shutdownNow();
        }
    }

    private Runnable ending(Runnable errand, LongConsumer progress) {
        try {
            errand.run();
            return () -> progress.accept(++finished);
        } catch (RuntimeException | Error e) {
            return () -> {
                throw e;
            };
        }
    }

    /** An interruption, in a form that passes through Resilience4j. */
    static final class Interrupted extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }
}
