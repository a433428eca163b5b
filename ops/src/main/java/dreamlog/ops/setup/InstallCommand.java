package dreamlog.ops.setup;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Voice;
import dreamlog.ops.cli.Judges;
import dreamlog.ops.cli.Shell;
import dreamlog.ops.cli.Terminal;
import dreamlog.ops.health.Check;
import dreamlog.ops.health.Doctor;
import dreamlog.ops.install.Choices;
import dreamlog.ops.install.Installation;
import dreamlog.ops.install.Installer;
import dreamlog.ops.install.JobOptions;
import dreamlog.ops.install.Program;
import dreamlog.pipeline.app.Dreamlog;
import dreamlog.pipeline.home.Config;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.Home;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Setting;
import java.nio.file.Files;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "install",
        description =
                "Put the program, its plugin and its cron jobs into a Hermes home. At a terminal it asks what it needs. Safe to repeat.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  dreamlog install --apply auto --reader on --deliver telegram:12345",
            "  dreamlog install --update-existing --dream-schedule \"15 4 * * *\"",
            "  dreamlog install --all-profiles --dry-run"
        })
public final class InstallCommand extends SetUpCommand {
    @Option(
            names = "--dry-run",
            description = "List the steps and change nothing; as a JSON array, unless at a terminal.")
    boolean dryRun;

    @Option(names = "--check", description = "The same as `doctor`.")
    boolean check;

    @Option(names = "--tail-service", description = "Also write a systemd user unit for `dreamlog tail`.")
    boolean tailService;

    @Mixin
    Choices choices = new Choices();

    @Mixin
    JobOptions jobs = new JobOptions();

    @Mixin
    PythonOption python = new PythonOption();

    public InstallCommand(Shell shell) {
        super(shell);
    }

    @Override
    boolean on(Home home, ObjectNode result) {
        if (check) {
            return showAll(home, checks(home), result);
        }
        Context context = context(home, Config.Flags.NONE, shell.clock());
        jobs.check();
        if (choices.apply != null) {
            jobs.delivery().ifPresent(jobs::deliverTo);
        }
        boolean asking = shell.interactive() && !dryRun && !json && !allProfiles;
        Installer installer = new Installer(context, Program.running(), jobs, choices, python.path, tailService);
        boolean trusted = !asking || new Interview(context, terminal, choices, jobs).hold(installer::connect);
        boolean well = showSteps(dryRun, done -> installer.run(dryRun, done), result)
                && (dryRun || show(checks(home), one -> one.level() != Check.Level.OK, result));
        if (asking && choices.reader != null && choices.reader != Choices.Reader.OFF) {
            Interview.offerBackfill(context(home, Config.Flags.NONE, shell.clock()), terminal, trusted);
        }
        if (well && !dryRun) {
            if (asking) {
                terminal.line(Terminal.Tone.FAINT, "Starting the installed copy once, so that /dream answers quickly.");
            }
            Program.warmUp(new Installation(home));
            showBrief(context(home, Config.Flags.NONE, shell.clock()));
        }
        if (asking && well) {
            terminal.heading("Next");
            terminal.table(
                    Terminal.Tone.GOOD,
                    List.of(
                            List.of(
                                    "hermes gateway restart",
                                    "# loads /dream, which shows in any chat what has changed"),
                            List.of("dreamlog gate night", "# runs tonight's job now")));
        }
        if (well && !dryRun && !printsJson() && !allProfiles) {
            terminal.line(
                    Terminal.Tone.FAINT,
                    "Used ChatGPT or Claude before? `dreamlog import FILE` learns from their export.");
        }
        return well;
    }

    /** This also writes the plugin's file, so that the next chat is told by today's settings. */
    private void showBrief(Context context) {
        boolean recalls = context.settings().on(Setting.RECALL_ENABLED);
        if (recalls || Files.exists(context.home().recall())) {
            List<String> brief = new Dreamlog(context)
                    .refresh(present ->
                            present.briefing().briefFor(Voice.TERMINAL).body());
            if (recalls && !printsJson()) {
                terminal.section(
                        "Your agent's brief",
                        Terminal.Tone.GOOD,
                        (brief.isEmpty()
                                        ? List.of("Empty so far. It fills each night, or now with `dreamlog backfill`.")
                                        : brief)
                                .stream().map(List::of).toList());
            }
        }
    }

    private List<Check> checks(Home home) {
        return examine(
                home, shell.clock(), context -> Doctor.examine(context, python.path, Judges.forNight(null, null)));
    }

    /** Scripts written for hermes-dreaming's installer read a dry run as JSON without asking for it. */
    @Override
    boolean printsJson() {
        return json || (dryRun && !check && !shell.interactive());
    }

    @Override
    JsonNode toPrint(List<ObjectNode> results) {
        if (!dryRun || check) {
            return super.toPrint(results);
        }
        ArrayNode steps = Json.array();
        results.forEach(result ->
                result.path("steps").forEach(step -> steps.add(((ObjectNode) step).set("home", result.path("home")))));
        return steps;
    }
}
