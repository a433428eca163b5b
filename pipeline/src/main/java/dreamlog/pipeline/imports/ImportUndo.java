package dreamlog.pipeline.imports;

import dreamlog.events.Actor;
import dreamlog.events.Change;
import dreamlog.events.Failure;
import dreamlog.events.ImportEvent.ImportUndone;
import dreamlog.events.Importance;
import dreamlog.events.PersonEvent.Answer;
import dreamlog.events.PersonEvent.EvidenceWithdrawn;
import dreamlog.events.PersonEvent.ObjectionLifted;
import dreamlog.events.ReaderEvent.BatchSent;
import dreamlog.events.ReaderEvent.FactsWeighed;
import dreamlog.events.Span;
import dreamlog.events.TextId;
import dreamlog.events.Voice;
import dreamlog.pipeline.effects.memory.MemoryWriter;
import dreamlog.pipeline.forget.ImportErasure;
import dreamlog.pipeline.hermes.Bridge;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.imports.ImportHistory.Logged;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.answers.Reply;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.ledger.Evidence;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.people.Accounts;
import dreamlog.projections.proposals.Proposal;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes one import back: what was written for it, then its texts, then its evidence. Unlike a forget it bars nothing, and
 * leaves what the person has also said elsewhere. Each step is safe to repeat, and the import stands until the last.
 */
public final class ImportUndo {
    /**
     * What was taken back.
     *
     * @param kept how many of its facts stay, because the person has also said them elsewhere
     * @param inMemory how many entries still state one of its facts
     */
    public record Undone(
            List<String> sources,
            Instant importedAt,
            int messages,
            int facts,
            int kept,
            List<Integer> proposals,
            int inMemory) {}

    private final Context context;
    private final Journal journal;
    private final Ledger ledger;
    private final ImportHistory history;
    private final long name;
    private final Set<Long> messages;

    private ImportUndo(Context context, Journal journal, ImportHistory history, long name) {
        this.context = context;
        this.journal = journal;
        this.history = history;
        this.name = name;
        ledger = journal.ledger();
        messages = history.messages().stream()
                .filter(message -> message.started() == name)
                .map(Logged::id)
                .collect(Collectors.toSet());
    }

    /**
     * Call it with the reader's lock, and without the turn to write.
     *
     * @param files null for the latest import; else every one that brought any of these
     */
    public static List<Undone> run(Context context, Journal journal, @Nullable Import files, Bridge bridge) {
        ImportHistory history = journal.write(() -> new ImportHistory(journal));
        List<Long> names = journal.write(() -> files == null
                ? history.standing().descendingSet().stream().limit(1).toList()
                : holding(files, history, journal));
        if (names.isEmpty()) {
            throw new Failure(
                    files == null
                            ? "There is no import to undo. `dreamlog forget` erases a single fact."
                            : "Nothing of that was imported. `dreamlog import --undo` without a file takes back the latest import.");
        }
        return names.stream()
                .map(name -> new ImportUndo(context, journal, history, name).carryOut(bridge))
                .toList();
    }

    private static List<Long> holding(Import files, ImportHistory history, Journal journal) {
        NavigableSet<Long> names = new TreeSet<>(files.overlap(history, journal).imports());
        Set<String> listed = files.survey().memories().stream()
                .map(memory -> journal.fingerprint(memory.text()))
                .collect(Collectors.toSet());
        journal.ledger().facts().all().stream()
                .filter(fact -> fact.importedFrom().isPresent() && listed.contains(fact.fingerprint()))
                .forEach(fact -> history.standing().stream()
                        .filter(name -> history.holds(name, fact.id()))
                        .forEach(names::add));
        return List.copyOf(names.descendingSet());
    }

    private Undone carryOut(Bridge bridge) {
        List<Integer> proposals = journal.write(this::proposals);
        // The newest first, and one by one, since a later change may have rewritten the entry of an earlier one.
        for (int number : proposals) {
            journal.write(() -> journal.answer(new Reply(number, Answer.UNDO), Actor.ROLLBACK, context.now(), null));
            MemoryWriter.run(context, journal, bridge);
            if (ledger.memory().bridgeTrouble().isPresent()
                    && ledger.proposals()
                            .withNumber(number)
                            .filter(Proposal::owed)
                            .isPresent()) {
                throw new Failure(
                        "Hermes could not take the import's entries out of memory, so it still stands. Run `dreamlog doctor`, then undo it again.");
            }
        }
        return journal.write(() -> {
            Aftermath aftermath = Aftermath.of(journal, going());
            List<Fact> facts = Stream.concat(going().stream(), aftermath.moved(name).stream())
                    .distinct()
                    .toList();
            int kept = (int) brought()
                    .filter(fact -> fact.status() == Fact.Status.LIVE
                            && evidenceFor(fact).anyMatch(this::isOurs)
                            && saidElsewhere(fact))
                    .count();
            Map<Importance, Importance> reweighed = reweighed();
            List<TextId> cues = reweighed.entrySet().stream()
                    .flatMap(one -> one.getKey().texts().stream()
                            .filter(text -> !one.getValue().texts().contains(text)))
                    .toList();
            int inMemory =
                    new ImportErasure(context, journal).erase(name, messages, facts, aftermath.rewordings(), cues);
            if (!reweighed.isEmpty()) {
                journal.add(new FactsWeighed(List.copyOf(reweighed.values())));
            }
            facts.stream()
                    .filter(fact -> fact.importedFrom().isPresent())
                    .forEach(fact -> journal.add(new ObjectionLifted(fact.fingerprint(), null, context.now())));
            ledger.facts().all().stream()
                    .filter(this::toldOnlyHere)
                    .toList()
                    .forEach(fact -> journal.add(new EvidenceWithdrawn(
                            fact.fingerprint(), List.of(), List.of(Voice.TERMINAL), context.now())));
            ledger.facts().all().stream().filter(this::endedByIt).toList().forEach(fact -> journal.add(fact.version()));
            journal.add(new ImportUndone(
                    name, Math.min(history.endOf(name), journal.log().position().seq() + 1), context.now()));
            journal.checkpointIfDue();
            return new Undone(
                    history.start(name).sources(),
                    history.start(name).at(),
                    messages.size(),
                    facts.size(),
                    kept,
                    proposals,
                    inMemory);
        });
    }

    private boolean isOurs(Evidence evidence) {
        return messages.contains(evidence.mention().message());
    }

    private Stream<Evidence> evidenceFor(Fact fact) {
        return fact.status() == Fact.Status.FORGOTTEN
                ? Stream.empty()
                : ledger.testimony().about(fact.text()).stream()
                        .filter(one -> one.mention().confirms());
    }

    /** A fact of an import that was undone earlier may have stayed on the words of this one. */
    private Stream<Fact> brought() {
        return ledger.facts().all().stream()
                .filter(fact -> fact.status() != Fact.Status.FORGOTTEN)
                .filter(fact -> fact.importedFrom().isPresent()
                        ? history.holds(name, fact.id())
                                || history.standing().stream().noneMatch(other -> history.holds(other, fact.id()))
                        : history.taught(fact));
    }

    private List<Fact> going() {
        return brought().filter(fact -> !saidElsewhere(fact)).toList();
    }

    /** The yes to a list is part of its import. A later "that still holds" is the person's own word. */
    private boolean saidElsewhere(Fact fact) {
        return evidenceFor(fact).anyMatch(one -> !isOurs(one))
                || ledger.objections()
                        .heldAt(fact.fingerprint())
                        .filter(at -> at.isAfter(fact.version().at()))
                        .isPresent();
    }

    /** The newest first. What a person approved stays, unless it holds a text of the import. */
    private List<Integer> proposals() {
        Set<Integer> holding = Aftermath.of(journal, going()).changes().stream()
                .map(Proposal::number)
                .collect(Collectors.toSet());
        return ledger.proposals().changes().stream()
                .filter(proposal -> !proposal.requestOnly()
                        && (proposal.said() == Proposal.Status.OPEN
                                || proposal.said() == Proposal.Status.APPROVED
                                || (proposal.said() == Proposal.Status.UNDONE
                                        && proposal.unasked()
                                        && proposal.owed())))
                .filter(proposal -> holding.contains(proposal.number()) || correctedByIt(proposal))
                .map(Proposal::number)
                .sorted(Comparator.reverseOrder())
                .toList();
    }

    private boolean correctedByIt(Proposal proposal) {
        List<Span> words = proposal.terms().evidence().stream()
                .flatMap(quote -> quote.pieces().stream())
                .toList();
        return (proposal.unasked() || proposal.said() == Proposal.Status.OPEN)
                && proposal.terms().cause() == Change.Cause.CONTRADICTED
                && !words.isEmpty()
                && words.stream()
                        .allMatch(piece -> messages.contains(piece.text().seq()));
    }

    /** How the import left what was known before it, with how it found that. */
    private Map<Importance, Importance> reweighed() {
        Set<TextId> brought = brought().map(Fact::text).collect(Collectors.toSet());
        Map<TextId, Importance> before = new HashMap<>();
        Map<TextId, Importance> after = new TreeMap<>();
        AtomicBoolean ours = new AtomicBoolean();
        journal.log().reread(Set.of("BatchSent", "FactsWeighed")::contains, recorded -> {
            if (recorded.event() instanceof BatchSent sent) {
                ours.set(sent.messages().stream().anyMatch(messages::contains));
            } else {
                ((FactsWeighed) recorded.event())
                        .weighed()
                        .forEach(one -> (ours.get() ? after : before).put(one.subject(), one));
            }
        });
        Map<Importance, Importance> found = new LinkedHashMap<>();
        after.values().stream()
                .filter(one -> !brought.contains(one.subject())
                        && ledger.reader().importance(one.subject()).equals(Optional.of(one)))
                .forEach(one -> found.put(one, before.getOrDefault(one.subject(), Importance.usual(one.subject()))));
        return found;
    }

    /** Somebody else's fact, which the owner may see only for having said it in the import. */
    private boolean toldOnlyHere(Fact fact) {
        return evidenceFor(fact).anyMatch(this::isOurs)
                && ledger.tellings().voicesOf(fact).size() > 1
                && evidenceFor(fact)
                        .noneMatch(one -> !isOurs(one)
                                && Accounts.voiceOf(ledger.testimony().sayingOf(one))
                                        .equals(Voice.TERMINAL));
    }

    /** A night ends a fact that was denied long ago. Should anybody else have denied it, the next one does so again. */
    private boolean endedByIt(Fact fact) {
        return fact.own()
                && fact.status() == Fact.Status.ENDED
                && ledger.testimony().about(fact.text()).stream()
                        .anyMatch(one -> isOurs(one) && !one.mention().confirms());
    }
}
