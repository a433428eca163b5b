package dreamlog.pipeline.takeover;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.BadUsage;
import dreamlog.events.Failure;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.TextFiles;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Takes what is being forgotten out of the files that hermes-dreaming left. The rest stays usable, for a way back. */
public final class OldFileCleaner {
    private static final List<String> ID_FIELDS = List.of("fact_id", "fact_ids", "fact_ref", "fact_refs");
    private static final List<String> TEXT_FIELDS =
            List.of("content", "reason", "stems", "fact", "words", "extra_words", "keywords_after", "loss_alerts");

    /** Files in which each member is a record. */
    private static final List<Setting> FLAT =
            List.of(Setting.STATE_REJECTED, Setting.STATE_ASKED, Setting.STATE_DIARY_INDEX);

    /** Files in which each member is a group of records. */
    private static final List<Setting> GROUPED = List.of(
            Setting.STATE_SEEN,
            Setting.STATE_PROPOSALS,
            Setting.STATE_FORGET_SWEEP,
            Setting.STATE_JUDGE_CACHE,
            Setting.STATE_JUDGE_MANIFEST);

    private final Context context;
    private final Journal journal;
    private final OldFiles files;
    private final List<String> refs;
    private final Predicate<String> traces;
    private final boolean wholeChat;
    private final Set<Path> changed = new HashSet<>();

    /** A forget of a whole chat takes the judge's files whole, since they do not say where a message came from. */
    public OldFileCleaner(
            Context context, Journal journal, List<String> refs, Predicate<String> traces, boolean wholeChat) {
        this.context = context;
        this.journal = journal;
        this.refs = refs;
        this.traces = traces;
        this.wholeChat = wholeChat;
        files = new OldFiles(context);
    }

    /** Hands each file's cleaning to the caller, who notes its failure and goes on. Returns how many files changed. */
    public int clean(Consumer<Runnable> attempt) {
        for (Setting setting : Setting.values()) {
            boolean ours = setting == Setting.STATE_PROPOSALS
                    && journal.ledger().proposals().ownsProposalsFile();
            if (setting.key().startsWith("state.")) {
                files.at(setting).ifPresent(file -> {
                    attempt.accept(() -> deleteCorruptCopies(file));
                    if (!ours && Files.exists(file)) {
                        attempt.accept(() -> clean(setting, file));
                    }
                });
            }
        }
        attempt.accept(() -> deleteCorruptCopies(context.home().report()));
        return changed.size();
    }

    private void clean(Setting setting, Path file) {
        if (setting == Setting.STATE_SNAPSHOT || (wholeChat && setting.key().startsWith("state.judge_"))) {
            // The snapshot holds hashed words of every entry, and hermes-dreaming makes a new one by itself.
            delete(file);
        } else if (setting == Setting.STATE_JUDGE_JOURNAL) {
            List<String> lines =
                    TextFiles.read(file, OldFiles.MAX_BYTES).orElse("").lines().toList();
            List<String> kept = lines.stream()
                    .filter(line ->
                            Settings.json(line).filter(json -> !holds("", json)).isPresent())
                    .toList();
            if (kept.size() < lines.size()) {
                replace(file, kept.stream().map(line -> line + "\n").collect(Collectors.joining()));
            }
        } else if (FLAT.contains(setting) || GROUPED.contains(setting)) {
            cleanRecords(setting, file);
        }
    }

    private void cleanRecords(Setting setting, Path file) {
        JsonNode before;
        try {
            before = OldFiles.read(file);
        } catch (BadUsage damaged) {
            // Nobody can tell what a damaged file holds, so it goes the way of the corrupt copies.
            delete(file);
            return;
        }
        JsonNode after = before.deepCopy();
        if (FLAT.contains(setting)) {
            prune(after);
        } else {
            // The swept facts are what keeps an earlier forget in force, should hermes-dreaming come back.
            after.propertyStream()
                    .filter(group -> !group.getKey().equals("swept"))
                    .forEach(group -> prune(group.getValue()));
        }
        if (!after.equals(before)) {
            replace(file, Json.pretty(after));
        }
    }

    private void prune(JsonNode group) {
        if (group instanceof ObjectNode records) {
            records.remove(records.propertyStream()
                    .filter(one -> holds(one.getKey(), one.getValue()))
                    .map(Map.Entry::getKey)
                    .toList());
        }
    }

    private boolean holds(String key, JsonNode one) {
        return refs.contains(key)
                || ID_FIELDS.stream()
                        .flatMap(field -> one.findValues(field).stream())
                        .flatMap(OldFileCleaner::leaves)
                        .anyMatch(refs::contains)
                || Stream.concat(Stream.of(key), leaves(one))
                        .filter(text -> text.matches("[0-9a-f]{16}"))
                        .map(journal.log().digests()::of)
                        .anyMatch(journal::bars)
                || (TEXT_FIELDS.contains(key) && leaves(one).anyMatch(traces))
                || TEXT_FIELDS.stream()
                        .flatMap(field -> one.findValues(field).stream())
                        .flatMap(OldFileCleaner::leaves)
                        .anyMatch(traces);
    }

    private static Stream<String> leaves(JsonNode json) {
        return json.isContainerNode() ? json.valueStream().flatMap(OldFileCleaner::leaves) : Stream.of(json.asText(""));
    }

    private void deleteCorruptCopies(Path file) {
        Path folder = file.getParent();
        if (folder == null || !Files.isDirectory(folder)) {
            return;
        }
        try (Stream<Path> siblings = Files.list(folder)) {
            siblings.filter(sibling -> {
                        String name = sibling.getFileName().toString();
                        return name.contains(".corrupt-")
                                && (name.startsWith("dream")
                                        || name.startsWith(file.getFileName().toString()));
                    })
                    .toList()
                    .forEach(this::delete);
        } catch (IOException e) {
            throw Failure.ofFile("list", folder, e);
        }
    }

    private void replace(Path file, String content) {
        changed.add(file);
        if (!journal.rehearsal()) {
            context.replaceFile(file, content);
        }
    }

    private void delete(Path file) {
        changed.add(file);
        try {
            if (!journal.rehearsal()) {
                // A link is written through, so the text is in its target.
                Files.deleteIfExists(Files.exists(file) ? file.toRealPath() : file);
                Files.deleteIfExists(file);
            }
        } catch (IOException e) {
            throw Failure.ofFile("delete", file, e);
        }
    }
}
