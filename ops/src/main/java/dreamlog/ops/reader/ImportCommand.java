package dreamlog.ops.reader;

import dreamlog.events.BadUsage;
import dreamlog.events.Failure;
import dreamlog.ops.cli.HomeCommand;
import dreamlog.ops.cli.NowOption;
import dreamlog.ops.cli.Shell;
import dreamlog.pipeline.app.Dreamlog;
import dreamlog.pipeline.hermes.Bridge;
import dreamlog.pipeline.hermes.BridgeProcess;
import dreamlog.pipeline.home.Config;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.imports.Import;
import dreamlog.pipeline.reader.Backfill;
import dreamlog.pipeline.sources.exports.Skip;
import dreamlog.pipeline.sources.exports.Survey;
import dreamlog.pipeline.sources.exports.Survey.Memory;
import dreamlog.projections.report.rendering.Report;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "import",
        description =
                "Learn from your history with ChatGPT or Claude, or take over a list of memories. It shows the cost first, and resumes after a stop.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  dreamlog import chatgpt-export.zip --dry-run",
            "  dreamlog import conversations-000.zip memories-000.zip --days 365",
            "  dreamlog import ~/.openclaw/workspace/USER.md",
            "  dreamlog import --undo"
        })
public final class ImportCommand extends HomeCommand {
    private static final int MOST_DAYS = 36_500;

    @Parameters(
            paramLabel = "FILE",
            description = "An export, as its ZIP, folder or JSON file; or a text or Markdown list of memories.")
    List<Path> files = List.of();

    @Option(names = "--days", paramLabel = "N", description = "Only the chats of the last N days. Default: all.")
    @Nullable
    Integer days;

    @Option(
            names = "--dry-run",
            description = "Only count, estimate the tokens and list the memories. Send and keep nothing.")
    boolean dryRun;

    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask before sending chats, or before taking a file that holds only memories.")
    boolean sure;

    @Option(names = "--memories", description = "Also take the memories inside an export of chats, without asking.")
    boolean memories;

    @Option(names = "--account", paramLabel = "ID", description = "Yours, where a team's export holds several.")
    String account = "";

    @Option(names = "--custom-gpts", description = "Also read the chats with custom GPTs, which may be role play.")
    boolean customGpts;

    @Option(
            names = "--undo",
            description = "Take back and erase the latest import or, with FILE, each that brought some of it.")
    boolean undo;

    @Mixin
    NowOption now = new NowOption();

    public ImportCommand(Shell shell) {
        super(shell);
    }

    @Override
    public Integer call() {
        if ((days != null && (days < 1 || days > MOST_DAYS)) || (undo && (dryRun || days != null))) {
            throw new BadUsage("--days takes 1 to " + MOST_DAYS + ", and --undo goes with neither it nor --dry-run.");
        }
        if (files.isEmpty() && !undo) {
            throw new BadUsage(
                    "Name the export, as in `dreamlog import chatgpt-export.zip`. See `dreamlog import --help`.");
        }
        Context context = context(home(), Config.Flags.NONE, now.clock(shell));
        try (Bridge bridge = new BridgeProcess(context)) {
            ImportOutput output = new ImportOutput(terminal, json, context);
            if (undo) {
                output.undone(new Dreamlog(context, bridge).undoImport(files.isEmpty() ? null : read(context)));
                return 0;
            }
            return bringIn(read(context), context, bridge, output);
        }
    }

    private Import read(Context context) {
        return Import.of(
                context,
                files,
                days == null ? Instant.EPOCH : context.now().minus(Duration.ofDays(days)),
                account.strip(),
                customGpts || undo);
    }

    private int bringIn(Import found, Context context, Bridge bridge, ImportOutput output) {
        context.settings().privacyProblem().ifPresent(problem -> {
            throw new Failure("Nothing was imported. " + problem);
        });
        Import.Plan plan = new Dreamlog(context).plan(found);
        output.plan(found.survey(), plan, dryRun);
        Optional<String> fault = emptiness(found.survey(), plan);
        if (!dryRun && fault.isEmpty()) {
            if (plan.hasChats()) {
                Backfill.checkAllowed(context.settings());
            }
            boolean chats = plan.hasChats()
                    && (sure
                            || !asking()
                            || plan.tokens() == 0
                            || terminal.confirm("Send your messages to " + Destination.of(context, bridge) + "?"));
            List<Memory> taken = chosen(plan.memories(), output);
            if (chats || !taken.isEmpty()) {
                Import.Result result =
                        new Dreamlog(context, bridge).bringIn(found, new Import.Accepted(chats, plan.tokens(), taken));
                output.result(result, chats);
                fault = result.read()
                        .stop()
                        .map(stop -> "The import stopped, and nothing is lost: " + ImportOutput.advice(stop));
            } else if (plan.hasChats()
                    || (found.survey().messages().isEmpty() && !plan.memories().isEmpty())) {
                fault = Optional.of("Nothing was imported.");
            }
        }
        output.finish();
        fault.ifPresent(terminal::error);
        return fault.isPresent() ? 1 : 0;
    }

    private boolean asking() {
        return shell.interactive() && !json;
    }

    /** An import that seems to succeed with nothing is the usual way for a changed format to fail. */
    private Optional<String> emptiness(Survey survey, Import.Plan plan) {
        if (!survey.messages().isEmpty()
                || (survey.conversations() == 0 && !survey.memories().isEmpty())) {
            return Optional.empty();
        }
        String fault = plan.skipped().containsKey(Skip.TOO_OLD)
                ? "No message of yours is that recent. Raise --days, or leave it out."
                : survey.conversations() == 0
                        ? "No memory and no conversation was found. Check that it is the right file."
                        : "No words of yours were found in " + Report.counted(survey.conversations(), "conversation")
                                + ". If what was skipped does not explain that, the format may have changed: please report it.";
        if (plan.memories().isEmpty()) {
            return Optional.of(fault);
        }
        terminal.warn(fault);
        return Optional.empty();
    }

    /** A yes given beforehand covers only a file that the person named for its memories, and so can have read. */
    private List<Memory> chosen(List<Memory> offered, ImportOutput output) {
        List<Memory> granted = offered.stream()
                .filter(memory -> memories || (sure && memory.alone()))
                .toList();
        if (granted.size() < offered.size() && asking() && !sure) {
            output.list(offered);
            return terminal.allBut("Tell the agent these?", offered);
        }
        if (granted.size() < offered.size()) {
            terminal.warn(
                    (offered.size() - granted.size())
                            + " of the memories need your yes, and were left out. --dry-run lists them, and --memories takes them.");
        }
        return granted;
    }
}
