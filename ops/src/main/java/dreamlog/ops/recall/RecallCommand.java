package dreamlog.ops.recall;

import dreamlog.events.Voice;
import dreamlog.ops.cli.AskerOptions;
import dreamlog.ops.cli.HomeCommand;
import dreamlog.ops.cli.NowOption;
import dreamlog.ops.cli.Shell;
import dreamlog.ops.cli.Terminal;
import dreamlog.pipeline.app.Dreamlog;
import dreamlog.pipeline.home.Config;
import dreamlog.pipeline.home.Context;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Setting;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "recall", description = "Show what the agent would be told in a new session that begins with MESSAGE.")
public final class RecallCommand extends HomeCommand {
    @Parameters(paramLabel = "MESSAGE", description = "The person's first message. Without one, the brief alone.")
    List<String> words = new ArrayList<>();

    @Mixin
    AskerOptions asker = new AskerOptions();

    @Mixin
    NowOption now = new NowOption();

    public RecallCommand(Shell shell) {
        super(shell);
    }

    @Override
    public Integer call() {
        Voice place = asker.voice();
        Context context = context(home(), Config.Flags.NONE, now.clock(shell));
        FirstTurn told = new Dreamlog(context).ask(present -> FirstTurn.of(present, place, String.join(" ", words)));
        if (!context.settings().on(Setting.RECALL_ENABLED)) {
            context.reporter()
                    .warn("Recall is off, so the agent is told nothing. `dreamlog install --recall on` turns it on.");
        }
        if (json) {
            terminal.json(Json.of(told));
        } else {
            show("The brief", told.brief(), told.briefTokens());
            if (!words.isEmpty()) {
                show("Recalled", told.recalled(), told.recalledTokens());
            }
        }
        return 0;
    }

    private void show(String title, String text, int tokens) {
        terminal.line(Terminal.Tone.STRONG, title + (text.isEmpty() ? ": nothing" : ", " + tokens + " tokens"));
        text.lines().forEach(terminal::line);
    }
}
