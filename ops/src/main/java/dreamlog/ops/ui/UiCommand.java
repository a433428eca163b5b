package dreamlog.ops.ui;

import dreamlog.events.BadUsage;
import dreamlog.ops.cli.HomeCommand;
import dreamlog.ops.cli.Shell;
import dreamlog.ops.cli.Terminal;
import dreamlog.ops.ui.live.LiveLog;
import dreamlog.ops.ui.server.PageServer;
import dreamlog.projections.rendering.Json;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "ui",
        description = "Serve a page on this machine: memory, open questions, the facts, the nights and labelling.")
public final class UiCommand extends HomeCommand {
    private static final int HIGHEST_PORT = 65_535;
    private static final long FOLLOW_EVERY_MS = 500;

    @Option(names = "--port", paramLabel = "N", description = "The port on 127.0.0.1. Default: a free one.")
    int port;

    public UiCommand(Shell shell) {
        super(shell);
    }

    @Override
    public Integer call() {
        if (port < 0 || port > HIGHEST_PORT) {
            throw new BadUsage("--port must be from 1 to " + HIGHEST_PORT + ", or 0 for a free one.");
        }
        LiveLog log = new LiveLog(this::context, this::past);
        try (SpareBridge spare = new SpareBridge();
                PageServer server = new PageServer(
                        port,
                        Routes.of(
                                log,
                                new Actions(this::context, this::past, spare),
                                this::context,
                                shell.clock(),
                                homeOption()),
                        terminal)) {
            announce(server);
            follow(log);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return 0;
    }

    /** What a command that the page suggests needs to reach this home, from a shell that lacks this one's variables. */
    private String homeOption() {
        Path root = home().root().toAbsolutePath().normalize();
        if (root.equals(
                Path.of(shell.environment().getOrDefault("HOME", System.getProperty("user.home")), ".hermes"))) {
            return "";
        }
        String path = root.toString();
        return " --home " + (path.matches("[\\w./-]+") ? path : "'" + path.replace("'", "'\\''") + "'");
    }

    private void announce(PageServer server) {
        if (json) {
            terminal.jsonLine(Json.object().put("url", server.address()).put("port", server.port()));
        } else {
            terminal.line(Terminal.Tone.STRONG, server.address());
            terminal.line(
                    Terminal.Tone.FAINT,
                    "The address is the key to your chats, so keep it to yourself. Ctrl-C stops the page.");
        }
        shell.out().flush();
    }

    /** Goes on while no page is open, so that a forget by another command empties this process's caches as well. */
    private void follow(LiveLog log) throws InterruptedException {
        String homeOption = homeOption();
        while (true) {
            Optional.ofNullable(log.poll(shell.clock().instant()).trouble())
                    .map(trouble ->
                            trouble.replaceAll("(`dreamlog [^`]*)`", "$1" + Matcher.quoteReplacement(homeOption) + "`"))
                    .ifPresent(terminal::warn);
            Thread.sleep(FOLLOW_EVERY_MS);
        }
    }
}
