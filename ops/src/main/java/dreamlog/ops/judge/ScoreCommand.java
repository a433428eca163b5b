package dreamlog.ops.judge;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.ops.cli.Shell;
import dreamlog.ops.cli.Terminal;
import dreamlog.pipeline.app.Dreamlog;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.JsonRows;
import dreamlog.pipeline.judge.Label;
import dreamlog.projections.report.rendering.Report;
import dreamlog.projections.settings.Setting;
import dreamlog.replay.judge.Sample;
import dreamlog.replay.judge.Scorecard;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "score",
        description = "Take the labels in a file, and say from all labels so far whether veto mode is safe.")
final class ScoreCommand extends SampleCommand {
    @Parameters(
            paramLabel = "FILE",
            arity = "0..1",
            description = "JSON lines with id and label: S, C, U, ? or confirms, contradicts, unrelated, unsure.")
    @Nullable
    Path file;

    ScoreCommand(Shell shell) {
        super(shell);
    }

    @Override
    public Integer call() {
        return run(context(), file, json);
    }

    int run(Context context, @Nullable Path labels, boolean asJson) {
        if (labels != null) {
            List<JsonRows.Row> rows = rows(labels);
            Map<Long, Label> news = withSample(context, sample -> sample.news(labelsIn(labels, rows, sample)));
            if (!news.isEmpty()) {
                new Dreamlog(context).label(news);
            }
        }
        Scorecard card =
                withSample(context, sample -> sample.score(context.settings().number(Setting.JUDGE_TAU)));
        if (asJson) {
            terminal.json(card.json());
        } else {
            show(card);
        }
        return 0;
    }

    /** The last label of an id wins. A row without one is a pair that was not labelled here, and no fault. */
    private Map<String, Label> labelsIn(Path from, List<JsonRows.Row> rows, Sample sample) {
        Map<String, Label> labels = new LinkedHashMap<>();
        for (JsonRows.Row row : rows) {
            JsonNode typed = row.withPlainKeys().path("label");
            if (namesAPair(from, row, sample)
                    && (typed.isContainerNode() || !typed.asText("").isBlank())) {
                Label.of(typed.asText())
                        .ifPresentOrElse(
                                label -> labels.put(idOf(row), label),
                                () -> skip(from, row, "its label must be S, C, U or ?."));
            }
        }
        return labels;
    }

    private void show(Scorecard card) {
        JsonNode figures = card.json();
        switch (card.readiness()) {
            case READY -> terminal.line(Terminal.Tone.GOOD, "ready: the labels support setting judge.mode to veto.");
            case NOT_READY ->
                terminal.line(
                        Terminal.Tone.BAD,
                        "not_ready: more than one veto in ten is wrong. Stay in shadow, and try another model.");
            case CONTINUE -> terminal.line(Terminal.Tone.WARY, "continue: " + lack(card));
        }
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of(
                "labels",
                figures.path("labeled") + " decided, " + figures.path("for_a_person") + " undecided, "
                        + card.unlabelled().size() + " waiting"));
        rows.add(List.of(
                "wrong vetoes",
                figures.path("wrong_vetoes") + " of " + figures.path("vetoes"),
                "at most " + percent(figures.path("wrong_ub")) + "; 10% passes"));
        rows.add(List.of(
                "lost confirmations",
                figures.path("wrong_vetoes") + " of " + figures.path("true_confirmations"),
                "at most " + percent(figures.path("lost_ub")) + "; 20% passes"));
        figures.path("coverage")
                .properties()
                .forEach(path ->
                        rows.add(List.of("coverage, " + path.getKey(), percent(path.getValue()), "90% passes")));
        figures.path("by_provider")
                .properties()
                .forEach(one -> rows.add(List.of(
                        one.getKey() + " alone", one.getValue().path("verdict").asText())));
        terminal.table(Terminal.Tone.STRONG, rows);
    }

    private static String lack(Scorecard card) {
        if (card.labelsNeeded() > 0) {
            return "at least " + Report.counted(card.labelsNeeded(), "more label")
                    + " needed. Run `dreamlog judge label`.";
        }
        return card.covered()
                ? "a wrong veto would have changed a decision. Stay in shadow."
                : "too few of the eligible pairs were judged. `dreamlog judge sent` shows what failed.";
    }

    private static String percent(JsonNode share) {
        return String.format(Locale.ROOT, "%.1f%%", 100 * share.asDouble());
    }
}
