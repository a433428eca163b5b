package dreamlog.projections.report.rendering;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Decisions;
import dreamlog.events.Decisions.Conflict;
import dreamlog.events.Decisions.EntryItem;
import dreamlog.events.Decisions.Item;
import dreamlog.events.Decisions.NearEntry;
import dreamlog.events.Decisions.Rejection;
import dreamlog.events.Decisions.Relations;
import dreamlog.events.FactEvent.Labels;
import dreamlog.events.FactEvent.StoreKind;
import dreamlog.events.Finding.Clashing;
import dreamlog.events.Finding.Trait;
import dreamlog.events.Section;
import dreamlog.projections.beliefs.Score;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.rendering.Quoter;
import dreamlog.projections.text.Excerpts;
import dreamlog.projections.text.Fingerprints;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The report's items. Their keys are a contract with the agent's prompts. */
final class ItemJson {
    private static final int PREVIEW = 160;
    private static final int CALL_CONTENT = 200;
    private static final int KEYWORD_CONTENT = 300;
    private static final int INJECTION_PREVIEW = 60;
    private static final String HIDDEN = "[hidden: unsafe]";

    private final Quoter quoter;
    private final Decisions.Frame frame;

    ItemJson(Quoter quoter, Decisions.Frame frame) {
        this.quoter = quoter;
        this.frame = frame;
    }

    ObjectNode of(Section section, Item item) {
        ObjectNode json = Json.about(item.fact().ref());
        switch (section) {
            case QUARANTINED -> quarantined(json, item);
            case CONTRADICTED -> contradicted(json, item);
            case CONFIRM -> saidAgain(json, item, "call");
            case CONFIRM_ASK -> saidAgain(json, item, "call_on_yes");
            case TRUST_FEEDBACK -> trustFeedback(json, item);
            case KEYWORDS_NEEDED -> keywordsNeeded(json, item);
            default -> fact(json, item);
        }
        if (item.storeKind() == StoreKind.OWN) {
            json.put("source", "dreamlog");
        } else if (item.storeKind() != StoreKind.MAIN) {
            json.put(
                    item.storeKind() == StoreKind.CHAT ? "store" : "source",
                    item.fact().ref().substring(0, item.fact().ref().indexOf('#')));
        }
        return quoter.has(item.fact().text()) ? json : json.put("withheld", true);
    }

    private void fact(ObjectNode json, Item item) {
        Labels labels = item.labels();
        Relations relations = item.relations();
        json.put("content", quoter.whole(item.fact().text()));
        json.put(
                "category",
                labels.sealedCategory() == null
                        ? Objects.requireNonNullElse(labels.category(), "general")
                        : quoter.whole(labels.sealedCategory()));
        json.put("tags", labels.tags() == null ? "" : quoter.whole(labels.tags()));
        json.put("score", item.score());
        ObjectNode signals = json.putObject("signals");
        item.signals().forEach(signals::put);
        json.put("days_old", item.daysOld()).put("retrieval_count", item.retrievals());
        json.put("mentions", item.mentions())
                .put("ref_days", item.days())
                .set("evidence", quoter.evidence(item.evidence()));
        json.put("why", Report.counted(item.mentions(), "mention") + " on " + Report.counted(item.days(), "day"));
        json.put("in_memory", inMemory(item));
        json.put(
                "ephemeral",
                item.traits().contains(Trait.DATED_EVENT) || item.traits().contains(Trait.TEMPORARY_STATE));
        json.put("user_profile_hint", item.traits().contains(Trait.ABOUT_A_PERSON));
        origin(json, item.origin());
        if (!relations.twins().isEmpty()) {
            json.set("duplicates", Json.array(relations.twins(), Json::factId));
        }
        if (relations.rejection() != null) {
            json.putObject("previously_rejected")
                    .put("at", Json.stamp(relations.rejection().at()))
                    .put("reason", reason(relations.rejection()));
        }
        if (relations.nearest() != null) {
            json.set("nearest_entry", nearest(relations.nearest()));
        }
        if (!relations.conflicts().isEmpty()) {
            json.set("conflicts", Json.array(relations.conflicts(), this::conflict));
        }
    }

    private static boolean inMemory(Item item) {
        return item.traits().contains(Trait.IN_MEMORY) || item.traits().contains(Trait.ALIASED);
    }

    private void quarantined(ObjectNode json, Item item) {
        boolean secret = item.traits().contains(Trait.SECRET);
        json.put("reason", secret ? "secret" : "injection");
        if (!secret) {
            json.put("preview", quoter.first(item.fact().text(), INJECTION_PREVIEW));
        }
    }

    private void contradicted(ObjectNode json, Item item) {
        Relations relations = item.relations();
        json.put("content", quoter.whole(item.fact().text())).set("evidence", quoter.evidence(item.evidence()));
        for (Conflict conflict : relations.conflicts()) {
            json.set(
                    "superseded_by",
                    Json.about(requireNonNull(conflict.otherFact()))
                            .put("content", quoter.whole(conflict.clash().other())));
            if (!conflict.clash().differIn().equals("negations")) {
                json.put("new_value", quoter.joined(conflict.clash().inOther()));
            }
        }
        if (relations.newValue() != null) {
            json.put("new_value", quoter.piece(relations.newValue()));
        }
        json.put("in_memory", inMemory(item));
        origin(json, item.origin());
        if (relations.nearest() != null) {
            json.set("nearest_entry", nearest(relations.nearest()));
        }
    }

    ObjectNode contradicted(EntryItem item) {
        ObjectNode json = Json.object().putNull("fact_id").put("content", meant(item.entry()));
        json.set("evidence", quoter.evidence(item.evidence()));
        if (item.newValue() != null) {
            json.put("new_value", quoter.piece(item.newValue()));
        }
        return json.put("in_memory", true).set("nearest_entry", nearest(item.entry()));
    }

    ObjectNode stale(EntryItem item) {
        return Json.object()
                .put("index", item.index())
                .put("entry", quoter.first(item.entry().entry(), PREVIEW))
                .put("target", item.entry().target())
                .put("last_mention_days", item.lastMentionDays())
                .put("reason", "not mentioned in the last " + frame.entryDecayDays() + " days");
    }

    private void saidAgain(ObjectNode json, Item item, String callKey) {
        json.put("content", quoter.first(item.fact().text(), CALL_CONTENT)).put("days", item.days());
        origin(json, item.origin());
        json.put("fingerprint", fingerprint(item)).set(callKey, call("fact_feedback", "confirmed", item));
    }

    private void trustFeedback(ObjectNode json, Item item) {
        boolean secret = item.traits().contains(Trait.SECRET);
        String shown = item.traits().contains(Trait.INJECTION)
                ? "[hidden: injection]"
                : quoter.first(item.fact().text(), CALL_CONTENT);
        Rejection rejection = requireNonNull(item.relations().rejection());
        json.put("content", secret ? "[hidden: secret]" : shown)
                .put("trust", Score.rounded(item.trust()))
                .put("floor", frame.trustFloor());
        // An unkeyed hash would let a short secret be guessed.
        json.put("fingerprint", secret ? item.fact().fingerprint() : fingerprint(item));
        json.put("rejected_at", Json.stamp(rejection.at())).put("rejected_reason", reason(rejection));
        json.put("why", "rejected, yet trusted enough to be recalled")
                .set("call", call("fact_feedback", "unhelpful", item));
    }

    private void keywordsNeeded(ObjectNode json, Item item) {
        json.put("content", quoter.first(item.fact().text(), KEYWORD_CONTENT)).put("fingerprint", fingerprint(item));
        ObjectNode call = call("fact_store", "update", item);
        call.putArray("keywords").add("<3 to 8 search words>");
        json.put("retrieval_count", item.retrievals()).set("call", call);
    }

    private static ObjectNode call(String tool, String action, Item item) {
        return Json.object()
                .put("tool", tool)
                .put("action", action)
                .set("fact_id", Json.factId(item.fact().ref()));
    }

    private String fingerprint(Item item) {
        return quoter.texts().find(item.fact().text()).map(Fingerprints::plain).orElse(Quoter.WITHHELD);
    }

    private String reason(Rejection rejection) {
        return rejection.reason() == null ? "" : quoter.whole(rejection.reason());
    }

    static void origin(ObjectNode json, @Nullable String origin) {
        if (origin != null) {
            json.put("origin", origin);
        }
    }

    private String meant(NearEntry near) {
        return near.item() == null ? quoter.whole(near.entry()) : quoter.piece(near.item());
    }

    /** The agent copies from these texts, so their white space is never tidied. */
    private ObjectNode nearest(NearEntry near) {
        ObjectNode json = Json.object().put("entry", near.unsafe() ? HIDDEN : Excerpts.first(meant(near), PREVIEW));
        json.put("overlap", near.overlap()).put("target", near.target()).put("entry_chars", near.chars());
        Optional<String> anchor = Optional.ofNullable(near.anchor()).flatMap(quoter.texts()::find);
        if (anchor.isEmpty()) {
            return json.put("replace_unsafe", true)
                    .put("note", "This entry cannot be edited safely. Add a new one, or ask.");
        }
        String whole = quoter.whole(near.entry());
        json.put("full_entry", whole).put("old_text", anchor.get());
        return whole.contains("\n\n") ? json.put("multi_section", true) : json;
    }

    private ObjectNode conflict(Conflict conflict) {
        Clashing clash = conflict.clash();
        ObjectNode json = Json.object().put("entry", conflict.unsafe() ? HIDDEN : quoter.first(clash.other(), PREVIEW));
        json.set("fact_" + clash.differIn(), quoter.list(clash.inFact()));
        return conflict.unsafe()
                ? json.put("replace_unsafe", true)
                : json.set("memory_" + clash.differIn(), quoter.list(clash.inOther()));
    }
}
