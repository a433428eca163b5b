package dreamlog.pipeline.effects.memory;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dreamlog.events.Change;
import dreamlog.events.FileEvent.Entry;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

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
        Set<String> left = write.left().stream().map(Entry::digest).collect(Collectors.toSet());
        return left.stream().allMatch(digest -> withDigest(digest).isPresent())
                && write.taken().stream()
                        .map(Entry::digest)
                        .allMatch(digest ->
                                left.contains(digest) || withDigest(digest).isEmpty());
    }

    /** Empty if the entry has changed since the proposal, or a text of it has been erased. */
    public Optional<Edit> carryingOut(Proposal proposal) {
        Change change = proposal.terms();
        ChangeText words = new ChangeText(journal.texts());
        String content = words.content(proposal)
                .map(text -> new Naming(journal.ledger(), journal.texts(), context.settings()).named(change, text))
                .orElse(null);
        Change.Place place = change.place();
        if (!words.complete(proposal)) {
            return Optional.empty();
        }
        if (place == null) {
            return Optional.of(new Edit(target, null, content, entries().size()));
        }
        List<Optional<String>> others = place.parts().stream()
                .map(Change.Part::digest)
                .filter(digest -> !digest.equals(place.digest()))
                .map(this::withDigest)
                .toList();
        if (others.stream().anyMatch(Optional::isEmpty)) {
            return Optional.empty();
        }
        return withDigest(place.digest())
                .map(entry -> new Edit(
                        target,
                        entry,
                        ChangeText.edited(entry, place, content)
                                // Memory says the new text already, and must not say it twice.
                                .filter(edited ->
                                        edited.equals(entry) || !entries().contains(edited))
                                .orElse(null),
                        entries().indexOf(entry),
                        others.stream()
                                .map(Optional::orElseThrow)
                                .map(other ->
                                        new Edit(target, other, null, entries().indexOf(other)))
                                .toList()))
                .or(() -> besideOurOtherEdits(proposal, true));
    }

    /** The change, or its undoing, in what our own writes and nobody else's have made of the entry since. */
    private Optional<Edit> besideOurOtherEdits(Proposal proposal, boolean wanted) {
        if (!Versions.editsOneEntry(proposal)) {
            return Optional.empty();
        }
        Versions versions = new Versions(proposal, journal.ledger().proposals(), journal.texts());
        String now = versions.digests().stream()
                .flatMap(digest -> withDigest(digest).stream())
                .findFirst()
                .orElse("");
        return versions.with(Proposal::written)
                .filter(expected -> Splice.wordsOf(expected).equals(Splice.wordsOf(now)))
                .flatMap(
                        expected -> versions.with(edit -> edit.number() == proposal.number() ? wanted : edit.written()))
                .filter(text -> !text.equals(now))
                .map(text -> new Edit(
                        target,
                        now.isEmpty() ? null : now,
                        text.isEmpty() ? null : text,
                        now.isEmpty()
                                ? positionOf(
                                        requireNonNull(proposal.terms().place()).digest(),
                                        digests(),
                                        requireNonNull(proposal.write()).position())
                                : entries().indexOf(now)));
    }

    /** Empty if what we wrote has changed since, or what was there has been erased. */
    Optional<Edit> undoing(Proposal proposal) {
        WriteIntended last = requireNonNull(proposal.write());
        WriteIntended undo = last.reverse() ? last : last.mirrored();
        // Where the entry went altogether, another undo may have brought a part of it back.
        return undo.before() == null
                ? besideOurOtherEdits(proposal, false).or(() -> exactly(undo))
                : exactly(undo).or(() -> besideOurOtherEdits(proposal, false));
    }

    private Optional<Edit> exactly(WriteIntended undo) {
        Entry written = undo.before();
        Entry original = undo.after();
        Optional<String> now = Optional.ofNullable(written).flatMap(entry -> withDigest(entry.digest()));
        if (!(written == null || now.isPresent() || (original == null && !reworded(written)))
                || undo.left().stream().anyMatch(entry -> textOf(entry).isEmpty())) {
            return Optional.empty();
        }
        List<String> file = digests();
        int position = now.map(entries()::indexOf)
                .orElseGet(() -> original == null ? 0 : positionOf(original.digest(), file, undo.position()));
        List<Edit> returning = new ArrayList<>();
        for (Entry other : requireNonNullElse(undo.along(), List.<Entry>of())) {
            if (!file.contains(other.digest())) {
                int at = positionOf(other.digest(), file, file.size());
                file.add(at, other.digest());
                returning.add(new Edit(target, null, textOf(other).orElseThrow(), at));
            }
        }
        return Optional.of(new Edit(
                target,
                now.orElse(null),
                original == null ? null : textOf(original).orElseThrow(),
                position,
                returning));
    }

    private Optional<String> textOf(Entry entry) {
        return Optional.ofNullable(entry.text()).flatMap(journal.texts()::find);
    }

    private List<String> digests() {
        return entries().stream().map(journal.log().digests()::of).collect(Collectors.toCollection(ArrayList::new));
    }

    private int positionOf(String digest, List<String> present, int otherwise) {
        return journal.ledger().entryOrder().positionOf(target, digest, present).orElse(otherwise);
    }

    /** An entry that is missing was either deleted, which an undo can leave at that, or edited. */
    private boolean reworded(Entry written) {
        Search<String> search = new Search<>(new Analyzer(context.settings().words()), entries(), entry -> entry);
        return textOf(written).filter(text -> !search.closest(text).isEmpty()).isPresent();
    }
}
