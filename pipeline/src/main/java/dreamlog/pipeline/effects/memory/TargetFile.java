package dreamlog.pipeline.effects.memory;

import dreamlog.events.Change;
import dreamlog.events.FileEvent.Entry;
import dreamlog.events.MemoryEvent.Progress;
import dreamlog.events.MemoryEvent.WriteIntended;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.HermesConfig;
import dreamlog.pipeline.journal.Journal;
import dreamlog.pipeline.sources.files.MemoryFiles;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.naming.Naming;
import dreamlog.projections.plan.Room;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.rendering.ChangeText;
import dreamlog.projections.search.Search;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** MEMORY.md or USER.md as it is on disk at one moment, and what a proposal would do to it. */
public record TargetFile(Context context, Journal journal, String target, MemoryFiles.OnDisk file) {

    public static TargetFile read(Context context, Journal journal, String target) {
        return new TargetFile(context, journal, target, MemoryFiles.read(context, "memories/" + name(target)));
    }

    public static String name(String target) {
        return target.toUpperCase(Locale.ROOT) + ".md";
    }

    /** Hermes's tool does not check this itself. */
    public static boolean switchedOn(HermesConfig hermes, String target) {
        return hermes.problem().isEmpty() && hermes.on(switchOf(target), true);
    }

    public static String switchOf(String target) {
        return target.equals("user") ? "memory.user_profile_enabled" : "memory.memory_enabled";
    }

    public List<String> entries() {
        return file.entries();
    }

    public Room room() {
        return Room.in(file.path(), file.chars(), context.settings());
    }

    Optional<String> withDigest(String digest) {
        return entries().stream()
                .filter(entry -> journal.log().digests().of(entry).equals(digest))
                .findFirst();
    }

    /** Whether the file shows that a write has happened. */
    boolean shows(WriteIntended write) {
        return (write.after() == null || withDigest(write.after().digest()).isPresent())
                && (write.before() == null
                        || withDigest(write.before().digest()).isEmpty()
                        || write.before().equals(write.after()));
    }

    /** Empty if the entry has changed since the proposal, or a text of it has been erased. */
    public Optional<Edit> carryingOut(Proposal proposal) {
        Change change = proposal.terms();
        String content = new ChangeText(journal.texts())
                .content(proposal)
                .map(words -> new Naming(journal.ledger(), journal.texts(), context.settings()).named(change, words))
                .orElse(null);
        Change.Place place = change.place();
        if (content == null && (change.kind() != Change.Kind.REMOVE || proposal.wording() != null)) {
            return Optional.empty();
        }
        if (place == null) {
            return Optional.of(new Edit(target, null, content, entries().size()));
        }
        return withDigest(place.digest())
                .map(entry -> new Edit(
                        target,
                        entry,
                        ChangeText.edited(entry, place.claim(), content)
                                // Memory says the new text already, and must not say it twice.
                                .filter(edited ->
                                        edited.equals(entry) || !entries().contains(edited))
                                .orElse(null),
                        entries().indexOf(entry)))
                .or(() -> journal.texts()
                        .find(place.claim().text())
                        .filter(entry -> change.cause() != Change.Cause.FORGOTTEN)
                        .flatMap(entry -> ChangeText.edited(entry, place.claim(), content)
                                .flatMap(edited -> afterOurOtherEdits(place.digest(), new Splice(entry, edited)))));
    }

    /** The same change to what our own writes, and nobody else's, have made of the entry since. */
    private Optional<Edit> afterOurOtherEdits(String digest, Splice splice) {
        List<WriteIntended> writes = journal.ledger().proposals().changes().stream()
                .filter(proposal -> proposal.progress() == Progress.WRITTEN)
                .flatMap(proposal -> Stream.ofNullable(proposal.write()))
                .toList();
        Set<String> versions = new LinkedHashSet<>(Set.of(digest));
        for (boolean grew = true; grew; ) {
            grew = versions.addAll(writes.stream()
                    .filter(write -> write.before() != null
                            && versions.contains(write.before().digest()))
                    .flatMap(write -> Stream.ofNullable(write.after()))
                    .map(Entry::digest)
                    .toList());
        }
        return versions.stream()
                .flatMap(version -> withDigest(version).stream())
                .findFirst()
                .flatMap(entry -> splice.onto(entry)
                        .map(String::strip)
                        .filter(edited -> !edited.isEmpty())
                        .map(edited -> new Edit(target, entry, edited, entries().indexOf(entry))));
    }

    /** Empty if what we wrote has changed since, or what was there has been erased. */
    Optional<Edit> undoing(WriteIntended last) {
        Entry written = last.reverse() ? last.before() : last.after();
        Entry original = last.reverse() ? last.after() : last.before();
        Optional<String> now = Optional.ofNullable(written).flatMap(entry -> withDigest(entry.digest()));
        Optional<String> back = Optional.ofNullable(original).map(Entry::text).flatMap(journal.texts()::find);
        boolean possible = (written == null || now.isPresent() || (original == null && !reworded(written)))
                && (original == null || back.isPresent());
        return possible
                ? Optional.of(new Edit(target, now.orElse(null), back.orElse(null), last.position()))
                : Optional.ofNullable(written)
                        .flatMap(ours -> Optional.ofNullable(ours.text())
                                .flatMap(journal.texts()::find)
                                .flatMap(text ->
                                        back.flatMap(old -> afterOurOtherEdits(ours.digest(), new Splice(text, old)))));
    }

    /** An entry that is missing was either deleted, which an undo can leave at that, or edited. */
    private boolean reworded(Entry written) {
        Search<String> search = new Search<>(new Analyzer(context.settings().words()), entries(), entry -> entry);
        return Optional.ofNullable(written.text())
                .flatMap(journal.texts()::find)
                .filter(text -> !search.closest(text).isEmpty())
                .isPresent();
    }
}
