package dreamlog.ops.answers;

import static java.util.Objects.requireNonNullElse;

import dreamlog.events.BadUsage;
import dreamlog.events.Failure;
import dreamlog.events.PersonEvent.Answer;
import dreamlog.ops.cli.HomeCommand;
import dreamlog.ops.cli.NowOption;
import dreamlog.ops.cli.Shell;
import dreamlog.ops.cli.Terminal;
import dreamlog.pipeline.app.Dreamlog;
import dreamlog.pipeline.commands.Answered;
import dreamlog.pipeline.commands.Answering;
import dreamlog.pipeline.effects.memory.TargetFile;
import dreamlog.pipeline.hermes.Bridge;
import dreamlog.pipeline.hermes.BridgeProcess;
import dreamlog.pipeline.home.Config;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.reader.Stop;
import dreamlog.projections.rendering.ChangeTerms;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.rendering.ListedProposal;
import dreamlog.projections.report.rendering.Report;
import dreamlog.projections.text.Excerpts;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "tidy",
        description =
                "Have the reader's model shorten the memory files now. Code checks that names, numbers and negations survive.")
public final class TidyCommand extends HomeCommand {
    @Option(names = "--dry-run", description = "Ask the model and show its rewrites, but propose and change nothing.")
    boolean dryRun;

    @Option(
            names = {"-y", "--yes"},
            description = "Accept every rewrite that waits. Each can be undone.")
    boolean sure;

    @Mixin
    NowOption now = new NowOption();

    public TidyCommand(Shell shell) {
        super(shell);
    }

    /** One rewrite. That of a dry run has no proposal. */
    record Row(@Nullable String proposal, String status, String target, List<String> before, String after, int freed) {
        static Row of(ListedProposal.OfChange change) {
            ChangeTerms terms = change.terms();
            return new Row(
                    terms.proposal(),
                    change.status(),
                    terms.target(),
                    requireNonNullElse(terms.before(), List.of()),
                    terms.content(),
                    requireNonNullElse(terms.freed(), 0));
        }
    }

    @Override
    public Integer call() {
        if (dryRun && sure) {
            throw new BadUsage("A dry run changes nothing, so --yes has nothing to accept. Give one of the two.");
        }
        Context context = context(home(), Config.Flags.NONE, now.clock(shell));
        if (sure && !context.settings().writesMemory()) {
            throw new Failure(
                    "Under apply.mode agent Dreamlog writes nothing. Leave --yes out: `dreamlog answer D-17 yes` then prints each call for the agent.");
        }
        try (Bridge bridge = new BridgeProcess(context)) {
            Dreamlog dreamlog = new Dreamlog(context, bridge);
            Dreamlog.Tidied tidied = dreamlog.tidy(dryRun, null);
            List<Row> rows = Stream.concat(
                            tidied.rewrites().stream()
                                    .map(one -> sure && one.status().equals("open") ? accepted(dreamlog, one) : one)
                                    .map(Row::of),
                            tidied.unopened().stream()
                                    .map(one -> new Row(
                                            null, "dry_run", one.target(), one.before(), one.after(), one.freed())))
                    .toList();
            int freed = rows.stream().mapToInt(Row::freed).sum();
            if (json) {
                terminal.json(Json.object()
                        .put("freed", freed)
                        .put("dropped", tidied.dropped())
                        .put("dry_run", dryRun)
                        .put("stopped", tidied.stop().map(Stop::code).orElse(null))
                        .set("rewrites", Json.of(rows)));
            } else if (!rows.isEmpty() || tidied.stop().isEmpty()) {
                show(rows, freed, tidied.dropped());
            }
            tidied.stop().ifPresent(cause -> terminal.error("A file was left as it is: " + cause.advice()));
            return tidied.stop().isPresent() ? 1 : 0;
        }
    }

    private static ListedProposal.OfChange accepted(Dreamlog dreamlog, ListedProposal.OfChange rewrite) {
        return ((Answered.ToChange) dreamlog.run(new Answering(rewrite.terms().proposal(), Answer.YES, null))).change();
    }

    private void show(List<Row> rows, int freed, int dropped) {
        for (Row row : rows) {
            terminal.line(
                    Terminal.Tone.STRONG,
                    (row.proposal() == null ? "" : row.proposal() + " " + row.status() + ": ")
                            + Report.counted(row.freed(), "character") + " in " + TargetFile.name(row.target()));
            row.before().forEach(entry -> terminal.line("  - " + Excerpts.oneLine(entry)));
            terminal.line("  + " + Excerpts.oneLine(row.after()));
        }
        terminal.line(
                rows.isEmpty()
                        ? "Nothing could be shorter without a loss."
                        : "Together that is " + Report.counted(freed, "character") + ".");
        if (dropped > 0) {
            terminal.line("The check turned down " + Report.counted(dropped, "other rewrite") + ".");
        }
        if (dryRun) {
            terminal.line("Nothing was changed.");
        } else if (rows.stream().anyMatch(row -> row.status().equals("open"))) {
            terminal.line("`dreamlog answer D-17 yes` accepts one, and `dreamlog tidy --yes` all. Each can be undone.");
        }
    }
}
