package dreamlog.ops.night;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.BadUsage;
import dreamlog.events.Texts;
import dreamlog.ops.cli.HomeCommand;
import dreamlog.ops.cli.Judges;
import dreamlog.ops.cli.NowOption;
import dreamlog.ops.cli.Shell;
import dreamlog.ops.cli.Terminal;
import dreamlog.ops.health.Check;
import dreamlog.ops.health.Schedule;
import dreamlog.ops.judge.JudgeCommand;
import dreamlog.ops.past.NightView;
import dreamlog.ops.past.WhyCommand;
import dreamlog.ops.setup.StatusCommand;
import dreamlog.pipeline.app.Dreamlog;
import dreamlog.pipeline.app.NightRun;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.judge.Judge;
import dreamlog.pipeline.sources.facts.ChatStores;
import dreamlog.pipeline.sources.facts.FactSources;
import dreamlog.pipeline.sources.facts.TaskOutcomes;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.ChatTrust;
import dreamlog.projections.settings.Setting;
import dreamlog.replay.explain.Explanation;
import dreamlog.replay.past.Moment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "night", description = "Catch up with the home, decide, and write cache/dream.json and the diary.")
public final class NightCommand extends HomeCommand {
    @Mixin
    NowOption now = new NowOption();

    @Mixin
    ReferenceFlags reference = new ReferenceFlags();

    @Option(names = "--dry-run", order = 1, description = "Show what would be decided. Write and send nothing.")
    boolean dryRun;

    @Option(names = "--out", paramLabel = "FILE", order = 2, description = "Also write the report there; - prints it.")
    @Nullable
    String out;

    @Option(
            names = "--explain",
            paramLabel = "FACT",
            order = 3,
            description = "As `why`, but on the home as it is now. Writes nothing.")
    @Nullable
    String explain;

    @Option(
            names = "--forget-sweep",
            order = 200,
            description = "Only forget what the stores have forgotten, and print the counts.")
    boolean forgetSweep;

    @Option(
            names = "--nightly-status",
            order = 199,
            description = "Only say whether the night's job will run. Exit 1 if not.")
    boolean nightlyStatus;

    @Option(names = "--memory-outcomes", order = 201, description = "Only count holographic's task outcomes.")
    boolean outcomes;

    @Option(
            names = "--memory-explain",
            paramLabel = "ATTEMPT",
            order = 202,
            description = "Only show one recall attempt.")
    @Nullable
    String attempt;

    @Option(
            names = "--memory-format",
            paramLabel = "json|text",
            order = 203,
            description = "The form of those two. Default: json.")
    String outcomeFormat = "json";

    @Option(
            names = "--memory-store",
            paramLabel = "KEY",
            order = 204,
            description = "The promoted chat store to take them from.")
    @Nullable
    String outcomeStore;

    @Option(
            names = "--deadline",
            paramLabel = "EPOCH",
            order = 300,
            description = "When this run will be killed; the judge stops well before.")
    @Nullable
    Double deadline;

    @Option(
            names = "--judge-replay",
            paramLabel = "FILE",
            order = 301,
            description = "Take the judge's answers from this file, and send nothing.")
    @Nullable
    Path judgeReplay;

    @Option(names = "--judge-export", paramLabel = "FILE", order = 302, description = "Only do `judge export`.")
    @Nullable
    Path judgeExport;

    @Option(names = "--judge-score", paramLabel = "FILE", order = 303, description = "Only do `judge score`.")
    @Nullable
    Path judgeScore;

    public NightCommand(Shell shell) {
        super(shell);
    }

    @Override
    public Integer call() {
        Context context = context(home(), reference.flags(), now.clock(shell));
        if (nightlyStatus) {
            return StatusCommand.showOne(new Schedule(context).ofNight(), terminal, json);
        }
        if (forgetSweep) {
            return SweepOutput.asJson(new Dreamlog(context).sweep(false).forgets(), terminal);
        }
        if (outcomes || attempt != null) {
            return showOutcomes(context);
        }
        if (judgeExport != null || judgeScore != null) {
            return JudgeCommand.asFlag(shell, context, judgeExport, judgeScore);
        }
        if (judgeReplay != null && !Files.isRegularFile(judgeReplay)) {
            throw new BadUsage("There is no file " + judgeReplay + ". Check the path.");
        }
        Supplier<Judge> judge =
                Judges.forNight(deadline == null ? null : Instant.ofEpochSecond(deadline.longValue()), judgeReplay);
        if (explain != null) {
            String ref = explain;
            WhyCommand.show(
                    new Dreamlog(context)
                            .previewNight(
                                    judge,
                                    (result, texts) -> Explanation.of(
                                            new Moment(result.night(), requireNonNull(result.input()), result.found()),
                                            texts,
                                            ref,
                                            threads())),
                    terminal,
                    json);
            return 0;
        }
        return new Dreamlog(context).night(dryRun, judge, (result, texts) -> show(context, result, texts));
    }

    private int show(Context context, NightRun.Result result, Texts texts) {
        if (result.repeated()) {
            terminal.warn("Nothing is new since night " + result.night().number()
                    + " of the same date, so this is that night again.");
        }
        if (out != null && !out.equals("-") && !dryRun) {
            context.replaceFile(Path.of(out), Json.pretty(result.report()));
        }
        if (json || "-".equals(out)) {
            terminal.json(result.report());
        } else {
            new NightView(terminal, result.night(), texts).show();
            if (dryRun) {
                Check schedule = new Schedule(context).ofNight();
                if (schedule.level() != Check.Level.OK) {
                    terminal.line(Terminal.Tone.WARY, schedule.line());
                }
                terminal.line(
                        Terminal.Tone.FAINT,
                        "Dry run on fact source " + context.settings().text(Setting.FACT_SOURCE)
                                + ": nothing was written or sent.");
            }
        }
        return 0;
    }

    private int showOutcomes(Context context) {
        String key = outcomeStore == null ? null : ChatTrust.storeKey(outcomeStore);
        Optional<Path> file = FactSources.mainStore(context)
                .filter(main -> context.settings().text(Setting.FACT_SOURCE).equals("holographic"))
                .flatMap(main -> key == null ? Optional.of(main) : ChatStores.fileOf(main, key));
        ObjectNode report;
        if (key == null
                ? !context.config().hermes().storeScope().equals("profile")
                : !new ChatTrust(context.settings()).promotedStores().contains(key)) {
            report = TaskOutcomes.status("unsupported_scope");
        } else if (file.isEmpty()) {
            report = TaskOutcomes.status(key == null ? "unsupported" : "unavailable");
        } else {
            report = attempt == null
                    ? TaskOutcomes.summary(context, file.get(), key == null ? "main" : key)
                    : TaskOutcomes.attempt(context, file.get(), attempt);
        }
        if (outcomeFormat.equalsIgnoreCase("text")) {
            terminal.table(
                    Terminal.Tone.STRONG,
                    report.propertyStream()
                            .map(member -> List.of(
                                    member.getKey(),
                                    member.getValue().isValueNode()
                                            ? member.getValue().asText()
                                            : Json.line(member.getValue())))
                            .toList());
        } else {
            terminal.json(report);
        }
        return report.path("status").asText().equals("ok") ? 0 : 1;
    }
}
