package dreamlog.pipeline.app;

import dreamlog.events.FactEvent.StoreKind;
import dreamlog.events.FactEvent.StoreRead;
import dreamlog.events.Failure;
import dreamlog.pipeline.catchup.CatchUp;
import dreamlog.pipeline.effects.Effects;
import dreamlog.pipeline.effects.derived.DerivedFiles;
import dreamlog.pipeline.effects.memory.Messenger;
import dreamlog.pipeline.forget.ForgetReport;
import dreamlog.pipeline.hermes.Bridge;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Forgets what the stores have forgotten, and carries out answers that were typed in a chat. It runs every few minutes, so it opens the log only if some file has changed. */
public final class Sweep {
    /** A file's time is too coarse to tell two writes apart within this long. */
    private static final long SETTLED_MS = 100;

    private Sweep() {}

    /** The forgets that ran, and what to tell people of their answers. */
    public record Result(List<ForgetReport> forgets, String note) {}

    static boolean idle(Context context) {
        return SweepStamp.holds(context, stores -> sources(context, stores));
    }

    static Result run(Context context, Journal journal, Bridge bridge, boolean delivered) {
        List<String> stores = journal.ledger().facts().stores().stream()
                .filter(store -> store.kind() != StoreKind.OWN)
                .map(StoreRead::store)
                .filter(name -> !name.isEmpty())
                .toList();
        List<Path> files = sources(context, stores);
        SweepStamp stamp = new SweepStamp(context, stores, files);
        boolean settled = files.stream()
                .allMatch(file -> file.toFile().length() == 0
                        || file.toFile().lastModified() < System.currentTimeMillis() - SETTLED_MS);
        CatchUp catchUp = new CatchUp(context, journal);
        Optional<String> problem = journal.write(() -> catchUp.beforeAction().problem());
        Effects.run(context, journal, bridge);
        return journal.write(() -> {
            new DerivedFiles(context, journal).writeProposals();
            journal.log().flush();
            // A failed job is announced in its chat each time. Where there are notes, the night names this trouble
            // once.
            if (problem.isPresent() && !context.settings().writesMemory()) {
                throw new Failure("The sweep could not look for forgotten facts. " + problem.get());
            }
            String note =
                    delivered && context.settings().writesMemory() ? new Messenger(context, journal).ofAnswers() : "";
            journal.log().flush();
            if (settled
                    && problem.isEmpty()
                    && journal.ledger().forgets().unfinished().isEmpty()
                    && journal.ledger().memory().bridgeTrouble().isEmpty()) {
                stamp.write();
            }
            return new Result(catchUp.forgets(), note);
        });
    }

    private static List<Path> sources(Context context, List<String> stores) {
        return (context.settings().writesMemory()
                        ? Stream.of(Watched.SETTINGS, Watched.FACTS, Watched.SESSIONS, Watched.MEMORY)
                        : Stream.of(Watched.SETTINGS, Watched.FACTS))
                .flatMap(source -> source.files(context, stores).stream())
                .toList();
    }
}
