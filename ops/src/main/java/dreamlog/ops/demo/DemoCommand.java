package dreamlog.ops.demo;

import dreamlog.events.BadUsage;
import dreamlog.events.Voice;
import dreamlog.ops.cli.HomeCommand;
import dreamlog.ops.cli.Shell;
import dreamlog.ops.cli.Terminal;
import dreamlog.ops.sample.HermesHome;
import dreamlog.ops.sample.SampleBridge;
import dreamlog.ops.sample.SampleSessions;
import dreamlog.pipeline.app.Dreamlog;
import dreamlog.pipeline.effects.memory.TargetFile;
import dreamlog.pipeline.home.Config;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.Home;
import dreamlog.projections.ledger.Night;
import dreamlog.projections.report.rendering.Report;
import dreamlog.replay.past.Past;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "demo", description = "Build a sample home, play a month of nights on it, and show its memory filling.")
public final class DemoCommand extends HomeCommand {
    private static final String SETTINGS =
            "\"apply\": {\"mode\": \"auto\"}, \"recall\": {\"enabled\": true}, \"owner\": \"Noor\", \"people\": [{\"name\": \"Noor\", \"ids\": [\""
                    + DemoMonth.FIRST_ACCOUNT + "\"]}]";

    @Parameters(arity = "0..1", paramLabel = "DIR", description = "A new or empty folder. Default: a temporary one.")
    @Nullable
    Path folder;

    public DemoCommand(Shell shell) {
        super(shell);
    }

    @Override
    public Integer call() throws IOException {
        Path named = folder == null ? namedHome : folder;
        if (named != null
                && Files.exists(named)
                && Objects.requireNonNullElse(named.toFile().list(), new String[1]).length > 0) {
            throw new BadUsage(
                    named + " is not empty, and the demo never writes into an existing home. Name a new folder.");
        }
        Home home = new Home(named == null ? Files.createTempDirectory("dreamlog-demo-") : named);
        Map<LocalDate, String> notes;
        try (HermesHome sample = new HermesHome(home.root())) {
            sample.configure(
                    SETTINGS
                            + ", \"judge\": {\"mode\": \"shadow\", \"send_from\": \"trusted\", \"send_sources\": [\"telegram\"]}");
            // The sample's own settings only: the caller's variables are for the caller's home.
            Config config = Config.read(home, Map.of(), Config.Flags.NONE, terminal::warn);
            LocalDate lastDate =
                    LocalDate.ofInstant(shell.clock().instant().minus(Duration.ofHours(4)), ZoneOffset.UTC);
            notes = new DemoMonth(
                            sample,
                            clock -> new Context(
                                    home,
                                    config,
                                    clock,
                                    terminal.withoutProgress(),
                                    Context.USUAL_PATIENCE,
                                    threads(),
                                    point -> {}),
                            terminal)
                    .play(lastDate, Boolean.getBoolean("dreamlog.training") ? 2 : DemoMonth.DAYS);
            // A real judge would be paid for, so the nights that a visitor runs here have none.
            sample.configure(SETTINGS);
            SampleBridge.serve(sample);
        }
        try (Past past = new Past(home)) {
            Night last = past.one("last").nights().get(0);
            if (json) {
                terminal.json(Report.asDecided(last, past.texts())
                        .put("home", home.root().toString()));
            } else {
                terminal.line("A made-up household chatted for a month. These notes reached their phones.");
                terminal.line(
                        Terminal.Tone.FAINT,
                        "Hermes and the models are scripted stand-ins here: no model was asked, and nothing left this machine.");
                notes.forEach((date, note) -> terminal.section(
                        date.toString(),
                        Terminal.Tone.PLAIN,
                        note.lines().map(List::of).toList()));
                for (String target : List.of("user", "memory")) {
                    terminal.section(
                            TargetFile.name(target) + " now holds",
                            Terminal.Tone.GOOD,
                            new SampleBridge(home)
                                    .entries(target).stream().map(List::of).toList());
                }
                showBrief(home);
                suggest(home);
            }
        }
        return 0;
    }

    private void showBrief(Home home) {
        Context context = new Context(
                home,
                Config.read(home, Map.of(), Config.Flags.NONE, warning -> {}),
                shell.clock(),
                terminal.withoutProgress(),
                Context.USUAL_PATIENCE,
                threads(),
                point -> {});
        Voice group = new Voice("telegram:" + SampleSessions.GROUP, true, "");
        terminal.section(
                "In their group the agent also gets this brief, with the allergy that Noor mentioned only once",
                Terminal.Tone.GOOD,
                new Dreamlog(context)
                        .askTheLog(present -> present.briefing().briefFor(group).body()).stream()
                                .map(List::of)
                                .toList());
    }

    private void suggest(Home home) {
        String program = System.getProperty("dreamlog.command", "dreamlog");
        terminal.heading("Try next");
        terminal.line("  export HERMES_HOME='" + home.root().toString().replace("'", "'\\''") + "'");
        terminal.table(
                Terminal.Tone.GOOD,
                Stream.of(
                                List.of(
                                        "recall \"how much are the guitar lessons?\"",
                                        "what the agent is told with that message"),
                                List.of("why 1", "the evidence for a fact, and the near misses"),
                                List.of("nights", "the whole month; `replay 8` shows any night again"),
                                List.of("chat", "what /dream says in a chat"),
                                List.of("audit", "check the log, and redo every night"),
                                List.of("proposals", "every change, and the questions that wait"),
                                List.of("answer D-1 undo", "take the first one back"),
                                List.of("forget 4 --dry-run", "what forgetting the cat would erase"))
                        .map(row -> List.of(program + " " + row.get(0), "# " + row.get(1)))
                        .toList());
        terminal.line("  unset HERMES_HOME && " + program + " install   # for your own home");
    }
}
