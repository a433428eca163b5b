package dreamlog.ops.reader;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.FactEvent.Labels;
import dreamlog.events.Finding.Trait;
import dreamlog.events.Texts;
import dreamlog.ops.cli.HomeCommand;
import dreamlog.ops.cli.NowOption;
import dreamlog.ops.cli.Shell;
import dreamlog.ops.cli.Terminal;
import dreamlog.pipeline.catchup.CatchUp;
import dreamlog.pipeline.home.Config;
import dreamlog.pipeline.home.Context;
import dreamlog.projections.audience.Sight;
import dreamlog.projections.audience.Viewer;
import dreamlog.projections.deciding.Beliefs;
import dreamlog.projections.deciding.Findings;
import dreamlog.projections.knowledge.Knowledge;
import dreamlog.projections.knowledge.Known;
import dreamlog.projections.ledger.Fact;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.rendering.Report;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
        ArrayNode facts = list(context(home(), Config.Flags.NONE, now.clock(shell)), String.join(" ", words));
        if (export) {
            facts.forEach(fact -> terminal.jsonLine(exported(fact)));
        } else if (json) {
            terminal.json(facts);
        } else if (facts.isEmpty()) {
            terminal.line(
                    words.isEmpty()
                            ? "No fact is known yet. `dreamlog status` says whether any can be learned."
                            : "No fact holds those words.");
        } else {
            show(facts.valueStream().toList(), terminal);
        }
        return 0;
    }

    static ArrayNode list(Context context, String words) {
        return CatchUp.then(context, true, journal -> {
            Ledger ledger = journal.ledger();
            Knowledge knowledge = new Knowledge(
                    ledger,
                    Beliefs.of(ledger, context.settings(), context.now()),
                    journal.texts(),
                    Sight.ofEverything(ledger));
            return Json.array(
                    knowledge.matching(words).stream()
                            .filter(known -> known.fact() != null)
                            .toList(),
                    known -> json(known, knowledge.beliefs(), journal.texts()));
        });
    }

    private static ObjectNode json(Known known, Beliefs beliefs, Texts texts) {
        Findings findings = beliefs.findings();
        Fact fact = requireNonNull(known.fact()).fact();
        Labels labels = fact.counters().labels();
        return Json.about(fact.ref())
                .put("content", known.text())
                .put("source", fact.own() ? "learned" : fact.store().isEmpty() ? "store" : fact.store())
                .put("days", known.days())
                .put("in_memory", known.entry() != null)
                .put("contradicted", known.doubted())
                .put("sensitive", findings.has(fact.text(), Trait.SENSITIVE))
                .put(
                        "until",
                        findings.lastDay(fact.text()).map(LocalDate::toString).orElse(null))
                .put(
                        "private",
                        Viewer.confidential(
                                beliefs.held().people(),
                                beliefs.held().standing().voicesOf(fact)))
                .put(
                        "category",
                        labels.sealedCategory() == null
                                ? labels.category()
                                : texts.find(labels.sealedCategory()).orElse(null))
                .put("trust", fact.counters().trust())
                .put(
                        "created_at",
                        fact.version().createdAt() == null
                                ? null
                                : Json.stamp(fact.version().createdAt()));
    }

    /** Read back into this home, it must not take the id of the fact that it came from. */
    private static ObjectNode exported(JsonNode fact) {
        String id = fact.path("fact_id").asText().replace('#', ':');
        ObjectNode line = Json.object()
                .put("id", fact.path("source").asText().equals("learned") ? "learned-" + id.substring(1) : id);
        return line.setAll(fact.<ObjectNode>deepCopy()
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

    static void show(List<JsonNode> facts, Terminal terminal) {
        terminal.table(
                Terminal.Tone.STRONG,
                facts.stream()
                        .map(fact -> List.of(
                                "#" + fact.path("fact_id").asText(),
                                Report.counted(fact.path("days").asInt(), "day"),
                                fact.path("content").asText()
                                        + Stream.of("in_memory", "contradicted", "private")
                                                .filter(mark -> fact.path(mark).asBoolean())
                                                .map(mark -> " · " + mark.replace('_', ' '))
                                                .collect(Collectors.joining())))
                        .toList());
    }
}
