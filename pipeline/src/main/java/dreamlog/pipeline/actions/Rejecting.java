package dreamlog.pipeline.actions;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Failure;
import dreamlog.pipeline.answers.RejectList;
import dreamlog.pipeline.catchup.CatchUp;
import dreamlog.pipeline.derived.DerivedFiles;
import dreamlog.pipeline.facts.NamedFact;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.TextFiles;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.rendering.MergeJson;
import dreamlog.projections.rendering.Quoter;
import dreamlog.projections.settings.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** Keeps facts out of every report, or lets them back in. Each call returns the rejections that it made or lifted. */
public record Rejecting(Context context) {
    public ObjectNode fact(NamedFact fact, String reason) {
        return change(list -> list.rejectFact(fact.refIfUnchanged(list.journal()), reason));
    }

    public ObjectNode text(String text, String reason) {
        return change(list -> list.rejectText(text, reason));
    }

    public List<ObjectNode> promotionsOf(Path report, String reason) {
        return change(list -> list.rejectPromotions(
                TextFiles.read(report, 64 * TextFiles.MIB)
                        .flatMap(Settings::json)
                        .orElseThrow(() -> new Failure("There is no readable report at " + report
                                + ". Run `dreamlog night` or `dreamlog rebuild`.")),
                reason));
    }

    public List<ObjectNode> lift(String keyOrFact) {
        return change(list -> list.undo(keyOrFact));
    }

    /** The rejections, and the merge questions with their answers. */
    public ObjectNode list() {
        return CatchUp.then(context, true, journal -> {
            ObjectNode result = Json.object();
            result.putArray("rejected").addAll(new RejectList(context.now(), journal).list());
            return result.set(
                    "proposals",
                    new MergeJson(new Quoter(journal.texts()))
                            .file(journal.ledger())
                            .path("proposals"));
        });
    }

    private <T> T change(Function<RejectList, T> change) {
        return CatchUp.then(context, false, journal -> {
            T result = change.apply(new RejectList(context.now(), journal));
            new DerivedFiles(context, journal).writeRecall();
            return result;
        });
    }
}
