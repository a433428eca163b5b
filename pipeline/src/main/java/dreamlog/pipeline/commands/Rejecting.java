package dreamlog.pipeline.commands;

import dreamlog.events.Failure;
import dreamlog.pipeline.home.TextFiles;
import dreamlog.pipeline.journal.Command;
import dreamlog.pipeline.sources.facts.NamedFact;
import dreamlog.projections.rendering.ListedRejection;
import dreamlog.projections.settings.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** Keeps facts out of every report, or lets them back in. Each command gives the rejections that it made or lifted. */
public final class Rejecting {
    private Rejecting() {}

    public static Command<List<ListedRejection>> fact(NamedFact fact, String reason) {
        return change(list ->
                List.of(list.rejectFact(fact.refIfUnchanged(list.journal().ledger()), reason)));
    }

    public static Command<List<ListedRejection>> text(String text, String reason) {
        return change(list -> List.of(list.rejectText(text, reason)));
    }

    public static Command<List<ListedRejection>> promotionsOf(Path report, String reason) {
        return change(list -> list.rejectPromotions(
                TextFiles.read(report, 64 * TextFiles.MIB)
                        .flatMap(Settings::json)
                        .orElseThrow(() -> new Failure("There is no readable report at " + report
                                + ". Run `dreamlog night` or `dreamlog rebuild`.")),
                reason));
    }

    public static Command<List<ListedRejection>> lift(String keyOrFact) {
        return change(list -> list.undo(keyOrFact));
    }

    private static Command<List<ListedRejection>> change(Function<RejectList, List<ListedRejection>> change) {
        return (context, journal) -> {
            List<ListedRejection> changed = change.apply(new RejectList(context.now(), journal));
            return () -> changed;
        };
    }
}
