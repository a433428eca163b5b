package dreamlog.pipeline.tail;

import dreamlog.events.FactEvent.StoreRead;
import dreamlog.events.Failure;
import dreamlog.pipeline.catchup.CatchUp;
import dreamlog.pipeline.derived.DerivedFiles;
import dreamlog.pipeline.forget.ForgetReport;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.TextFiles;
import dreamlog.pipeline.journal.Journal;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Forgets what the stores have forgotten. It runs every few minutes, so it opens the log only if some file has changed. */
public final class Sweep {
    /** A file's time is too coarse to tell two writes apart within this long. */
    private static final long SETTLED_MS = 100;

    private Sweep() {}

    public static List<ForgetReport> run(Context context) {
        Path stamp = context.home().log().resolve("swept");
        List<String> seen =
                TextFiles.read(stamp, TextFiles.MIB).orElse("").lines().toList();
        if (!seen.isEmpty()
                && seen.get(0)
                        .equals(Watched.stateOf(sources(context, seen.subList(1, seen.size()))) + logState(context))) {
            return List.of();
        }
        try (Journal journal = Journal.open(context)) {
            return journal.write(() -> {
                List<String> stores = journal.ledger().facts().stores().stream()
                        .map(StoreRead::store)
                        .filter(name -> !name.isEmpty())
                        .toList();
                List<Path> files = sources(context, stores);
                String before = Watched.stateOf(files);
                boolean settled = files.stream()
                        .allMatch(file -> file.toFile().length() == 0
                                || file.toFile().lastModified() < System.currentTimeMillis() - SETTLED_MS);
                CatchUp catchUp = new CatchUp(context, journal);
                Optional<String> problem = catchUp.beforeAction().problem();
                new DerivedFiles(context, journal).writeProposals();
                journal.log().flush();
                if (problem.isPresent()) {
                    throw new Failure("The sweep could not look for forgotten facts. " + problem.get());
                }
                if (settled && journal.ledger().forgets().unfinished().isEmpty()) {
                    context.replaceFile(stamp, before + logState(context) + "\n" + String.join("\n", stores));
                }
                return catchUp.forgets();
            });
        }
    }

    private static List<Path> sources(Context context, List<String> stores) {
        return Stream.of(Watched.SETTINGS, Watched.FACTS)
                .flatMap(source -> source.files(context, stores).stream())
                .toList();
    }

    private static String logState(Context context) {
        return Watched.stateOf(Watched.LOG.files(context, List.of()));
    }
}
