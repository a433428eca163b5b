package dreamlog.pipeline.app;

import dreamlog.events.FactEvent.FactEnded;
import dreamlog.events.Failure;
import dreamlog.events.LogEvent.LogRepaired;
import dreamlog.events.PersonEvent.FactCorrected;
import dreamlog.events.ReaderEvent.BatchRead;
import dreamlog.events.ReaderEvent.FactsTold;
import dreamlog.events.log.HomeLock;
import dreamlog.events.log.LogReader;
import dreamlog.events.log.LogRepair;
import dreamlog.pipeline.catchup.CatchUp;
import dreamlog.pipeline.effects.derived.DerivedFiles;
import dreamlog.pipeline.forget.Forget;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.TextFiles;
import dreamlog.pipeline.journal.Checkpoint;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.facts.Facts;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Recovers the log, then catches up with Hermes and brings the derived files in step with what is left. */
public final class Repair {
    private Repair() {}

    /**
     * What was done to the log, and the number of the last night that it still holds.
     *
     * @param forgetsStand false if the key was lost by which forgotten texts are recognised
     * @param unread how many messages the reader has to read again, because a fact that it learned from them is lost
     */
    public record Outcome(LogRepair.Outcome log, int lastNight, boolean forgetsStand, int unread) {}

    public static Outcome run(Context context) {
        Path folder = context.home().log();
        if (!LogReader.existsIn(folder)) {
            throw new Failure("There is no log in " + folder + " to repair. Run `dreamlog night` to start one.");
        }
        try (HomeLock night = NightRun.lock(context)) {
            Files.deleteIfExists(Checkpoint.fileIn(folder));
            LogRepair.Outcome outcome = LogRepair.run(folder, context.now());
            try (Journal journal = Journal.open(context)) {
                return journal.write(() -> {
                    int logged = journal.ledger().proposals().highestProposal();
                    journal.log().reserveProposals(Math.max(logged, highestPublished(context)));
                    int highest = journal.log().highestProposal();
                    List<Long> unread = outcome.gaps().isEmpty()
                            ? List.of()
                            : unlearn(context, journal, outcome.gaps().keySet());
                    // The log must learn the number too, or the key file alone would know it.
                    if (!outcome.faults().isEmpty() || highest > logged) {
                        journal.add(new LogRepaired(context.now(), outcome.lostRecords(), highest, null, unread));
                    }
                    boolean forgetsStand = !(outcome.digestKeyLost()
                            && journal.ledger().forgets().barsAnything());
                    new CatchUp(context, journal).beforeAction();
                    List<String> back = forgottenAndBack(journal.ledger().facts());
                    if (!back.isEmpty()) {
                        new Forget(context, journal).facts(back).errors().forEach(context.reporter()::warn);
                    }
                    new DerivedFiles(context, journal).publish();
                    return new Outcome(
                            outcome, journal.ledger().nights().nextNumber() - 1, forgetsStand, unread.size());
                });
            }
        } catch (IOException e) {
            throw Failure.ofFile("delete", Checkpoint.fileIn(folder), e);
        }
    }

    /**
     * Returns the messages whose reading gave a fact that is lost. So is one that followed a lost record, which may have said
     * whose it is: without that it would be shown to the wrong people.
     */
    private static List<Long> unlearn(Context context, Journal journal, Set<Long> gaps) {
        Set<Long> lost = new HashSet<>(gaps);
        Set<String> told = new HashSet<>();
        journal.log().reread(Set.of("FactsTold", "FactCorrected")::contains, recorded -> {
            if (recorded.event() instanceof FactsTold facts) {
                facts.told().forEach(one -> told.add(one.fingerprint()));
            } else {
                told.add(((FactCorrected) recorded.event()).instead());
            }
        });
        for (Fact fact : journal.ledger().facts().live()) {
            // The first learned fact has its store's record in between.
            if (fact.own()
                    && !told.contains(fact.fingerprint())
                    && (gaps.contains(fact.id() - 1) || gaps.contains(fact.id() - 2))) {
                lost.add(fact.id());
                journal.add(new FactEnded(fact.id(), context.now()));
            }
        }
        Set<Long> messages = new TreeSet<>();
        journal.log()
                .reread(
                        "BatchRead"::equals,
                        recorded -> ((BatchRead) recorded.event())
                                .links().stream()
                                        .filter(link ->
                                                lost.contains(link.subject().seq()))
                                        .forEach(link -> messages.add(link.message())));
        return List.copyOf(messages);
    }

    /** Without the digests' key a forgotten fact is copied as a new one. Its row's id and time still give it away. */
    private static List<String> forgottenAndBack(Facts facts) {
        Function<Fact, String> row = fact -> fact.ref() + " " + fact.version().createdAt();
        Set<String> forgotten = facts.all().stream()
                .filter(fact -> fact.status() == Fact.Status.FORGOTTEN)
                .map(row)
                .collect(Collectors.toSet());
        return facts.live().stream()
                .filter(fact -> fact.version().createdAt() != null && forgotten.contains(row.apply(fact)))
                .map(Fact::ref)
                .toList();
    }

    /** The file that the agent reads may know of a number that both the log and its keys have lost. */
    private static int highestPublished(Context context) {
        Path file = context.path(Setting.STATE_PROPOSALS);
        return Files.isRegularFile(file)
                ? TextFiles.readRoughly(file, 64 * TextFiles.MIB)
                        .flatMap(Settings::json)
                        .map(json -> json.path("next_proposal").asInt() - 1)
                        .orElse(0)
                : 0;
    }
}
