package dreamlog.ops.judge;

import dreamlog.ops.cli.Shell;
import dreamlog.pipeline.app.Dreamlog;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.judge.Label;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.report.rendering.Report;
import dreamlog.projections.text.Excerpts;
import dreamlog.replay.judge.Sample;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "label",
        description = "Label pairs blind, one key each. Every answer is saved at once, so stop whenever you like.")
final class LabelCommand extends SampleCommand {
    private static final String PROMPT =
            "  [s] confirms  [c] contradicts  [u] unrelated  [?] cannot tell  [b] back  [q] quit\n";

    @Parameters(
            paramLabel = "FILE",
            arity = "0..1",
            description = "An exported sample. Default: every fact that has no label yet.")
    @Nullable
    Path file;

    LabelCommand(Shell shell) {
        super(shell);
    }

    @Override
    public Integer call() {
        Context context = context();
        Path given = file;
        return withSample(context, sample -> {
            // The texts come from the log and not from the file, so that a forgotten pair is never shown.
            List<Sample.Item> items = given == null
                    ? sample.open()
                    : rows(given).stream()
                            .filter(row -> namesAPair(given, row, sample))
                            .map(SampleCommand::idOf)
                            .distinct()
                            .filter(id -> !sample.settled(id))
                            .flatMap(id -> sample.item(id).stream())
                            .toList();
            int labelled = session(context, sample, items);
            if (json) {
                terminal.json(Json.object().put("labeled", labelled).put("left", items.size() - labelled));
            } else {
                terminal.line("Labelled " + labelled + " of " + Report.counted(items.size(), "pair")
                        + ". `dreamlog judge score` gives the result.");
            }
            return 0;
        });
    }

    private int session(Context context, Sample sample, List<Sample.Item> items) {
        Set<String> labelled = new HashSet<>();
        try (Keys keys = new Keys(shell)) {
            int at = 0;
            while (at < items.size()) {
                Sample.Item item = items.get(at);
                show(item, at + 1, items.size());
                String key = keys.next().orElse("q");
                Optional<Label> label = Label.of(key);
                if (key.matches("(?i)q|quit")) {
                    break;
                } else if (key.matches("(?i)b|back")) {
                    at = Math.max(0, at - 1);
                } else if (label.isPresent()) {
                    new Dreamlog(context).label(Map.of(sample.requestOf(item), label.get()));
                    labelled.add(item.id());
                    at++;
                }
            }
        }
        return labelled.size();
    }

    /** On stderr, as a dialogue is no result. */
    private void show(Sample.Item item, int number, int of) {
        shell.err()
                .print(Excerpts.printable(
                        "\n" + number + "/" + of + "  How does the message bear on the fact?\n  Fact:     "
                                + Excerpts.oneLine(item.fact()) + "\n  Message:  " + item.message() + "\n" + PROMPT));
    }
}
