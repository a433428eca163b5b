package dreamlog.ops.cli;

import dreamlog.events.BadUsage;
import dreamlog.events.Voice;
import picocli.CommandLine.Option;

/** Names a chat and the person in it. Without these flags it is the owner at the terminal. */
public final class AskerOptions {
    @Option(names = "--platform", paramLabel = "P", description = "The asker's platform, such as telegram.")
    String platform = "";

    @Option(names = "--chat", paramLabel = "ID", description = "The chat in which they ask.")
    String chat = "";

    @Option(names = "--user", paramLabel = "ID", description = "The asker's account.")
    String user = "";

    @Option(names = "--group", description = "Others can read that chat.")
    boolean group;

    /** Half an identity must never pass for the terminal's, which is the owner's. */
    public Voice voice() {
        if ((platform + chat + user).isEmpty() && !group) {
            return Voice.TERMINAL;
        }
        if (platform.isBlank() || chat.isBlank() || user.isBlank()) {
            throw new BadUsage("Give --platform, --chat and --user together, or none of them.");
        }
        return new Voice(platform + ":" + chat, group, platform + ":" + user);
    }
}
