package dreamlog.ops.answers;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dreamlog.events.Actor;
import dreamlog.events.BadUsage;
import dreamlog.events.PersonEvent.Answer;
import dreamlog.ops.cli.HomeCommand;
import dreamlog.ops.cli.NowOption;
import dreamlog.ops.cli.Shell;
import dreamlog.ops.cli.Terminal;
import dreamlog.pipeline.actions.Rejecting;
import dreamlog.pipeline.answers.MergeAnswers;
import dreamlog.pipeline.catchup.CatchUp;
import dreamlog.pipeline.facts.NamedFact;
import dreamlog.pipeline.home.Config;
import dreamlog.pipeline.home.Context;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.rendering.Report;
import dreamlog.projections.settings.Setting;
import java.nio.file.Path;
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
                    CatchUp.then(
                            context,
                            false,
                            journal ->
                                    new MergeAnswers(context, journal).answer(question.get(), answer, Actor.OPERATOR)),
                    terminal,
                    json);
        } else {
            show(list ? new Rejecting(context).list() : change(new Rejecting(context)));
        }
        return 0;
    }

    private ObjectNode change(Rejecting rejecting) {
        ObjectNode result = Json.object();
        if (undo != null) {
            result.putArray("lifted").addAll(rejecting.lift(undo));
        } else if (report != null) {
            result.putArray("rejected")
                    .addAll(rejecting.promotionsOf(
                            report.isEmpty() ? rejecting.context().home().report() : Path.of(report), reason));
        } else {
            result.putArray("rejected")
                    .add(
                            content == null
                                    ? rejecting.fact(new NamedFact(requireNonNull(fact), null), reason)
                                    : rejecting.text(content, reason));
        }
        return result;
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
