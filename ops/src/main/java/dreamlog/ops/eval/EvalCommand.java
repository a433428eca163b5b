package dreamlog.ops.eval;

import dreamlog.ops.cli.HomeCommand;
import dreamlog.ops.cli.Shell;
import dreamlog.ops.cli.Terminal;
import dreamlog.replay.eval.Evaluation;
import dreamlog.replay.eval.RuleEvaluation;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "eval",
        description = "Run the night's own rules on a JSON Lines file, and score them if it has labels.")
public final class EvalCommand extends HomeCommand {
    @Parameters(
            index = "0",
            paramLabel = "pairs|duplicates|screen",
            description = "Rows have fact and message, a and b, or text.")
    Rules rules = Rules.PAIRS;

    @Parameters(index = "1", paramLabel = "FILE", description = "The rows.")
    Path file = Path.of("");

    enum Rules {
        PAIRS,
        DUPLICATES,
        SCREEN
    }

    public EvalCommand(Shell shell) {
        super(shell);
    }

    @Override
    public Integer call() {
        Evaluation evaluation = LabelledFile.read(file).apply(rows -> switch (rules) {
            case PAIRS -> RuleEvaluation.pairs(rows);
            case DUPLICATES -> RuleEvaluation.duplicates(rows);
            case SCREEN -> RuleEvaluation.screen(rows);
        });
        if (json) {
            evaluation.lines().forEach(terminal::jsonLine);
        } else if (evaluation.figures().isEmpty()) {
            terminal.table(
                    Terminal.Tone.STRONG,
                    evaluation.lines().stream()
                            .map(line -> line.valueStream()
                                    .map(value -> value.asText(""))
                                    .toList())
                            .toList());
        } else {
            Stream<List<String>> figures = evaluation.figures().stream()
                    .map(figure -> List.of(
                            figure.name(),
                            Terminal.score(figure.precision()),
                            Terminal.score(figure.recall()),
                            Integer.toString(figure.truePositives()),
                            Integer.toString(figure.falsePositives()),
                            Integer.toString(figure.falseNegatives())));
            terminal.table(
                    Terminal.Tone.STRONG,
                    Stream.concat(
                                    Stream.of(List.of("label", "precision", "recall", "right", "wrong", "missed")),
                                    figures)
                            .toList());
        }
        return 0;
    }
}
