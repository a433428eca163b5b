package dreamlog.pipeline.memory;

import static java.util.Objects.requireNonNull;

import dreamlog.events.Change;
import dreamlog.events.FileEvent.Entry;
import dreamlog.events.MemoryEvent.WriteIntended;
import dreamlog.pipeline.files.MemoryFiles;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.HermesConfig;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.deciding.Room;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.ledger.Proposal;
import dreamlog.projections.rendering.ChangeText;
import dreamlog.projections.search.Search;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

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
        Change change = requireNonNull(proposal.change());
        String content = new ChangeText(journal.texts()).content(proposal).orElse(null);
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
                        entries().indexOf(entry)));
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
                : Optional.empty();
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
