package dreamlog.ops.chat;

import dreamlog.events.BadUsage;
import dreamlog.events.Voice;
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

    @Option(names = "--platform", paramLabel = "P", description = "The asker's platform, such as telegram.")
    String platform = "";

    @Option(names = "--chat", paramLabel = "ID", description = "The chat that the reply goes to.")
    String chat = "";

    @Option(names = "--user", paramLabel = "ID", description = "The asker's account.")
    String user = "";

    @Option(names = "--group", description = "Others can read that chat.")
    boolean group;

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
                List.of(asker().chat()), new Dreamlog(context).chat(new Dream(asker(), String.join(" ", words), tool)));
        if (json) {
            terminal.json(Json.object().put("reply", reply));
        } else {
            reply.lines().forEach(terminal::line);
        }
        return 0;
    }

    /** Half an identity must never pass for the terminal's, which is the owner's. */
    private Voice asker() {
        if ((platform + chat + user).isEmpty() && !group) {
            return Voice.TERMINAL;
        }
        if (platform.isBlank() || chat.isBlank() || user.isBlank()) {
            throw new BadUsage("Give --platform, --chat and --user together, or none of them.");
        }
        return new Voice(platform + ":" + chat, group, platform + ":" + user);
    }
}
