package dreamlog.ops.ui.views;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Change;
import dreamlog.events.Decisions;
import dreamlog.events.FileEvent.Entry;
import dreamlog.events.MemoryEvent.WriteIntended;
import dreamlog.ops.ui.live.Look;
import dreamlog.projections.beliefs.Support;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.rendering.Quoter;
import dreamlog.projections.screen.Hazard;
import dreamlog.projections.screen.Screen;
import dreamlog.projections.text.Claims;
import dreamlog.projections.text.Excerpts;
import dreamlog.projections.views.Known;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** One entry of a memory file: who wrote it, what people have said of it, and the proposals that touched it. */
record EntryView(Look look, String target) {
    private static final int MOST_QUOTED = 10;

    ObjectNode of(String onDisk) {
        String digest = look.past().log().digests().of(onDisk);
        List<Proposal> history = history(digest);
        Optional<Proposal> writer = history.stream()
                .filter(proposal -> left(proposal, digest))
                .findFirst()
                .or(() -> lastEditor(history, digest));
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
                        .put("sound", !hidden && !shown.path("instruction").asBoolean()));
    }

    private Stream<Entry> recorded(String digest) {
        return look.entries().filter(entry -> entry.digest().equals(digest));
    }

    /** Newest first, following the entry back through the texts that our edits replaced. */
    private List<Proposal> history(String digest) {
        Set<String> digests = new HashSet<>(Set.of(digest));
        List<Proposal> history = new ArrayList<>();
        List<Proposal> changes = look.ledger().proposals().changes().stream()
                .filter(proposal -> proposal.terms().target().equals(target))
                .sorted(Comparator.comparing(Proposal::saidAt)
                        .thenComparingInt(Proposal::number)
                        .reversed())
                .toList();
        for (Proposal proposal : changes) {
            Stream<String> asked = Stream.ofNullable(proposal.terms().place()).map(Change.Place::digest);
            Stream<String> written = Stream.ofNullable(proposal.write())
                    .flatMap(write -> Stream.of(write.before(), write.after()))
                    .filter(Objects::nonNull)
                    .map(Entry::digest);
            List<String> touched = Stream.concat(asked, written).toList();
            if (touched.stream().anyMatch(digests::contains)) {
                history.add(proposal);
                digests.addAll(proposal.written() || restored(proposal, digest) ? touched : List.of());
            }
        }
        return history;
    }

    /** Whether the entry stands as the proposal left it. An undo that is under way has not changed that yet. */
    private static boolean left(Proposal proposal, String digest) {
        WriteIntended write = proposal.write();
        Entry entry = write == null || !proposal.written() ? null : write.reverse() ? write.before() : write.after();
        return entry != null && entry.digest().equals(digest);
    }

    /** Undoing one of two edits gives a text that no write of ours left, and that the other edit still stands in. */
    private static Optional<Proposal> lastEditor(List<Proposal> history, String digest) {
        boolean partlyUndone = history.stream().anyMatch(proposal -> restored(proposal, digest))
                && history.stream()
                        .flatMap(proposal -> Stream.ofNullable(proposal.terms().place()))
                        .noneMatch(place -> place.digest().equals(digest));
        return history.stream()
                .filter(proposal -> partlyUndone && proposal.written())
                .findFirst();
    }

    private static boolean restored(Proposal proposal, String digest) {
        WriteIntended write = proposal.write();
        return write != null
                && write.reverse()
                && !proposal.written()
                && write.after() != null
                && write.after().digest().equals(digest);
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
