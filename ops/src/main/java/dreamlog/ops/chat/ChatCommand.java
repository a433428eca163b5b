package dreamlog.ops.chat;

import dreamlog.ops.cli.AskerOptions;
import dreamlog.ops.cli.HomeCommand;
import dreamlog.ops.cli.NowOption;
import dreamlog.ops.cli.Shell;
import dreamlog.pipeline.app.Dreamlog;
import dreamlog.pipeline.chat.Dream;
import dreamlog.pipeline.home.Config;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.Delivery;
import dreamlog.projections.rendering.Json;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "chat", description = "Print the reply to `/dream WORDS`. Without --platform it speaks to the owner.")
public final class ChatCommand extends HomeCommand {
    @Parameters(paramLabel = "WORDS", description = "What follows /dream; try help.")
    List<String> words = new ArrayList<>();

    @Mixin
    AskerOptions asker = new AskerOptions();

    @Option(
            names = "--tool",
            description = "The agent asks: it may look things up and open a proposal, but not answer one.")
    boolean tool;

    @Mixin
    NowOption now = new NowOption();

    public ChatCommand(Shell shell) {
        super(shell);
    }

    @Override
    public Integer call() {
        Context context = context(home(), Config.Flags.NONE, now.clock(shell));

        String reply = Delivery.wordedFor(
                List.of(asker.voice().chat()),
                new Dreamlog(context).chat(new Dream(asker.voice(), String.join(" ", words), tool)));
        if (json) {
            terminal.json(Json.object().put("reply", reply));
        } else {
            reply.lines().forEach(terminal::line);
        }
        return 0;
    }
}
