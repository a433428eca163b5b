package dreamlog.pipeline.app;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.TextFiles;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/**
 * The state of the files when a sweep last left nothing to do. The job's script, {@code gate.py}, reads it too, and starts
 * no Java while it holds.
 */
final class SweepStamp {
    private final Context context;
    private final ObjectNode json;

    /** Notes the sources now, before they are read, so that a change during the sweep calls for another. */
    SweepStamp(Context context, List<String> stores, List<Path> sources) {
        this.context = context;
        json = Json.object().put("home", context.home().root().toString());
        json.set("stores", Json.strings(stores));
        note(sources);
    }

    static boolean holds(Context context, Function<List<String>, List<Path>> sourcesOfStores) {
        return TextFiles.readRoughly(file(context), TextFiles.MIB)
                .flatMap(Settings::json)
                .filter(saved -> {
                    List<String> stores = Settings.strings(saved.path("stores"));
                    return saved.equals(new SweepStamp(context, stores, sourcesOfStores.apply(stores)).withLog());
                })
                .isPresent();
    }

    void write() {
        context.replaceFile(file(context), Json.line(withLog()));
    }

    private ObjectNode withLog() {
        note(Watched.LOG.files(context, List.of()));
        return json;
    }

    private void note(List<Path> files) {
        files.forEach(file -> json.withObjectProperty("files")
                .put(
                        file.toAbsolutePath().toString(),
                        Watched.stateOf(List.of(file)).strip()));
    }

    private static Path file(Context context) {
        return context.home().log().resolve("swept");
    }
}
