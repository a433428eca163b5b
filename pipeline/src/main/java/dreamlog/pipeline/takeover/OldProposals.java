package dreamlog.pipeline.takeover;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Decisions.FactRef;
import dreamlog.events.Decisions.MergeQuestion;
import dreamlog.events.Decisions.Side;
import dreamlog.events.PersonEvent.Answer;
import dreamlog.events.Sealer;
import dreamlog.events.Span;
import dreamlog.events.TakeoverEvent.OldProposal;
import dreamlog.events.TakeoverEvent.Part;
import dreamlog.events.TakeoverEvent.StateImported;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.TextFiles;
import dreamlog.pipeline.home.Times;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.facts.Facts;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.screen.Screen;
import dreamlog.projections.settings.Settings;
import dreamlog.projections.text.Fingerprints;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The merge questions of hermes-dreaming, and the pairs that a person called different after their question was deleted. */
final class OldProposals {
    /** A pair's key is a hash, so a pair whose ids have changed is found only by trying all pairs. */
    private static final int MAX_FACTS_TO_PAIR = 2000;

    private final Context context;
    private final Journal journal;
    private final JsonNode file;
    private final JsonNode seen;
    private final LastHandOver last;
    private final Facts facts;
    private int highest;

    OldProposals(Context context, Journal journal, JsonNode file, JsonNode seen) {
        this.context = context;
        this.journal = journal;
        this.file = file;
        this.seen = seen;
        last = new LastHandOver(context, seen.path("_pending"));
        facts = journal.ledger().facts();
    }

    /** The event is built as it is added, since it may have to seal texts. */
    void add() {
        Stream<String> names = Stream.concat(
                file.path("proposals").propertyStream().map(Map.Entry::getKey),
                seen.findValuesAsText("proposal").stream());
        int next = Math.max(
                file.path("next_proposal").asInt(),
                seen.path("_proposals").path("next").asInt());
        highest = names.mapToInt(OldFiles::number)
                .reduce(Math.max(next - 1, journal.ledger().proposals().highestProposal()), Math::max);
        SortedMap<Integer, JsonNode> byNumber = new TreeMap<>();
        file.path("proposals").forEachEntry((name, old) -> byNumber.put(OldFiles.number(name), old));
        byNumber.remove(0);
        seen.path("dup_not").forEachEntry((pairKey, mark) -> {
            if (byNumber.values().stream().noneMatch(old -> pairKeyOf(old).equals(pairKey))) {
                int number = OldFiles.number(mark.path("proposal").asText(""));
                factsOf(pairKey, mark)
                        .ifPresent(old ->
                                byNumber.put(number == 0 || byNumber.containsKey(number) ? ++highest : number, old));
            }
        });
        journal.log().reserveProposals(highest);
        journal.add(sealer -> new StateImported(
                Part.PROPOSALS,
                context.now(),
                List.of(),
                byNumber.entrySet().stream()
                        .flatMap(old -> proposal(sealer, old.getKey(), old.getValue()).stream())
                        .toList(),
                highest));
    }

    private static String pairKeyOf(JsonNode old) {
        return pairKey(
                Fingerprints.plain(old.path("keep").path("content").asText("")),
                Fingerprints.plain(old.path("copy").path("content").asText("")));
    }

    private static String pairKey(String fingerprint, String other) {
        return Fingerprints.hex("SHA-256", Proposal.pairKey(fingerprint, other), 20);
    }

    /** The pair behind a key, in the form of a proposal. */
    private Optional<JsonNode> factsOf(String pairKey, JsonNode mark) {
        List<Fact> named = mark.path("fact_ids")
                .valueStream()
                .flatMap(id -> facts.withRef(id.asText()).stream())
                .toList();
        return among(named, pairKey)
                .or(() -> facts.live().size() > MAX_FACTS_TO_PAIR ? Optional.empty() : among(facts.live(), pairKey));
    }

    private Optional<JsonNode> among(List<Fact> candidates, String pairKey) {
        Map<String, JsonNode> sides = new LinkedHashMap<>();
        candidates.forEach(fact -> fact.allTexts()
                .forEach(id -> journal.texts()
                        .find(id)
                        .ifPresent(text -> sides.put(
                                Fingerprints.plain(text), Json.about(fact.ref()).put("content", text)))));
        List<String> fingerprints = List.copyOf(sides.keySet());
        for (int a = 0; a < fingerprints.size(); a++) {
            for (String b : fingerprints.subList(a + 1, fingerprints.size())) {
                if (pairKey(fingerprints.get(a), b).equals(pairKey)) {
                    return Optional.of(Json.object()
                            .<ObjectNode>set("keep", sides.get(fingerprints.get(a)))
                            .set("copy", sides.get(b)));
                }
            }
        }
        return Optional.empty();
    }

    private Optional<OldProposal> proposal(Sealer sealer, int number, JsonNode old) {
        if (lost(old.path("keep")) || lost(old.path("copy"))) {
            return Optional.empty();
        }
        MergeQuestion question = new MergeQuestion(
                number,
                old.path("store").asText(""),
                side(sealer, old.path("keep")),
                side(sealer, old.path("copy")),
                old.path("copy").path("covered").asDouble(1),
                words(sealer, old.path("copy").path("extra_words")),
                words(sealer, old.path("keywords_after")),
                facts.all().stream().noneMatch(fact -> fact.merge() != null));
        String pairKey = pairKeyOf(old);
        JsonNode different = seen.path("dup_not").path(pairKey);
        Instant created = OldFiles.time(old.path("created"), OldFiles.time(different.path("at"), context.now()));
        Answer answer =
                switch (different.isObject() ? "declined" : old.path("status").asText("")) {
                    case "open" -> Answer.UNDO;
                    case "declined" -> Answer.NO;
                    default -> Answer.STALE;
                };
        Optional<Instant> asked = Times.parse(
                        seen.path("duplicate_pairs").path(pairKey).path("at").asText(""))
                .filter(at -> last.askedToMerge(pairKey, number));
        return Optional.of(new OldProposal(
                question,
                created,
                OldFiles.time(old.path("last_published"), created),
                asked.orElse(null),
                answer,
                answer == Answer.UNDO ? created : OldFiles.time(old.path("closed_at"), created)));
    }

    private boolean lost(JsonNode side) {
        String content = side.path("content").asText("");
        return content.isEmpty()
                || journal.bars(journal.fingerprint(content))
                || factOf(side)
                        .filter(fact -> fact.status() != Fact.Status.FORGOTTEN)
                        .isEmpty();
    }

    private Optional<Fact> factOf(JsonNode side) {
        return facts.withRef(side.path("fact_id").asText(""));
    }

    /** A side keeps the text and version that were asked about, so a fact that has changed since makes the proposal stale. */
    private Side side(Sealer sealer, JsonNode old) {
        Fact fact = factOf(old).orElseThrow();
        String content = TextFiles.wellFormed(old.path("content").asText(""));
        String fingerprint = journal.fingerprint(content);
        FactRef ref = fingerprint.equals(fact.fingerprint())
                ? fact.reference()
                : new FactRef(fact.id(), fact.ref(), sealer.seal(content), fingerprint);
        return new Side(
                ref,
                old.path("version_id")
                        .asLong(Objects.requireNonNullElse(fact.counters().versionId(), 0L)),
                fact.origin());
    }

    private static List<Span> words(Sealer sealer, JsonNode list) {
        return Settings.strings(list).stream()
                .map(TextFiles::wellFormed)
                .filter(word -> Screen.hazardOf(word).isEmpty())
                .map(word -> new Span(sealer.seal(word), 0, word.length()))
                .toList();
    }
}
