package dreamlog.pipeline.app;

import dreamlog.events.FactEvent.StoreRead;
import dreamlog.pipeline.home.Config;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.Home;
import dreamlog.pipeline.sources.facts.FactSources;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.settings.Setting;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** The files whose change calls for a catch-up, by source. A source's state is the sizes and times of its files. */
public enum Watched {
    SETTINGS,
    SESSIONS,
    MEMORY,
    FACTS,
    /** Changes when another process writes to the log. */
    LOG;

    public String stateIn(Context context, Ledger ledger) {
        return stateOf(files(
                context, ledger.facts().stores().stream().map(StoreRead::store).toList()));
    }

    public List<Path> files(Context context, Collection<String> knownStores) {
        Home home = context.home();
        return switch (this) {
            case SETTINGS ->
                List.of(
                        Config.fileOf(home, context.config().environment(), Config.Flags.NONE),
                        home.root().resolve("config.yaml"),
                        home.root().resolve(".env"));
            case SESSIONS -> withWal(Stream.of(home.stateDb()));
            case MEMORY ->
                Stream.concat(
                                context.settings().list(Setting.MEMORY_PATHS).stream()
                                        .map(home::resolve),
                                Stream.of(context.path(Setting.PENDING_DIR)))
                        .toList();
            case FACTS -> withWal(FactSources.all(context).stream().flatMap(source -> source.files(knownStores)));
            case LOG -> List.of(home.log().resolve("keys.db"));
        };
    }

    private static List<Path> withWal(Stream<Path> databases) {
        return databases
                .flatMap(file -> Stream.of(file, file.resolveSibling(file.getFileName() + "-wal")))
                .toList();
    }

    /** An empty file counts as none, since merely reading a database can leave an empty WAL beside it. */
    public static String stateOf(List<Path> files) {
        StringBuilder state = new StringBuilder();
        for (Path file : files) {
            long size = file.toFile().length();
            state.append(size)
                    .append('@')
                    .append(size == 0 ? 0 : file.toFile().lastModified())
                    .append(' ');
        }
        return state.toString();
    }
}
