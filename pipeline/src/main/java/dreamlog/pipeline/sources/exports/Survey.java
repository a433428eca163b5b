package dreamlog.pipeline.sources.exports;

import static java.util.Objects.requireNonNullElse;

import dreamlog.events.BadUsage;
import dreamlog.events.Failure;
import dreamlog.pipeline.home.Reporter;
import dreamlog.pipeline.home.TextFiles;
import dreamlog.projections.reading.model.ModelRequest;
import dreamlog.projections.text.Excerpts;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One pass over a person's files. It keeps a few numbers for each message and none of its words, so any export fits in memory. */
public final class Survey {
    private static final int MOST_MESSAGES = 500_000;
    private static final int MOST_MEMORIES = 5000;
    private static final int MOST_CHARACTERS_OF_MEMORY = 5_000_000;
    private static final int ACCOUNTS_NAMED = 20;

    /**
     * A message, as {@link Said} describes it.
     *
     * @param tokens of its words
     * @param asked the tokens of the question that goes with it; 0 if none does
     */
    public record Sighting(long id, long likeness, long millis, int tokens, int asked) {}

    /**
     * One thing that another assistant remembers.
     *
     * @param alone whether its file holds no chats, so that the person has named it for its memories
     */
    public record Memory(
            String source, String text, @Nullable Instant at, boolean alone) {}

    private record Kept(String source, Recollection memory, Export in) {
        Instant at() {
            return requireNonNullElse(memory.at(), Instant.MAX);
        }

        long length() {
            return (long) memory.topic().length() + memory.text().length();
        }
    }

    private final Selection selection;
    private final List<Export> withChats = new ArrayList<>();
    private final Set<String> sources = new TreeSet<>();
    private final Map<Skip, Integer> skipped = new EnumMap<>(Skip.class);
    private final Map<String, Integer> accounts = new TreeMap<>();
    private final Set<Long> editedAway = new HashSet<>();
    private final Map<String, List<Kept>> recollections = new LinkedHashMap<>();
    private final List<Sighting> messages = new ArrayList<>();
    private final List<Memory> memories;
    private int conversations;
    private long charactersKept;

    /** Throws {@link Failure} if a file is broken, or none is an export. */
    public Survey(List<Path> files, Selection selection, Reporter reporter) {
        this.selection = selection;
        List<String> foreign = new ArrayList<>();
        for (Path file : files) {
            Export export = new Export(file);
            int before = conversations;
            export.read(new Noting(export), reporter, "Reading the export").ifPresent(foreign::add);
            if (conversations > before) {
                withChats.add(export);
            }
        }
        if (foreign.size() == files.size()) {
            throw new Failure(String.join("\n", foreign));
        }
        foreign.forEach(reporter::warn);
        requireOneAccount();
        keepEachOnce();
        memories = entriesOfMemory();
    }

    private final class Noting implements Export.Visitor {
        private final Export export;

        Noting(Export export) {
            this.export = export;
        }

        @Override
        public void conversation(String source, Conversation conversation) {
            sources.add(source);
            conversations++;
            accounts.merge(conversation.account(), 1, Integer::sum);
            for (Said said : Said.in(source, conversation, selection, this::skipped)) {
                messages.add(new Sighting(
                        said.id(),
                        said.likeness(),
                        said.at().toEpochMilli(),
                        ModelRequest.tokensOf(said.words()),
                        ModelRequest.tokensOf(said.question())));
            }
            conversation.editedAway().stream()
                    .filter(turn -> turn.speaker() == Turn.Speaker.PERSON)
                    .forEach(turn -> Said.idOf(source, turn).ifPresent(editedAway::add));
            if (messages.size() + editedAway.size() > MOST_MESSAGES) {
                throw new Failure(String.format(
                        Locale.ROOT,
                        "These files hold more than the limit of %,d messages of yours. Import their parts one by one.",
                        MOST_MESSAGES));
            }
        }

        @Override
        public void memory(String source, Recollection memory) {
            accounts.putIfAbsent(memory.account(), 0);
            if (selection.takes(memory.account())) {
                sources.add(source);
                keep(new Kept(source, memory, export));
            }
        }

        @Override
        public void skipped(Skip why) {
            skipped.merge(why, 1, Integer::sum);
            conversations += why == Skip.TOO_LARGE ? 1 : 0;
        }
    }

    /** Every chat may repeat the whole of a store, and only the newest state counts. */
    private void keep(Kept one) {
        List<Kept> store =
                recollections.computeIfAbsent(one.source() + " " + one.memory().topic(), first -> new ArrayList<>());
        if (store.stream()
                .noneMatch(other -> other.memory().whole() && other.at().isAfter(one.at()))) {
            Predicate<Kept> replaced =
                    other -> one.memory().whole() && !other.at().isAfter(one.at());
            charactersKept += one.length()
                    - store.stream().filter(replaced).mapToLong(Kept::length).sum();
            store.removeIf(replaced);
            store.add(one);
        }
        requireFewMemories(store.size() + recollections.size());
    }

    private void requireFewMemories(int count) {
        if (count > MOST_MEMORIES || charactersKept > MOST_CHARACTERS_OF_MEMORY) {
            throw new Failure(String.format(
                    Locale.ROOT,
                    "These files hold more than the limit of %,d memories, or of %,d characters in them. Check that they are the right ones.",
                    MOST_MEMORIES,
                    MOST_CHARACTERS_OF_MEMORY));
        }
    }

    /** A team's export mixes people, whose words must not become the owner's. */
    private void requireOneAccount() {
        accounts.remove("");
        boolean unknown =
                !selection.account().isEmpty() && accounts.keySet().stream().noneMatch(selection::takes);
        if (unknown || (selection.account().isEmpty() && accounts.size() > 1)) {
            throw new BadUsage((unknown
                            ? "These files hold no such account."
                            : "These files hold the chats of " + accounts.size() + " accounts.")
                    + " Name yours with --account; the export's users.json says whose is which."
                    + accounts.entrySet().stream()
                            .limit(ACCOUNTS_NAMED)
                            .map(one -> "\n  " + Excerpts.first(Excerpts.oneLine(one.getKey()), 40)
                                    + "  conversations: " + one.getValue())
                            .collect(Collectors.joining()));
        }
    }

    /** The earliest is the original, so that a copy never becomes a day of its own. */
    private void keepEachOnce() {
        List<Sighting> all = messages.stream()
                .sorted(Comparator.comparingLong(Sighting::millis))
                .toList();
        Set<Long> seen = new HashSet<>();
        messages.clear();
        for (Sighting one : all) {
            boolean copy = seen.contains(one.id()) || seen.contains(one.likeness());
            Collections.addAll(seen, one.id(), one.likeness());
            if (copy || one.millis() < selection.from().toEpochMilli()) {
                skipped.merge(copy ? Skip.REPEATED : Skip.TOO_OLD, 1, Integer::sum);
            } else {
                messages.add(one);
            }
        }
        // What was edited away in one conversation may stand in another that branched from it.
        editedAway.removeIf(seen::contains);
    }

    private List<Memory> entriesOfMemory() {
        List<Memory> found = new ArrayList<>();
        for (Kept kept : recollections.values().stream().flatMap(List::stream).toList()) {
            for (MemoryList.Entry entry :
                    MemoryList.of(kept.memory().text(), () -> skipped.merge(Skip.REMARK, 1, Integer::sum))) {
                Instant at = entry.at() == null ? kept.memory().at() : entry.at();
                found.add(new Memory(
                        kept.source(), TextFiles.wellFormed(entry.text()), at, !withChats.contains(kept.in())));
            }
            requireFewMemories(found.size());
        }
        return found;
    }

    /** Reads the files again, for the words. Copies come too. */
    public void revisit(BiConsumer<String, Said> visitor, Reporter reporter) {
        withChats.forEach(export -> export.read(
                (source, conversation) -> Said.in(source, conversation, selection, why -> {})
                        .forEach(said -> visitor.accept(source, said)),
                reporter,
                "Copying your messages"));
    }

    public List<String> sources() {
        return List.copyOf(sources);
    }

    public int conversations() {
        return conversations;
    }

    /** The person's, each once, the oldest first. */
    public List<Sighting> messages() {
        return Collections.unmodifiableList(messages);
    }

    /** The ids of the person's messages that stand nowhere any more. */
    public Set<Long> editedAway() {
        return Collections.unmodifiableSet(editedAway);
    }

    public List<Memory> memories() {
        return memories;
    }

    public Map<Skip, Integer> skipped() {
        return Collections.unmodifiableMap(skipped);
    }
}
