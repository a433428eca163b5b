package dreamlog.ops.eval;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dreamlog.events.BadUsage;
import dreamlog.events.EventJson;
import dreamlog.ops.cli.HomeCommand;
import dreamlog.ops.cli.Shell;
import dreamlog.replay.eval.BadRow;
import dreamlog.replay.eval.Fitting;
import dreamlog.replay.eval.LabelledChat;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "fit", description = "Fit the weights of the offline rules to labelled files, and print them.")
public final class FitCommand extends HomeCommand {
    private static final Pattern WEIGHTED = Pattern.compile("(.+)=(\\d{1,6}(?:\\.\\d+)?)");
    private static final double WEIGHT_OF_EXAMPLES = 4;

    @Parameters(
            arity = "1..*",
            paramLabel = "FILE[=WEIGHT]",
            description = "Labelled pairs as eval takes them, or a whole chat with its labels in NAME.gold.json.")
    List<String> files = List.of();

    public FitCommand(Shell shell) {
        super(shell);
    }

    @Override
    public Integer call() {
        Fitting fitting = new Fitting();
        LabelledChat.ofExamples().forEach(example -> fitting.add(example, WEIGHT_OF_EXAMPLES));
        for (String given : files) {
            Matcher weighted = WEIGHTED.matcher(given);
            Path file = Path.of(weighted.matches() ? weighted.group(1) : given);
            double weight = weighted.matches() ? Double.parseDouble(weighted.group(2)) : 1;
            if (chatsIn(file).stream()
                            .mapToInt(chat -> fitting.add(chat, weight))
                            .sum()
                    == 0) {
                throw new BadUsage(
                        file
                                + " has no labelled pair whose fact and message share a word. Label some, or leave the file out.");
            }
        }
        List<Fitting.Weights> weights = fitting.weights();
        if (json) {
            terminal.json(EventJson.mapper().valueToTree(weights));
        } else {
            terminal.line(
                    "# Written by dreamlog fit. A feature, its weight for a confirmation, and for a contradiction.");
            weights.forEach(one -> terminal.line(
                    String.format(Locale.ROOT, "%-17s %5.2f %5.2f", one.feature(), one.confirms(), one.contradicts())));
        }
        return 0;
    }

    private static List<LabelledChat> chatsIn(Path file) {
        LabelledFile read = LabelledFile.read(file);
        if (read.values().size() != 1 || !read.values().get(0).has("messages")) {
            return read.apply(LabelledChat::ofPairs);
        }
        Path gold = Path.of(file.toString().replaceFirst("(\\.json)?$", ".gold.json"));
        List<JsonNode> labels = Files.exists(gold) ? LabelledFile.read(gold).values() : List.of();
        try {
            return List.of(LabelledChat.ofChat(
                    read.values().get(0), labels.isEmpty() ? MissingNode.getInstance() : labels.get(0)));
        } catch (BadRow e) {
            throw new BadUsage(file + ", fact or message " + (e.index() + 1) + ": " + e.getMessage());
        }
    }
}
