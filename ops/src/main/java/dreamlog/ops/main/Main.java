package dreamlog.ops.main;

import static java.nio.charset.StandardCharsets.UTF_8;

import dreamlog.events.BadUsage;
import dreamlog.events.Failure;
import dreamlog.events.Voice;
import dreamlog.ops.answers.AnswerCommand;
import dreamlog.ops.answers.ForgetCommand;
import dreamlog.ops.answers.ProposalsCommand;
import dreamlog.ops.answers.RejectCommand;
import dreamlog.ops.answers.TidyCommand;
import dreamlog.ops.bench.BenchCommand;
import dreamlog.ops.chat.ChatCommand;
import dreamlog.ops.cli.Shell;
import dreamlog.ops.cli.Terminal;
import dreamlog.ops.demo.DemoCommand;
import dreamlog.ops.eval.EvalCommand;
import dreamlog.ops.eval.FitCommand;
import dreamlog.ops.judge.JudgeCommand;
import dreamlog.ops.night.GateCommand;
import dreamlog.ops.night.NightCommand;
import dreamlog.ops.night.RebuildCommand;
import dreamlog.ops.night.TailCommand;
import dreamlog.ops.past.AuditCommand;
import dreamlog.ops.past.DiffCommand;
import dreamlog.ops.past.LogCommand;
import dreamlog.ops.past.MentionsCommand;
import dreamlog.ops.past.NightsCommand;
import dreamlog.ops.past.RepairCommand;
import dreamlog.ops.past.ReplayCommand;
import dreamlog.ops.past.WhyCommand;
import dreamlog.ops.reader.BackfillCommand;
import dreamlog.ops.reader.FactsCommand;
import dreamlog.ops.reader.ImportCommand;
import dreamlog.ops.reader.SentCommand;
import dreamlog.ops.recall.RecallCommand;
import dreamlog.ops.setup.DoctorCommand;
import dreamlog.ops.setup.InstallCommand;
import dreamlog.ops.setup.StatusCommand;
import dreamlog.ops.setup.UninstallCommand;
import dreamlog.ops.ui.UiCommand;
import dreamlog.pipeline.chat.Dream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;

/** The {@code dreamlog} command. Exit 0: done. 1: failed, or a check found a fault. 2: bad usage or config. */
@Command(
        name = "dreamlog",
        description = "Learns from Hermes Agent's chats each night, and keeps its memory true, with evidence and undo.",
        synopsisSubcommandLabel = "COMMAND",
        mixinStandardHelpOptions = true,
        usageHelpWidth = 100,
        footerHeading = "%nExamples:%n",
        footer = {
            "  dreamlog demo                       play a month on a sample home",
            "  dreamlog install                    set up the nightly jobs in ~/.hermes",
            "  dreamlog import export.zip          learn from your years with ChatGPT or Claude",
            "  dreamlog night --dry-run            see what tonight would do, and change nothing",
            "  dreamlog why Bristol                why that is or is not remembered",
            "  dreamlog answer D-12 undo           take a change back",
            "  dreamlog diff --set gates.min_score=0.5 1..last",
            "",
            "NIGHT is a night's number, a date, or last."
        })
public final class Main {
    /** In the order of the help. Only the command that is run gets built, which saves a tenth of a second. */
    private static final List<String> COMMANDS = List.of(
            "demo",
            "install",
            "status",
            "doctor",
            "facts",
            "recall",
            "why",
            "proposals",
            "answer",
            "tidy",
            "forget",
            "chat",
            "ui",
            "backfill",
            "import",
            "sent",
            "night",
            "gate",
            "tail",
            "mentions",
            "nights",
            "replay",
            "diff",
            "audit",
            "rebuild",
            "reject",
            "log",
            "judge",
            "eval",
            "fit",
            "bench",
            "uninstall",
            "completion",
            "repair");

    private Main() {}

    private static Object command(String name, Shell shell) {
        return switch (name) {
            case "demo" -> new DemoCommand(shell);
            case "night" -> new NightCommand(shell);
            case "gate" -> new GateCommand(shell);
            case "tail" -> new TailCommand(shell);
            case "backfill" -> new BackfillCommand(shell);
            case "import" -> new ImportCommand(shell);
            case "chat" -> new ChatCommand(shell);
            case "recall" -> new RecallCommand(shell);
            case "facts" -> new FactsCommand(shell);
            case "sent" -> new SentCommand(shell);
            case "mentions" -> new MentionsCommand(shell);
            case "why" -> new WhyCommand(shell);
            case "nights" -> new NightsCommand(shell);
            case "replay" -> new ReplayCommand(shell);
            case "diff" -> new DiffCommand(shell);
            case "audit" -> new AuditCommand(shell);
            case "rebuild" -> new RebuildCommand(shell);
            case "proposals" -> new ProposalsCommand(shell);
            case "answer" -> new AnswerCommand(shell);
            case "tidy" -> new TidyCommand(shell);
            case "reject" -> new RejectCommand(shell);
            case "forget" -> new ForgetCommand(shell);
            case "log" -> new LogCommand(shell);
            case "judge" -> JudgeCommand.create(shell);
            case "ui" -> new UiCommand(shell);
            case "eval" -> new EvalCommand(shell);
            case "fit" -> new FitCommand(shell);
            case "bench" -> new BenchCommand(shell);
            case "install" -> new InstallCommand(shell);
            case "uninstall" -> new UninstallCommand(shell);
            case "doctor" -> new DoctorCommand(shell);
            case "status" -> new StatusCommand(shell);
            case "completion" -> new CompletionCommand(shell);
            case "repair" -> new RepairCommand(shell);
            default -> throw new IllegalArgumentException("No command " + name);
        };
    }

    public static void main(String[] arguments) {
        System.setProperty("chronicle.analytics.disable", "true");
        StartUp.prepare(List.of(arguments));
        System.exit(
                Boolean.getBoolean("dreamlog.training") ? StartUp.train(arguments[0]) : run(Shell.system(), arguments));
    }

    /** The whole tree of commands, for help and completion. */
    public static CommandLine commandLine(Shell shell) {
        return commandLine(shell, COMMANDS);
    }

    private static CommandLine commandLine(Shell shell, List<String> names) {
        CommandLine line = new CommandLine(new Main());
        names.forEach(name -> line.addSubcommand(name, command(name, shell)));
        line.getCommandSpec()
                .version("dreamlog "
                        + Objects.requireNonNullElse(
                                Main.class.getPackage().getImplementationVersion(), "(development)"));
        return line.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOut(new PrintWriter(new OutputStreamWriter(shell.out(), UTF_8), true))
                .setErr(new PrintWriter(new OutputStreamWriter(shell.err(), UTF_8), true))
                .setParameterExceptionHandler((fault, given) -> badUsage(shell, fault))
                .setExecutionExceptionHandler((fault, command, parsed) -> failed(shell, fault));
    }

    public static int run(Shell shell, String... given) {
        List<String> arguments = List.of(given).equals(List.of("help")) ? List.of("--help") : commandFirst(given);
        try {
            boolean known = !arguments.isEmpty() && COMMANDS.contains(arguments.get(0));
            CommandLine line = commandLine(shell, known ? arguments.subList(0, 1) : COMMANDS);
            if (arguments.isEmpty()) {
                line.usage(line.getErr());
                return 2;
            }
            return line.execute(arguments.toArray(String[]::new));
        } catch (OutOfMemoryError | StackOverflowError | LinkageError | InternalError e) {
            return failed(shell, e);
        } finally {
            shell.out().flush();
        }
    }

    /** Lets {@code --home} and {@code --json} also come before the command. */
    private static List<String> commandFirst(String... given) {
        int start = 0;
        while (start < given.length && given[start].matches("--json|--(hermes-)?home(=.*)?")) {
            start += given[start].endsWith("home") && !given[start].contains("=") ? 2 : 1;
        }
        List<String> arguments = new ArrayList<>(Arrays.asList(given));
        if (start < given.length) {
            arguments.add(0, arguments.remove(start));
        }
        return arguments;
    }

    private static int badUsage(Shell shell, CommandLine.ParameterException fault) {
        CommandSpec command = fault.getCommandLine().getCommandSpec();
        String message =
                String.valueOf(fault.getMessage()).replaceFirst("positional parameter at index \\S+ \\((.+?)\\)", "$1");
        if (fault instanceof CommandLine.UnmatchedArgumentException unmatched) {
            // A stray word may be part of a phrase that lost its quotes, so only an option is named.
            String word = unmatched.getUnmatched().stream().findFirst().orElse("");
            if (command.parent() == null
                    && word.matches("\\p{L}+")
                    && new Dream(Voice.TERMINAL, word, false).understood()) {
                new Terminal(shell).error("There is no such command. Did you mean `dreamlog chat " + word + "`?");
                return 2;
            }
            String other = command.parent() == null
                    ? "There is no such command."
                    : "There are too many arguments; a phrase needs quotes.";
            message = (word.matches("--?[a-z-]+") ? "There is no option " + word + "." : other)
                    + unmatched.getSuggestions().stream()
                            .findFirst()
                            .map(near -> " Did you mean " + near + "?")
                            .orElse("");
        }
        new Terminal(shell).error(message + " See `" + command.qualifiedName() + " --help`.");
        return 2;
    }

    private static int failed(Shell shell, Throwable fault) {
        new Terminal(shell).error(Failure.describe(fault));
        if (shell.environment().containsKey("DREAMLOG_DEBUG")) {
            fault.printStackTrace(shell.err());
        }
        return fault instanceof BadUsage ? 2 : 1;
    }
}
