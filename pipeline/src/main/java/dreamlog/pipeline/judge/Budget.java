package dreamlog.pipeline.judge;

import dreamlog.pipeline.models.Retries;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A night's caps on time, attempts and money, which every attempt passes, retries included. */
final class Budget implements Retries.Allowance {
    private final long endNanos;
    private final int maxAttempts;
    private final double maxCostUsd;
    private int attempts;
    private int underWay;
    private double spentUsd;
    private double dearestUsd;
    private @Nullable String stopReason;

    Budget(Duration time, int maxAttempts, double maxCostUsd) {
        endNanos = System.nanoTime() + time.toNanos();
        this.maxAttempts = maxAttempts;
        this.maxCostUsd = maxCostUsd;
    }

    @Override
    public Duration timeLeft() {
        return Duration.ofNanos(Math.max(0, endNanos - System.nanoTime()));
    }

    /** Whether no more may be sent. Ask only when something is waiting to be, since it names the cap as the reason to stop. */
    @Override
    public synchronized boolean exhausted() {
        if (timeLeft().isZero()) {
            stop("deadline");
        } else if (attempts >= maxAttempts) {
            stop("attempts");
        } else if (spentUsd >= maxCostUsd) {
            stop("cost");
        }
        return stopReason != null;
    }

    /** Takes one attempt. Near the cap on cost it waits for those under way, so that only one call can overshoot. */
    synchronized boolean admit() throws InterruptedException {
        while (underWay > 0 && spentUsd + underWay * dearestUsd >= maxCostUsd) {
            wait();
        }
        if (exhausted()) {
            return false;
        }
        attempts++;
        underWay++;
        return true;
    }

    synchronized void settle(double costUsd) {
        spentUsd += costUsd;
        dearestUsd = Math.max(dearestUsd, costUsd);
        underWay--;
        notifyAll();
    }

    /** Gives back an attempt that was admitted and never sent. */
    synchronized void refund() {
        attempts--;
        settle(0);
    }

    synchronized void stop(String reason) {
        stopReason = stopReason == null ? reason : stopReason;
    }

    synchronized int attempts() {
        return attempts;
    }

    synchronized double spentUsd() {
        return spentUsd;
    }

    synchronized @Nullable String stopReason() {
        return stopReason;
    }
}
