package dreamlog.ops.answers;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dreamlog.events.BadUsage;
import dreamlog.events.PersonEvent.Answer;
import dreamlog.events.PersonEvent.FactRejected;
import dreamlog.ops.cli.HomeCommand;
import dreamlog.ops.cli.NowOption;
import dreamlog.ops.cli.Shell;
import dreamlog.ops.cli.Terminal;
import dreamlog.pipeline.app.Dreamlog;
import dreamlog.pipeline.app.Present;
import dreamlog.pipeline.commands.Answering;
import dreamlog.pipeline.commands.Rejecting;
import dreamlog.pipeline.home.Config;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.sources.facts.NamedFact;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.rendering.ListedRejection;
import dreamlog.projections.rendering.MergeJson;
import dreamlog.projections.rendering.Quoter;
import dreamlog.projections.report.rendering.Report;
import dreamlog.projections.settings.Setting;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "reject", description = "Keep a fact out of every report, list what is kept out, or lift that.")
public final class RejectCommand extends HomeCommand {
    @Parameters(arity = "0..1", paramLabel = "FACT", description = "The id of the fact to reject.")
    @Nullable
    String fact;

    @Option(names = "--content", paramLabel = "TEXT", description = "Reject this text, under whatever id it is stored.")
    @Nullable
    String content;

    @Option(names = "--reason", paramLabel = "TEXT", description = "Why, for later.")
    String reason = "";

    @Option(
            names = "--from-report",
            arity = "0..1",
            paramLabel = "FILE",
            fallbackValue = "",
            description = "Reject every promotion of the last report.")
    @Nullable
    String report;

    @Option(names = "--list", description = "List the rejections and the merge questions.")
    boolean list;

    @Option(
            names = "--undo",
            paramLabel = "KEY|FACT|D-17",
            description = "Lift a rejection, or reopen a merge question.")
    @Nullable
    String undo;

    @Option(names = "--not-duplicates", paramLabel = "D-17", description = "The same as `answer D-17 no`.")
    @Nullable
    String different;

    @Option(
            names = "--stale",
            paramLabel = "D-17",
            description = "Close an open question, so that its pair may be asked about again.")
    @Nullable
    String stale;

    @Option(
            names = "--state",
            paramLabel = "FILE",
            description = "state.rejected: a reject list of hermes-dreaming's to take over.")
    @Nullable
    String state;

    @Mixin
    NowOption now = new NowOption();

    public RejectCommand(Shell shell) {
        super(shell);
    }

    @Override
    public Integer call() {
        if (Stream.of(fact, content, report, undo, different, stale)
                                .filter(Objects::nonNull)
                                .count()
                        + (list ? 1 : 0)
                != 1) {
            throw new BadUsage(
                    "Give a fact's id or one of --content, --from-report, --list, --undo, --not-duplicates and --stale.");
        }
        Map<String, JsonNode> flags =
                state == null ? Map.of() : Map.of(Setting.STATE_REJECTED.key(), TextNode.valueOf(state));
        Context context = context(home(), new Config.Flags(null, flags), now.clock(shell));
        String reopened = undo != null && undo.matches("(?i)D-\\d+") ? undo : null;
        Optional<String> question =
                Stream.of(different, stale, reopened).filter(Objects::nonNull).findAny();
        if (question.isPresent()) {
            Answer answer = reopened != null ? Answer.UNDO : different != null ? Answer.NO : Answer.STALE;
            AnswerCommand.show(
                    new Dreamlog(context).run(new Answering(question.get(), answer, null).toMerge()), terminal, json);
        } else {
            show(
                    list
                            ? new Dreamlog(context).ask(RejectCommand::listed)
                            : Json.object()
                                    .set(
                                            undo == null ? "rejected" : "lifted",
                                            Json.of(new Dreamlog(context).run(change(context)))));
        }
        return 0;
    }
    /** The rejections, oldest first, and the merge questions with their answers. */
    private static ObjectNode listed(Present present) {
        ObjectNode result = Json.object()
                .set(
                        "rejected",
                        Json.of(present.ledger().objections().rejections().values().stream()
                                .sorted(Comparator.comparing(FactRejected::at))
                                .map(one -> ListedRejection.of(
                                        one, present.texts(), present.context().now()))
                                .toList()));
        return result.set(
                "proposals",
                new MergeJson(new Quoter(present.texts()))
                        .file(present.ledger())
                        .path("proposals"));
    }

    private dreamlog.pipeline.journal.Command<List<ListedRejection>> change(Context context) {
        if (undo != null) {
            return Rejecting.lift(undo);
        }
        if (report != null) {
            return Rejecting.promotionsOf(report.isEmpty() ? context.home().report() : Path.of(report), reason);
        }
        return content == null
                ? Rejecting.fact(new NamedFact(requireNonNull(fact), null), reason)
                : Rejecting.text(content, reason);
    }

    private void show(ObjectNode result) {
        if (json) {
            terminal.json(result);
            return;
        }
        String key = result.has("lifted") ? "lifted" : "rejected";
        terminal.line(Report.counted(result.path(key).size(), "fact")
                + (key.equals("lifted") ? " no longer rejected." : " rejected."));
        terminal.table(
                Terminal.Tone.FAINT,
                result.path(key)
                        .valueStream()
                        .map(one -> List.of(
                                one.path("key").asText(),
                                "#" + one.path("fact_id").asText("-"),
                                one.path("age_days") + " d",
                                one.path("content").asText(),
                                one.path("reason").asText()))
                        .toList());
        terminal.section(
                "Merge questions",
                Terminal.Tone.STRONG,
                result.path("proposals")
                        .propertyStream()
                        .map(one -> List.of(
                                one.getKey(),
                                one.getValue().path("status").asText(),
                                one.getValue().at("/keep/content").asText() + " | "
                                        + one.getValue().at("/copy/content").asText()))
                        .toList());
    }
}
