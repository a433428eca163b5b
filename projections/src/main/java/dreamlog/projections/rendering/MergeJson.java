package dreamlog.projections.rendering;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Decisions.MergeQuestion;
import dreamlog.events.Decisions.Side;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.text.Fingerprints;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/** Merge questions, the call that carries one out, and the file of proposals that the agent reads. */
public record MergeJson(Quoter quoter) {
    private static final int MAX_KEYWORDS = 12;
    private static final Duration CLOSED_KEPT = Duration.ofDays(30);

    public boolean readable(MergeQuestion question) {
        return quoter.has(question.keep().fact().text())
                && quoter.has(question.copy().fact().text());
    }

    public ObjectNode question(MergeQuestion question) {
        ObjectNode json = Json.object().put("proposal", "D-" + question.number());
        json.setAll(sides(question));
        if (question.first()) {
            json.put(
                    "before_merging",
                    "Run `hermes backup` first: a merge cannot be undone, and the first one locks out holographic below 0.19.");
        }
        return json;
    }

    public ObjectNode approved(MergeQuestion question) {
        return question(question).set("call", call(question));
    }

    /** The exact {@code fact_store} call. Its {@code expect} makes the store refuse if either text has changed. */
    public ObjectNode call(MergeQuestion question) {
        ObjectNode call = Json.object().put("tool", "fact_store").put("action", "merge");
        call.set("fact_id", Json.factId(question.keep().fact().ref()));
        call.putArray("from").add(Json.factId(question.copy().fact().ref()));
        call.putObject("expect")
                .put(question.keep().fact().ref(), question.keep().versionId())
                .put(question.copy().fact().ref(), question.copy().versionId());
        ArrayNode keywords = keywords(question);
        return keywords.isEmpty() ? call : call.set("keywords", keywords);
    }

    /** {@code cache/dream-proposals.json} as of the last night. */
    public ObjectNode file(Ledger ledger) {
        Instant now = ledger.nights().last().map(night -> night.opened().at()).orElse(Instant.EPOCH);
        ObjectNode file = Json.object().put("next_proposal", ledger.proposals().highestProposal() + 1);
        ObjectNode proposals = file.putObject("proposals");
        for (Proposal proposal : ledger.proposals().merges()) {
            MergeQuestion question = proposal.question();
            Proposal.State state = proposal.state(ledger.facts()::withId, now);
            if (!readable(question)
                    || !(state.pending() || state.since().plus(CLOSED_KEPT).isAfter(now))) {
                continue;
            }
            String pair = Proposal.pairKey(
                    Fingerprints.plain(quoter.whole(question.keep().fact().text())),
                    Fingerprints.plain(quoter.whole(question.copy().fact().text())));
            ObjectNode json = proposals.putObject(proposal.name());
            json.put("pair_key", Fingerprints.hex("SHA-256", pair, 20))
                    .put("created", Json.stamp(proposal.createdAt()));
            // Prompts merge only what is "open", so an approved proposal stays so until the store has merged.
            json.put("status", state.pending() ? "open" : state.status().name().toLowerCase(Locale.ROOT))
                    .setAll(sides(question));
            json.put("last_published", Json.stamp(proposal.publishedAt()));
            if (state.status() == Proposal.Status.APPROVED) {
                json.put("approved_at", Json.stamp(state.since()));
            } else if (!state.pending()) {
                json.put("closed_at", Json.stamp(state.since())).put("closed_why", state.why());
            }
        }
        return file;
    }

    private ObjectNode sides(MergeQuestion question) {
        ObjectNode json = Json.object().put("store", question.store());
        json.set("keep", side(question.keep()));
        json.set(
                "copy",
                side(question.copy())
                        .put("covered", question.covered())
                        .set("extra_words", quoter.list(question.extraWords())));
        json.set("keywords_after", keywords(question));
        return json.put("why", Math.round(question.covered() * 100) + "% of the shorter text's words are in the other");
    }

    private ObjectNode side(Side side) {
        return Json.about(side.fact().ref())
                .put("version_id", side.versionId())
                .put("content", quoter.whole(side.fact().text()))
                .put("origin", side.origin());
    }

    private ArrayNode keywords(MergeQuestion question) {
        Set<String> seen = new HashSet<>();
        return Json.strings(question.keywords().stream()
                .filter(span -> quoter.has(span.text()))
                .map(quoter::piece)
                .filter(keyword -> seen.add(keyword.toLowerCase(Locale.ROOT)))
                .limit(MAX_KEYWORDS)
                .toList());
    }
}
