package dreamlog.ops.cli;

import dreamlog.pipeline.app.Dreamlog;
import dreamlog.pipeline.home.Config;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.Home;
import dreamlog.replay.past.Past;
import java.nio.file.Path;
import java.time.Clock;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** What every command takes, and its way to the home. A command throws {@link Failure} for exit 1 and {@link BadUsage} for exit 2. */
@Command(sortOptions = false, usageHelpAutoWidth = false, usageHelpWidth = 100)
public abstract class HomeCommand implements Callable<Integer> {
    protected final Shell shell;
    protected final Terminal terminal;

    @Option(
            names = {"--home", "--hermes-home"},
            paramLabel = "DIR",
            order = 900,
            description = "The Hermes home. Default: $HERMES_HOME, else ~/.hermes.")
    protected @Nullable Path namedHome;

    @Option(names = "--json", order = 901, description = "Print JSON.")
    protected boolean json;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            order = 902,
            description = "Show this help.")
    boolean help;

    protected HomeCommand(Shell shell) {
        this.shell = shell;
        terminal = new Terminal(shell);
    }

    protected Home home() {
        String inherited = shell.environment().getOrDefault("HERMES_HOME", "");
        String user = shell.environment().getOrDefault("HOME", System.getProperty("user.home"));
        Path usual = inherited.isBlank()
                ? Path.of(user, ".hermes")
                : Path.of(inherited.replaceFirst("^~(?=/|$)", Matcher.quoteReplacement(user)));
        return Home.existing(namedHome == null ? usual : namedHome);
    }

    protected Context context() {
        return context(home(), Config.Flags.NONE, shell.clock());
    }

    protected Context context(Home home, Config.Flags flags, Clock clock) {
        return new Context(
                home,
                Config.read(home, shell.environment(), flags, terminal::warn),
                clock,
                terminal,
                Context.USUAL_PATIENCE,
                threads(),
                point -> {});
    }

    protected static int threads() {
        return Math.min(4, Runtime.getRuntime().availableProcessors());
    }

    /** The log, read-only. A forget that was interrupted is finished first, so that its text is never shown again. */
    protected Past past() {
        Home home = home();
        Past past = new Past(home);
        if (!past.log().forgetUnderWay()) {
            return past;
        }
        past.close();
        new Dreamlog(context(home, Config.Flags.NONE, shell.clock())).finishForgets();
        return new Past(home);
    }
}
