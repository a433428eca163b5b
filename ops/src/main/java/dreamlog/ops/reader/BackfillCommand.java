package dreamlog.ops.reader;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.BadUsage;
import dreamlog.events.Failure;
import dreamlog.ops.cli.HomeCommand;
import dreamlog.ops.cli.NowOption;
import dreamlog.ops.cli.Shell;
import dreamlog.ops.cli.Terminal;
import dreamlog.pipeline.app.Dreamlog;
import dreamlog.pipeline.hermes.Bridge;
import dreamlog.pipeline.hermes.BridgeProcess;
import dreamlog.pipeline.home.Config;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.reader.Backfill;
import dreamlog.pipeline.reader.ReaderRun;
import dreamlog.pipeline.reader.Stop;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.report.rendering.Report;
import dreamlog.projections.views.ListedFact;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "backfill", description = "Have the reader read the existing chats now. It resumes after a stop.")
public final class BackfillCommand extends HomeCommand {
    private static final int SHOWN = 15;
    private static final int MOST_DAYS = 3650;

    @Option(names = "--days", paramLabel = "N", description = "How far back. Default: all that Hermes has.")
    @Nullable
    Integer days;

    @Option(names = "--again", description = "Also read what was read before, as for a better model. ")
    boolean again;

    @Option(names = "--dry-run", description = "Only estimate the tokens. Send nothing.")
    boolean dryRun;

    @Option(names = "--undo", description = "Take the latest backfill back, with what was written for its facts.")
    boolean undo;

    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask first.")
    boolean sure;

    @Mixin
    NowOption now = new NowOption();

    public BackfillCommand(Shell shell) {
        super(shell);
    }

    @Override
    public Integer call() {
        if ((days != null && (days < 1 || days > MOST_DAYS)) || (undo && (dryRun || again || days != null))) {
            throw new BadUsage(
                    "--days takes 1 to " + MOST_DAYS + ", and --undo goes with none of --days, --again and --dry-run.");
        }
        Context context = context(home(), Config.Flags.NONE, now.clock(shell));
        try (Bridge bridge = new BridgeProcess(context)) {
            return undo
                    ? undo(context, bridge)
                    : read(new Backfill(days == null ? MOST_DAYS : days, again), context, bridge);
        }
    }

    private int undo(Context context, Bridge bridge) {
        Backfill.Undone undone = new Dreamlog(context, bridge).undoBackfill();
        if (json) {
            terminal.json(Json.object()
                    .put("undone", undone.backfill())
                    .put("facts", undone.facts())
                    .set(
                            "proposals",
                            Json.strings(undone.proposals().stream()
                                    .map(number -> "D-" + number)
                                    .toList())));
        } else {
            terminal.line("Took back " + Report.counted(undone.facts(), "fact") + " and "
                    + Report.counted(undone.proposals().size(), "proposal")
                    + ". Those messages count for nothing until another backfill reads them.");
        }
        return 0;
    }

    private int read(Backfill backfill, Context context, Bridge bridge) {
        Backfill.Estimate estimate = new Dreamlog(context).estimate(backfill);
        ObjectNode result = Json.object()
                .put("messages", estimate.messages())
                .put("tokens", estimate.tokens())
                .put("learned", 0)
                .put("estimate", estimate.tokens())
                .put("dry_run", dryRun);
        Optional<Stop> stop = Optional.empty();
        if (!json) {
            terminal.line(
                    estimate.messages() == 0
                            ? "No message is unread."
                            : describe(estimate) + (dryRun ? " Nothing was sent." : ""));
        }
        if (!dryRun && estimate.messages() > 0) {
            if (shell.interactive()
                    && !sure
                    && !json
                    && !terminal.confirm("Send them to " + Destination.of(context, bridge) + "?")) {
                throw new Failure("Nothing was sent.");
            }
            ReaderRun.Result done = new Dreamlog(context, bridge).backfill(backfill, estimate);
            stop = done.stop();
            result.put("messages", done.messages())
                    .put("tokens", done.tokens())
                    .put("learned", done.learned().size())
                    .put("calls", done.calls())
                    .put("unread", estimate.messages() - done.messages())
                    .put("stopped", stop.map(Stop::code).orElse(null));
            if (!json) {
                show(done, context, terminal);
            }
        }
        if (json) {
            terminal.json(result);
        }
        stop.ifPresent(cause -> terminal.error("The backfill stopped, and nothing is lost: " + cause.advice()));
        return stop.isPresent() ? 1 : 0;
    }

    public static String describe(Backfill.Estimate estimate) {
        return String.format(
                Locale.ROOT,
                "Reading %s takes about %,d tokens.",
                Report.counted(estimate.messages(), "unread message"),
                estimate.tokens());
    }

    public static void show(ReaderRun.Result done, Context context, Terminal terminal) {
        terminal.line(
                Terminal.Tone.STRONG,
                String.format(
                        Locale.ROOT,
                        "Read %s for %,d tokens, and learned %s.",
                        Report.counted(done.messages(), "message"),
                        done.tokens(),
                        Report.counted(done.learned().size(), "fact")));
        List<ListedFact> learned = FactsCommand.list(context, "").stream()
                .filter(ListedFact::learned)
                .limit(SHOWN)
                .toList();
        if (!done.learned().isEmpty() && !learned.isEmpty()) {
            FactsCommand.show(learned, terminal);
            terminal.line(
                    "`dreamlog recall` shows what the agent is told, and `dreamlog facts` lists all; `dreamlog backfill --undo` takes it back.");
        }
    }
}
