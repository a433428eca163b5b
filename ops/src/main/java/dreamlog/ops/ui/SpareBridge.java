package dreamlog.ops.ui;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.pipeline.app.Watched;
import dreamlog.pipeline.hermes.Bridge;
import dreamlog.pipeline.hermes.BridgeProcess;
import dreamlog.pipeline.home.Context;
import dreamlog.projections.rendering.Json;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Starts Hermes while a person reads a question, since that takes most of the time that an answer does. Each process serves one
 * action and then ends, so one that waits has seen no text.
 */
final class SpareBridge implements AutoCloseable {
    private static final Duration STARTED_WITHIN = Duration.ofSeconds(45);
    private static final int KEPT_MINUTES = 10;

    /** @param files the state of what Hermes read as it started */
    private record Spare(CompletableFuture<Bridge> bridge, String files) {
        void end() {
            bridge.join().close();
        }
    }

    private final AtomicReference<@Nullable Spare> spare = new AtomicReference<>();

    synchronized void prepare(Context context) {
        if (spare.get() != null || !context.settings().writesMemory()) {
            return;
        }
        Spare started = new Spare(CompletableFuture.supplyAsync(() -> start(context)), filesOf(context));
        spare.set(started);
        CompletableFuture.delayedExecutor(KEPT_MINUTES, TimeUnit.MINUTES).execute(() -> {
            if (spare.compareAndSet(started, null)) {
                started.end();
            }
        });
    }

    private static Bridge start(Context context) {
        Bridge bridge = new BridgeProcess(context);
        try {
            bridge.call(Json.object().put("op", "memory"), STARTED_WITHIN);
        } catch (Bridge.Unavailable e) {
            // The action that needs it tries again, and says what is wrong.
            bridge.close();
        }
        return bridge;
    }

    private static String filesOf(Context context) {
        return Watched.stateOf(
                List.of(context.home().resolve("config.yaml"), BridgeProcess.commandFile(context.home())));
    }

    /** For one action. It takes the waiting process only if it is called. */
    Bridge lend(Context context) {
        return new Bridge() {
            private @Nullable Bridge taken;

            @Override
            public JsonNode call(ObjectNode request, Duration limit) {
                if (taken == null) {
                    taken = take(context);
                }
                return taken.call(request, limit);
            }

            @Override
            public void close() {
                Optional.ofNullable(taken).ifPresent(Bridge::close);
            }
        };
    }

    private Bridge take(Context context) {
        Optional<Spare> waiting = Optional.ofNullable(spare.getAndSet(null));
        if (waiting.isPresent() && waiting.get().files().equals(filesOf(context))) {
            return waiting.get().bridge().join();
        }
        waiting.ifPresent(Spare::end);
        return new BridgeProcess(context);
    }

    @Override
    public void close() {
        Optional.ofNullable(spare.getAndSet(null)).ifPresent(Spare::end);
    }
}
