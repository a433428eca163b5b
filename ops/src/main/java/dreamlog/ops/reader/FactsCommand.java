package dreamlog.ops.reader;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.ops.cli.HomeCommand;
import dreamlog.ops.cli.NowOption;
import dreamlog.ops.cli.Shell;
import dreamlog.ops.cli.Terminal;
import dreamlog.pipeline.app.Dreamlog;
import dreamlog.pipeline.home.Config;
import dreamlog.pipeline.home.Context;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.report.rendering.Report;
import dreamlog.projections.views.ListedFact;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "facts", description = "List or search the live facts of every source, the best evidenced first.")
public final class FactsCommand extends HomeCommand {
    @Parameters(paramLabel = "WORDS", description = "Only those that hold these words, in any inflection.")
    List<String> words = new ArrayList<>();

    @Option(names = "--export", description = "Print JSON Lines that `fact_source: jsonl` reads.")
    boolean export;

    @Mixin
    NowOption now = new NowOption();

    public FactsCommand(Shell shell) {
        super(shell);
    }

    @Override
    public Integer call() {
        List<ListedFact> facts = list(context(home(), Config.Flags.NONE, now.clock(shell)), String.join(" ", words));
        if (export) {
            facts.forEach(fact -> terminal.jsonLine(exported(fact)));
        } else if (json) {
            terminal.json(Json.of(facts));
        } else if (facts.isEmpty()) {
            terminal.line(
                    words.isEmpty()
                            ? "No fact is known yet. `dreamlog status` says whether any can be learned."
                            : "No fact holds those words.");
        } else {
            show(facts, terminal);
        }
        return 0;
    }

    static List<ListedFact> list(Context context, String words) {
        return new Dreamlog(context).ask(present -> ListedFact.matching(words, present.knowledge(), present.texts()));
    }

    /** Read back into this home, it must not take the id of the fact that it came from. */
    private static ObjectNode exported(ListedFact fact) {
        String id = fact.factId().asText().replace('#', ':');
        return Json.object()
                .put("id", fact.learned() ? "learned-" + id.substring(1) : id)
                .setAll(Json.of(fact)
                        .retain(
                                "content",
                                "category",
                                "trust",
                                "created_at",
                                "days",
                                "private",
                                "contradicted",
                                "sensitive",
                                "until"));
    }

    static void show(List<ListedFact> facts, Terminal terminal) {
        terminal.table(
                Terminal.Tone.STRONG,
                facts.stream()
                        .map(fact -> List.of(
                                "#" + fact.factId().asText(),
                                Report.counted(fact.days(), "day"),
                                fact.content()
                                        + (fact.inMemory() ? " · in memory" : "")
                                        + (fact.contradicted() ? " · contradicted" : "")
                                        + (fact.confidential() ? " · private" : "")))
                        .toList());
    }
}
