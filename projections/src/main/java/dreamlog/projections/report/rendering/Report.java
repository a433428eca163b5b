package dreamlog.projections.report.rendering;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Decisions;
import dreamlog.events.Decisions.Alert;
import dreamlog.events.Decisions.EntryItem;
import dreamlog.events.Decisions.FactRef;
import dreamlog.events.Decisions.Usage;
import dreamlog.events.Section;
import dreamlog.events.Texts;
import dreamlog.projections.ledger.Buckets;
import dreamlog.projections.ledger.Night;
import dreamlog.projections.rendering.ChangeTerms;
import dreamlog.projections.rendering.ChangeText;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.rendering.MergeJson;
import dreamlog.projections.rendering.Quoter;
import dreamlog.projections.settings.Settings;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A night's report: {@code cache/dream.json}, and what {@code night} and {@code replay} print. */
public final class Report {
    private static final int LOST_PREVIEW = 60;

    private final Night night;
    private final Decisions decisions;
    private final Quoter quoter;
    private final boolean omitErased;

    private Report(Night night, Texts texts, boolean omitErased) {
        this.night = night;
        this.omitErased = omitErased;
        decisions = night.decisions();
        quoter = new Quoter(texts);
    }

    /** The night as it was decided, with erased text shown as withheld. */
    public static ObjectNode asDecided(Night night, Texts texts) {
        return new Report(night, texts, false).render();
    }

    /** What the agent is to act on: items that were forgotten since are left out. */
    public static ObjectNode toActOn(Night night, Texts texts) {
        return new Report(night, texts, true).render();
    }

    public static String counted(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    private ObjectNode render() {
        Decisions.Frame frame = decisions.frame();
        ObjectNode report = Json.object()
                .put("night", night.number())
                .put("generated_at", Json.stamp(night.opened().at()));
        report.put("timezone", night.opened().zone()).put("window_days", frame.windowDays());
        report.put("corr_window_days", frame.corroborationDays()).put("md_decay_days", frame.entryDecayDays());
        ObjectNode weights = report.putObject("weights");
        frame.weights().forEach(weights::put);
        report.putObject("gates")
                .put("min_score", frame.minScore())
                .put("min_mentions", frame.minMentions())
                .put(
                        "promotion_corroboration",
                        "confirmed on 2 days, or " + frame.minMentions()
                                + " times, or once with 3 retrievals and a helpful mark")
                .put("feedback_trust_floor", frame.trustFloor());
        report.putObject("stats").setAll(decisions.stats());
        ObjectNode usage = report.putObject("memory_usage");
        for (Usage file : decisions.memory()) {
            ObjectNode json = usage.putObject(file.file()).put("chars", file.chars());
            if (file.limit() != null) {
                json.put("limit", file.limit()).put("percent", file.percent());
            }
        }
        report.set("alerts", Json.array(decisions.alerts(), this::alert));
        addSections(report);
        report.setAll(night.opened().sources().notes());
        return report.put("diary", Diary.section(night, quoter, omitErased));
    }

    private void addSections(ObjectNode report) {
        ItemJson items = new ItemJson(quoter, decisions.frame());
        for (Section section : Section.values()) {
            report.set(
                    section.key(),
                    listed(
                            decisions.items(section),
                            item -> quoter.has(item.fact().text()),
                            item -> marked(items.of(section, item), item.fact())));
        }
        Predicate<EntryItem> entryExists = item -> quoter.has(item.entry().entry());
        report.withArrayProperty(Section.CONTRADICTED.key())
                .addAll(listed(decisions.contradictedEntries(), entryExists, items::contradicted));
        report.set("md_decays", listed(decisions.staleEntries(), entryExists, items::stale));
        MergeJson merges = new MergeJson(quoter);
        setUnlessEmpty(
                report,
                "duplicate_pairs",
                listed(
                        decisions.questions(),
                        merges::readable,
                        pair -> marked(
                                merges.question(pair),
                                pair.keep().fact(),
                                pair.copy().fact())));
        setUnlessEmpty(
                report, Buckets.APPROVED_MERGES, listed(decisions.approved(), merges::readable, merges::approved));
        report.set(
                "memory_changes",
                listed(
                        decisions.planned().changes(),
                        new ChangeText(quoter.texts())::readable,
                        change -> Json.of(ChangeTerms.of(change, quoter.texts()))));
        report.set(
                "emerging_themes",
                listed(
                        decisions.themes(),
                        theme -> quoter.has(theme.word().text()),
                        theme -> Json.object()
                                .put("theme", quoter.piece(theme.word()))
                                .put("mentions", theme.mentions())
                                .put("sample", quoter.piece(theme.sample()))));
    }

    private ObjectNode marked(ObjectNode item, FactRef... facts) {
        return Stream.of(facts).map(FactRef::text).anyMatch(decisions.planned().confidential()::contains)
                ? item.put("private", true)
                : item;
    }

    private static void setUnlessEmpty(ObjectNode report, String key, ArrayNode items) {
        if (!items.isEmpty()) {
            report.set(key, items);
        }
    }

    private <T> ArrayNode listed(List<T> items, Predicate<T> exists, Function<T, JsonNode> form) {
        return Json.array(
                items.stream().filter(item -> !omitErased || exists.test(item)).toList(), form);
    }

    private ObjectNode alert(Alert alert) {
        ObjectNode json = Json.object().put("kind", alert.kind()).put("message", alert.message());
        json.setAll(alert.details());
        if (alert.kind().equals(Buckets.PROBE_MISSING)) {
            json.put(
                    "probe",
                    alert.texts().stream()
                            .findAny()
                            .flatMap(quoter.texts()::find)
                            .flatMap(Settings::json)
                            .map(JsonNode::asText)
                            .orElse(Quoter.WITHHELD));
        } else if (alert.kind().equals("memory_loss")) {
            json.set(
                    "entries",
                    Json.strings(alert.texts().stream()
                            .map(entry -> quoter.first(entry, LOST_PREVIEW))
                            .toList()));
        }
        return json;
    }
}
