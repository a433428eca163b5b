package dreamlog.ops.ui.views;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Change;
import dreamlog.events.Decisions;
import dreamlog.events.FileEvent.Entry;
import dreamlog.events.MemoryEvent.WriteIntended;
import dreamlog.ops.ui.live.AssessedNight;
import dreamlog.ops.ui.live.Look;
import dreamlog.projections.deciding.Assessment;
import dreamlog.projections.deciding.Support;
import dreamlog.projections.ledger.Proposal;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.rendering.Quoter;
import dreamlog.projections.screen.Hazard;
import dreamlog.projections.screen.Screen;
import dreamlog.projections.text.Excerpts;
import java.time.Instant;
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
import java.util.TreeMap;
import java.util.stream.Stream;

/** One entry of a memory file: who wrote it, what people have said of it, and the proposals that touched it. */
record EntryView(Look look, Instant now, String target) {
    private static final int MOST_QUOTED = 10;

    ObjectNode of(String onDisk) {
        String digest = look.past().log().digests().of(onDisk);
        List<Proposal> history = history(digest);
        Optional<Proposal> writer =
                history.stream().filter(proposal -> left(proposal, digest)).findFirst();
        ObjectNode json = text(onDisk, digest).put("chars", Excerpts.length(onDisk));
        json.put("written_by", writer.map(Proposal::name).orElse(null));
        Optional.ofNullable(look.snapshot().sightings().get(digest))
                .ifPresent(
                        seen -> json.put("first_seen", Json.stamp(seen.at())).put("at_first_look", seen.firstLook()));
        json.set("history", Json.array(history, new ChangeCard(look, now)::of));
        json.put(
                "private",
                writer.map(Proposal::change).filter(Change::confidential).isPresent());
        return json.setAll(evidence(digest, writer.map(Proposal::change)));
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

    private Stream<Entry> recorded(String digest) {
        return look.snapshot().memory().stream()
                .flatMap(file -> file.entries().stream())
                .filter(entry -> entry.digest().equals(digest));
    }

    /** The last night did not know what a person has called misread since. */
    private Support.Heard asSetRight(Support.Heard heard, List<String> fingerprints) {
        return fingerprints.stream()
                        .anyMatch(one -> look.snapshot()
                                .standing()
                                .objections()
                                .misread(one, heard.message().id()))
                ? new Support.Heard(
                        heard.evidence(), heard.message(), heard.day(), Support.Weight.MISREAD, heard.erased())
                : heard;
    }

    /** Newest first, following the entry back through the texts that our edits replaced. */
    private List<Proposal> history(String digest) {
        Set<String> digests = new HashSet<>(Set.of(digest));
        List<Proposal> history = new ArrayList<>();
        List<Proposal> changes = look.snapshot().standing().changes().stream()
                .filter(proposal -> requireNonNull(proposal.change()).target().equals(target))
                .sorted(Comparator.comparing(Proposal::saidAt)
                        .thenComparingInt(Proposal::number)
                        .reversed())
                .toList();
        for (Proposal proposal : changes) {
            Stream<String> asked =
                    Stream.ofNullable(requireNonNull(proposal.change()).place()).map(Change.Place::digest);
            Stream<String> written = Stream.ofNullable(proposal.write())
                    .flatMap(write -> Stream.of(write.before(), write.after()))
                    .filter(Objects::nonNull)
                    .map(Entry::digest);
            List<String> touched = Stream.concat(asked, written).toList();
            if (touched.stream().anyMatch(digests::contains)) {
                history.add(proposal);
                digests.addAll(proposal.written() ? touched : List.of());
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

    /** An entry that is newer than the last night, or older than its window, has the evidence that it was written on. */
    private ObjectNode evidence(String digest, Optional<Change> written) {
        Optional<AssessedNight> night = look.lastAssessed();
        Optional<Assessment> source = written.filter(change -> change.kind() == Change.Kind.ADD)
                .map(Change::fact)
                .flatMap(fact -> night.flatMap(one -> one.withRef(fact.ref()))
                        .filter(one -> one.fact().fingerprint().equals(fact.fingerprint())));
        Map<Long, Assessment> facts = new TreeMap<>();
        Stream.concat(source.stream(), night.stream().flatMap(one -> one.statedIn(digest).stream()))
                .forEach(one -> facts.put(one.fact().id(), one));
        Map<Long, Support.Heard> byMessage = new HashMap<>();
        Stream.concat(
                        facts.values().stream().flatMap(one -> one.support().heard().stream()),
                        night.stream().flatMap(one -> one.heardOf(digest).stream()))
                .forEach(heard -> byMessage.putIfAbsent(heard.message().id(), heard));
        List<String> fingerprints = Stream.concat(
                        recorded(digest).map(Entry::fingerprint),
                        facts.values().stream().map(one -> one.fact().fingerprint()))
                .toList();
        List<Support.Heard> heard = byMessage.values().stream()
                .map(one -> asSetRight(one, fingerprints))
                .sorted(Comparator.comparing(
                                (Support.Heard one) -> one.message().at())
                        .thenComparingLong(one -> one.message().id())
                        .reversed())
                .toList();
        List<Decisions.Evidence> grounds = written.filter(change -> change.kind() != Change.Kind.REMOVE)
                .map(Change::evidence)
                .orElse(List.of());
        Stream<LocalDate> confirmed = heard.stream()
                .filter(one -> one.weight() == Support.Weight.COUNTED || one.weight() == Support.Weight.SOURCE)
                .map(Support.Heard::day);

        ObjectNode json = Json.object()
                .put(
                        "last_confirmed",
                        Stream.concat(confirmed, grounds.stream().map(Decisions.Evidence::day))
                                .max(Comparator.naturalOrder())
                                .map(LocalDate::toString)
                                .orElse(null));
        json.put("weighed", night.filter(one -> one.knowsEntry(digest)).isPresent());
        json.set(
                "facts",
                Json.array(facts.values(), one -> Json.factId(one.fact().ref())));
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
