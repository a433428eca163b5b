package dreamlog.pipeline.forget;

import dreamlog.events.Failure;
import dreamlog.events.LogEvent.Purged;
import dreamlog.events.TextId;
import dreamlog.pipeline.effects.derived.DerivedFiles;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.text.Excerpts;
import dreamlog.projections.text.Fingerprints;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Erases what an import brought, from the log and from our files. Nothing is barred, so it may be said or imported again. */
public record ImportErasure(Context context, Journal journal) {
    /** Each purge is one record, which the ledger holds until the next. */
    private static final int TEXTS_AT_ONCE = 100_000;

    /** So much of a text is left wherever one is shortened. */
    private static final int RECOGNISABLE = 40;

    /**
     * Use it only inside {@link Journal#write}. Returns how many entries of memory still state one of the facts.
     *
     * @param since the record before which nothing of it can be
     * @param rewordings what became of the facts in memory
     * @param more further texts that go
     */
    public int erase(long since, Set<Long> messages, List<Fact> facts, List<String> rewordings, List<TextId> more) {
        journal.texts().expect(facts.stream().map(Fact::text).toList());
        List<String> statements = Stream.concat(
                        facts.stream().flatMap(fact -> journal.texts().find(fact.text()).stream()), rewordings.stream())
                .map(ImportErasure::bare)
                .toList();
        Predicate<String> states = text -> statements.stream().anyMatch(bare(text)::contains);
        Set<TextId> entries = journal.ledger().memory().files().stream()
                .flatMap(file -> file.entries().stream())
                .flatMap(entry -> Stream.ofNullable(entry.text()))
                .collect(Collectors.toSet());
        deleteCronLogs(statements, messages);
        // A crash must not leave a copy whose fact is gone, since only the fact can find it.
        purge(
                Stream.concat(copies(since, states, entries).stream(), more.stream())
                        .distinct()
                        .toList(),
                List.of());
        purge(
                Erasure.textsOf(context, journal, messages, facts),
                facts.stream().map(Fact::id).toList());
        new DerivedFiles(context, journal).writeProposals();
        return (int) entries.stream()
                .filter(entry -> entry.seq() > since
                        && journal.texts().find(entry).filter(states).isPresent())
                .count();
    }

    private static String bare(String text) {
        return Fingerprints.normalised(text).replaceFirst("[.。]$", "");
    }

    /** In proposals, writes and earlier states of memory. People's messages and the other facts are not the import's. */
    private List<TextId> copies(long since, Predicate<String> states, Set<TextId> spared) {
        Set<Long> records = new HashSet<>();
        Set<String> own = Set.of("MessageReceived", "FactVersionRecorded", "SettingsChanged");
        journal.log()
                .rereadWhere(
                        (seq, type) -> {
                            if (seq > since && !own.contains(type)) {
                                records.add(seq);
                            }
                            return false;
                        },
                        recorded -> {});
        List<TextId> copies = new ArrayList<>();
        journal.log().forEachText(bytes -> true, (id, text) -> {
            if (records.contains(id.seq()) && !spared.contains(id) && states.test(text)) {
                copies.add(id);
                journal.ledger().reader().importance(id).ifPresent(of -> copies.addAll(of.texts()));
            }
        });
        return copies;
    }

    /** The last one is empty, so that no later command has keys to check. */
    private void purge(List<TextId> texts, List<Long> facts) {

        for (int from = 0; from < texts.size() + TEXTS_AT_ONCE; from += TEXTS_AT_ONCE) {
            List<TextId> some =
                    texts.subList(Math.min(from, texts.size()), Math.min(from + TEXTS_AT_ONCE, texts.size()));
            journal.add(new Purged(
                    0,
                    context.now(),
                    from == 0 ? facts : List.of(),
                    List.of(),
                    List.copyOf(some),
                    List.of(),
                    null,
                    null,
                    List.of()));
            Erasure.finishDestroying(context, journal);
        }
    }

    /** Hermes keeps each note that our jobs sent, with its facts and quotes. */
    private void deleteCronLogs(List<String> statements, Set<Long> messages) {
        List<Path> logs = CronLogs.all(context.home());
        if (logs.isEmpty()) {
            return;
        }
        Stream<String> quotes = journal.ledger()
                .testimony()
                .all()
                .filter(one -> messages.contains(one.mention().message()))
                .flatMap(one -> one.mention().evidence().stream())
                .flatMap(piece -> journal.texts().find(piece).stream());
        Set<String> sought = Stream.concat(statements.stream(), quotes)
                .map(text -> Excerpts.first(letters(text), RECOGNISABLE))
                .filter(text -> !text.isEmpty())
                .collect(Collectors.toSet());
        Set<String> ours = CronLogs.ourJobs(context.home());
        for (Path log : logs) {
            if (CronLogs.isOurs(log, ours) && sought.stream().anyMatch(letters(CronLogs.read(log))::contains)) {
                try {
                    Files.deleteIfExists(log);
                } catch (IOException e) {
                    throw Failure.ofFile("delete", log, e);
                }
            }
        }
    }

    /** The same however a note or a payload has escaped it. */
    private static String letters(String text) {
        return Fingerprints.normalised(text).replaceAll("[^\\p{L}\\p{N}]+", "");
    }
}
