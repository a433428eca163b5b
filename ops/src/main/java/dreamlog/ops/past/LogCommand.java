package dreamlog.ops.past;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.PersonEvent.ForgetRequested;
import dreamlog.events.Recorded;
import dreamlog.events.log.Position;
import dreamlog.ops.cli.HomeCommand;
import dreamlog.ops.cli.Shell;
import dreamlog.ops.cli.Terminal;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.screen.Hazard;
import dreamlog.projections.screen.Screen;
import dreamlog.projections.text.Excerpts;
import dreamlog.replay.past.Past;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "log", description = "List the events.")
public final class LogCommand extends HomeCommand {
    private static final int PAGE = 1000;

    @Option(names = "--text", description = "Add all text that can still be unsealed. That is private chat.")
    boolean withText;

    public LogCommand(Shell shell) {
        super(shell);
    }

    @Override
    public Integer call() {
        try (Past past = past()) {
            List<Recorded> page = new ArrayList<>();
            past.log().read(Position.START, recorded -> {
                page.add(recorded);
                if (page.size() == PAGE) {
                    print(page, past);
                }
            });
            print(page, past);
        }
        return 0;
    }

    private void print(List<Recorded> page, Past past) {
        Map<Long, List<String>> texts = new HashMap<>();
        if (withText && !page.isEmpty()) {
            past.log()
                    .texts()
                    .forEach(
                            page.get(0).seq(),
                            page.get(page.size() - 1).seq(),
                            (id, text) -> texts.computeIfAbsent(id.seq(), seq -> new ArrayList<>())
                                    .add(
                                            Screen.hazardOf(text)
                                                            .filter(Hazard.SECRET::equals)
                                                            .isPresent()
                                                    ? "[hidden: secret]"
                                                    : text));
        }
        for (Recorded recorded : page) {
            ObjectNode line = EventLines.json(recorded);
            // An unfinished forget holds copies of the very text that it is erasing.
            List<String> own = recorded.event() instanceof ForgetRequested
                    ? List.of()
                    : texts.getOrDefault(recorded.seq(), List.of());
            if (json) {
                terminal.jsonLine(own.isEmpty() ? line : line.set("unsealed", Json.strings(own)));
            } else {
                terminal.line(EventLines.plain(line));
                own.forEach(text -> terminal.line(Terminal.Tone.FAINT, "         | " + Excerpts.oneLine(text)));
            }
        }
        page.clear();
    }
}
