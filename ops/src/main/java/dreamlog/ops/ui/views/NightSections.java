package dreamlog.ops.ui.views;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Decisions;
import dreamlog.events.Decisions.Item;
import dreamlog.events.Section;
import dreamlog.events.Span;
import dreamlog.ops.ui.live.Look;
import dreamlog.projections.rendering.ChangeTerms;
import dreamlog.projections.rendering.Json;
import dreamlog.replay.explain.Quote;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a night listed, for a person to read. The report cuts texts short for the agent; here they are whole, or marked where cut. */
record NightSections(Look look, Decisions decisions) {
    ObjectNode json() {
        ObjectNode json = Json.object();
        for (Section section : Section.values()) {
            json.set(section.key(), Json.array(decisions.items(section), this::fact));
        }
        json.withArrayProperty(Section.CONTRADICTED.key())
                .addAll(Json.array(decisions.contradictedEntries(), this::entry));
        json.set("md_decays", Json.array(decisions.staleEntries(), this::entry));
        json.set(
                "memory_changes",
                Json.array(
                        decisions.planned().changes(),
                        change -> Json.of(ChangeTerms.of(change, look.texts()))
                                .set("evidence", Marks.quotes(change.evidence(), look.texts()))));
        return json.set(
                "emerging_themes",
                Json.array(
                        decisions.themes(),
                        theme -> Json.object()
                                .put("theme", look.quoter().piece(theme.word()))
                                .put("mentions", theme.mentions())
                                .put("sample", Quote.of(List.of(theme.sample()), look.texts()))));
    }

    private JsonNode fact(Item item) {
        ObjectNode json = Json.about(item.fact().ref())
                .put("content", look.screened(item.fact().text()))
                .put(
                        "private",
                        decisions.planned().confidential().contains(item.fact().text()))
                .put("score", item.score())
                .put("mentions", item.mentions())
                .put("days", item.days())
                .put("new_value", piece(item.relations().newValue()));
        json.set(
                "against",
                Json.array(
                        item.relations().conflicts(),
                        conflict -> Json.object()
                                .put("fact_id", conflict.otherFact())
                                .put("content", look.screened(conflict.clash().other()))));
        return json.set("evidence", Marks.quotes(item.evidence(), look.texts()));
    }

    private JsonNode entry(Decisions.EntryItem item) {
        return Json.object()
                .putNull("fact_id")
                .put("content", look.screened(item.entry().entry()))
                .put("new_value", piece(item.newValue()))
                .set("evidence", Marks.quotes(item.evidence(), look.texts()));
    }

    private @Nullable String piece(@Nullable Span span) {
        return span == null ? null : look.quoter().piece(span);
    }
}
