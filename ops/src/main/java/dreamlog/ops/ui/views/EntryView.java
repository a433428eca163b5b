package dreamlog.ops.ui.views;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Change;
import dreamlog.events.Decisions;
import dreamlog.events.FileEvent.Entry;
import dreamlog.ops.ui.live.Look;
import dreamlog.pipeline.effects.Effects;
import dreamlog.projections.beliefs.Support;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.proposals.Lineage;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.rendering.Quoter;
import dreamlog.projections.screen.Hazard;
import dreamlog.projections.screen.Screen;
import dreamlog.projections.text.Claims;
import dreamlog.projections.text.Excerpts;
import dreamlog.projections.text.Items;
import dreamlog.projections.views.Known;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One entry of a memory file: who wrote it, what people have said of it, and the proposals that touched it. */
record EntryView(Look look, String target) {
    private static final int MOST_QUOTED = 10;

    ObjectNode of(String onDisk) {
        String digest = look.past().log().digests().of(onDisk);
        List<Lineage.Step> steps = new Lineage(look.ledger().proposals()).behind(digest);
        List<Proposal> history = history(digest, steps);
        Optional<Proposal> writer = steps.stream()
                .map(Lineage.Step::proposal)
                .filter(Proposal::written)
                .findFirst();
        ObjectNode json = text(onDisk, digest).put("chars", Excerpts.length(onDisk));
        json.set("claims", claims(onDisk, digest, json));
        json.put("written_by", writer.map(Proposal::name).orElse(null));
        look.history()
                .sighting(digest)
                .ifPresent(
                        seen -> json.put("first_seen", Json.stamp(seen.at())).put("at_first_look", seen.firstLook()));
        json.set("history", Json.array(history, new ChangeCard(look)::of));
        json.put(
                "private",
                writer.map(Proposal::change).filter(Change::confidential).isPresent());
        return json.setAll(evidence(
                digest, writer.filter(proposal -> proposal.wording() == null).map(Proposal::change)));
    }

    /** The file may still hold what was forgotten here, and no command of ours gives that back. */
    private ObjectNode text(String onDisk, String digest) {
        boolean forgotten = recorded(digest)
                .anyMatch(entry -> entry.text() == null || !look.quoter().has(entry.text()));
        Optional<Hazard> hazard = forgotten ? Optional.empty() : Screen.hazardOf(onDisk);
        boolean secret = hazard.equals(Optional.of(Hazard.SECRET));
        // An instruction is shown: it is in the agent's prompt, and its owner has to be able to find it.
        return Json.object()
                .put("text", forgotten ? Quoter.WITHHELD : secret ? "[hidden: secret]" : onDisk)
                .put("forgotten", forgotten)
                .put("instruction", hazard.isPresent() && !secret);
    }

    /** Each can be corrected or forgotten alone. Those of an unsafe entry can only be forgotten. */
    private JsonNode claims(String onDisk, String digest, JsonNode shown) {
        String text = shown.path("text").asText();
        boolean hidden = !text.equals(onDisk);
        return Json.array(
                shown.path("forgotten").asBoolean() ? List.of() : Claims.of(onDisk),
                claim -> Json.object()
                        .putNull("fact_id")
                        .put("entry", digest)
                        .put("start", claim.start())
                        .put("content", hidden ? text : claim.of(onDisk))
                        .put("item", hidden ? null : itemAt(onDisk, claim.start()))
                        .put("sound", !hidden && !shown.path("instruction").asBoolean()));
    }

    /** What a move would take along with a claim. */
    static @Nullable String itemAt(String entry, int offset) {
        return Items.at(entry, offset).map(item -> item.alone(entry)).orElse(null);
    }

    static @Nullable String itemOf(Look look, List<Known> among, Fact fact) {
        return among.stream()
                .filter(known -> fact.reference().equals(known.reference()))
                .flatMap(known -> Stream.ofNullable(known.entry()))
                .map(entry -> entry.claim().span())
                .findFirst()
                .flatMap(claim -> look.texts().find(claim.text()).map(entry -> itemAt(entry, claim.start())))
                .orElse(null);
    }

    private Stream<Entry> recorded(String digest) {
        return look.entries().filter(entry -> entry.digest().equals(digest));
    }

    /** Newest first: the proposals that made the entry, and those that were about it or an earlier text of it. */
    private List<Proposal> history(String digest, List<Lineage.Step> steps) {
        Set<String> digests = Stream.concat(
                        Stream.of(digest),
                        steps.stream().flatMap(step -> step.from().stream()).map(Entry::digest))
                .collect(Collectors.toSet());
        Set<Integer> makers =
                steps.stream().map(step -> step.proposal().number()).collect(Collectors.toSet());
        return look.ledger().proposals().changes().stream()
                .filter(proposal -> proposal.terms().target().equals(target)
                        && Effects.outcomeOf(look.ledger().proposals(), proposal)
                                        .number()
                                == proposal.number())
                .filter(proposal -> makers.contains(proposal.number())
                        || Stream.ofNullable(proposal.terms().place())
                                .flatMap(place -> place.parts().stream())
                                .anyMatch(part -> digests.contains(part.digest())))
                .sorted(Comparator.comparing(Proposal::saidAt)
                        .thenComparingInt(Proposal::number)
                        .reversed())
                .toList();
    }

    /** What {@code why} rests on. An entry of which nothing is heard has the evidence that it was written on, unless a person reworded it. */
    private ObjectNode evidence(String digest, Optional<Change> written) {
        List<Known> claims = look.known().stream()
                .filter(known ->
                        known.entry() != null && known.entry().entry().digest().equals(digest))
                .toList();
        Map<Long, Support.Heard> byMessage = new HashMap<>();
        Stream.concat(
                        claims.stream().flatMap(known -> known.heard().stream()),
                        recorded(digest).flatMap(entry -> look.beliefs().of(entry).heard().stream()))
                .forEach(heard -> byMessage.putIfAbsent(heard.message().id(), heard));
        List<Support.Heard> heard = byMessage.values().stream()
                .sorted(Comparator.comparing(
                                (Support.Heard one) -> one.message().at())
                        .thenComparingLong(one -> one.message().id())
                        .reversed())
                .toList();
        Stream<LocalDate> confirmed = heard.isEmpty()
                ? written.filter(change -> change.kind() != Change.Kind.REMOVE).stream()
                        .flatMap(change -> change.evidence().stream())
                        .map(Decisions.Evidence::day)
                : heard.stream().filter(Support.Heard::supports).map(Support.Heard::day);
        ObjectNode json = Json.object()
                .put(
                        "last_confirmed",
                        confirmed
                                .max(Comparator.naturalOrder())
                                .map(LocalDate::toString)
                                .orElse(null));
        json.put(
                "weighed",
                recorded(digest)
                        .anyMatch(entry -> entry.text() != null
                                && entry.text().seq() < look.ledger().nights().lastOpenedAt()));
        json.set(
                "facts",
                Json.array(
                        claims.stream().filter(known -> known.fact() != null).toList(),
                        known -> Json.factId(known.name())));
        json.put("evidence_unlisted", Math.max(0, heard.size() - MOST_QUOTED));
        return json.set(
                "evidence",
                Json.array(
                        heard.subList(0, Math.min(MOST_QUOTED, heard.size())),
                        one -> Json.object()
                                .put("day", one.day().toString())
                                .put("confirms", one.mention().confirms())
                                .put("caveat", one.weight().caveat())
                                .set("pieces", Marks.matching(one.mention(), look.texts()))));
    }
}
