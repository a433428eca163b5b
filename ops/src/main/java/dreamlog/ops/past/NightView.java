package dreamlog.ops.past;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.Texts;
import dreamlog.ops.cli.Terminal;
import dreamlog.ops.cli.Terminal.Tone;
import dreamlog.projections.beliefs.Obstacle;
import dreamlog.projections.ledger.Buckets;
import dreamlog.projections.ledger.Night;
import dreamlog.projections.rendering.Quoter;
import dreamlog.projections.report.rendering.Report;
import dreamlog.projections.text.Excerpts;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A night for a person to read. */
public final class NightView {
    private static final int ITEMS = 8;
    private static final int WIDTH = 70;

    private final Terminal terminal;
    private final Night night;
    private final Quoter quoter;
    private final JsonNode report;

    public NightView(Terminal terminal, Night night, Texts texts) {
        this.terminal = terminal;
        this.night = night;
        quoter = new Quoter(texts);
        report = Report.asDecided(night, texts);
    }

    public void show() {
        JsonNode stats = report.path("stats");
        terminal.line(
                Tone.STRONG,
                "Night " + night.number() + " · " + night.date() + " ("
                        + night.opened().zone() + ") · "
                        + Report.counted(stats.path("facts").asInt(), "fact") + " · "
                        + Report.counted(stats.path("messages_window").asInt(), "message"));
        section(
                "Alerts",
                "alerts",
                Tone.BAD,
                alert -> List.of(List.of(
                        alert.path("kind").asText(), alert.path("message").asText())));
        section(
                "Promote",
                "promotions",
                Tone.GOOD,
                item -> withEvidence(
                        item,
                        Terminal.score(item.path("score").asDouble()) + " · "
                                + item.path("why").asText()));
        if (report.path("promotions").isEmpty()) {
            heldBack();
        }
        section(
                "Contradicted",
                "contradicted",
                Tone.WARY,
                item -> withEvidence(
                        item,
                        item.has("superseded_by")
                                ? "clashes with #"
                                        + item.at("/superseded_by/fact_id").asText()
                                : item.has("new_value")
                                        ? "now: " + item.path("new_value").asText()
                                        : ""));
        section(
                "Differs from memory",
                "conflicts",
                Tone.WARY,
                item -> List.of(row(item, ""), List.of("", "memory: " + cut(item.at("/conflicts/0/entry")))));
        section("New facts", "new_facts", Tone.PLAIN, item -> List.of(row(item, "")));
        section("Temporary", "ephemeral_events", Tone.PLAIN, item -> List.of(row(item, "")));
        section("Same fact?", "duplicate_pairs", Tone.WARY, NightView::pair);
        section("Approved, not yet merged", Buckets.APPROVED_MERGES, Tone.WARY, NightView::pair);
        section(
                "Still current?",
                "md_decays",
                Tone.PLAIN,
                item -> List.of(List.of(item.path("target").asText(), cut(item.path("entry")))));
        section(
                "Unused facts",
                "fact_decays",
                Tone.PLAIN,
                item -> List.of(row(item, item.path("days_old").asInt() + " days old")));
        section(
                "Quarantined",
                "quarantined",
                Tone.BAD,
                item -> List.of(List.of(
                        "#" + item.path("fact_id").asText(), item.path("reason").asText())));
        section(
                "Proposed for memory",
                "memory_changes",
                Tone.GOOD,
                item -> List.of(List.of(
                        item.path("proposal").asText(),
                        item.path("kind").asText(),
                        cut(item.path("content")) + (item.has("private") ? " (private)" : ""))));
        terminal.section(
                "Memory",
                Tone.PLAIN,
                night.decisions().memory().stream()
                        .map(file -> List.of(
                                file.file(),
                                file.chars()
                                        + (file.limit() == null
                                                ? " characters"
                                                : " of " + file.limit() + " (" + file.percent() + "%)"),
                                file.pressing() ? "nearly full: free some space" : ""))
                        .toList());
        terminal.line("");
        if (stats.path("judge").has("effective")) {
            JsonNode judge = stats.path("judge");
            terminal.line("Judge (" + judge.path("effective").asText() + "): "
                    + judge.path("judged").asInt() + " judged, "
                    + judge.path("vetoes").asInt() + " vetoed.");
        }
        terminal.line(night.decisions().wakes() ? "This wakes the agent." : "Nothing for the agent to do.");
    }

    private void heldBack() {
        terminal.heading(
                "Nothing to promote" + (night.decisions().heldBack().isEmpty() ? "." : ". The nearest facts:"));
        terminal.table(
                Tone.PLAIN,
                night.decisions().heldBack().stream()
                        .flatMap(held -> Stream.of(
                                List.of(
                                        "#" + held.fact().ref(),
                                        Excerpts.shortened(
                                                quoter.whole(held.fact().text()), WIDTH),
                                        Terminal.score(held.score())),
                                List.of(
                                        "",
                                        held.reasons().stream()
                                                .limit(2)
                                                .map(Obstacle::describe)
                                                .collect(Collectors.joining("; ")))))
                        .toList());
    }

    private void section(String heading, String key, Tone tone, Function<JsonNode, List<List<String>>> rowsOf) {
        JsonNode items = report.path(key);
        List<List<String>> rows = new ArrayList<>();
        items.valueStream().limit(ITEMS).forEach(item -> rows.addAll(rowsOf.apply(item)));
        if (items.size() > ITEMS) {
            rows.add(List.of("", "and " + (items.size() - ITEMS) + " more (--json shows all)"));
        }
        terminal.section(heading, tone, rows);
    }

    private static List<List<String>> withEvidence(JsonNode item, String note) {
        List<List<String>> rows = new ArrayList<>(List.of(row(item, note)));
        item.path("evidence")
                .forEach(evidence ->
                        rows.add(List.of("", evidence.path("day").asText() + " “" + cut(evidence.path("text")) + "”")));
        return rows;
    }

    private static List<List<String>> pair(JsonNode item) {
        return List.of(
                List.of(
                        item.path("proposal").asText(),
                        "keep",
                        item.at("/keep/content").asText()),
                List.of("", "drop", item.at("/copy/content").asText()));
    }

    private static List<String> row(JsonNode item, String note) {
        return List.of(
                item.path("fact_id").isNull()
                        ? "entry"
                        : "#" + item.path("fact_id").asText(),
                cut(item.path("content")),
                note);
    }

    private static String cut(JsonNode text) {
        return Excerpts.shortened(text.asText(), WIDTH);
    }
}
