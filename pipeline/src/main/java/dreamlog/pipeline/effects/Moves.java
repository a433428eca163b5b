package dreamlog.pipeline.effects;

import static java.util.Objects.requireNonNull;

import dreamlog.events.Change;
import dreamlog.events.FactEvent.FactEnded;
import dreamlog.events.MemoryEvent.Progress;
import dreamlog.events.ReaderEvent.FactsTold;
import dreamlog.events.Span;
import dreamlog.events.Voice;
import dreamlog.events.Voice.Told;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.pipeline.sources.facts.OwnFacts;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.proposals.Lineage;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.text.Items;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Keeps an entry that has moved out of memory as a fact of ours, until it is back. Each step is safe to repeat. Use it only inside {@link Journal#write}. */
record Moves(Context context, Journal journal) {
    void attend() {
        Map<String, List<Proposal>> byText = new LinkedHashMap<>();
        journal.ledger().proposals().changes().stream()
                .filter(proposal -> proposal.terms().kind() == Change.Kind.MOVE && !leavesItsFact(proposal.terms()))
                .forEach(move -> textOf(move)
                        .ifPresent(text -> byText.computeIfAbsent(text, first -> new ArrayList<>())
                                .add(move)));
        byText.forEach(this::attend);
    }

    /** The entry only said facts of ours, alone or grouped, and the brief has those already. */
    private boolean leavesItsFact(Change move) {
        Lineage lineage = new Lineage(journal.ledger().proposals());
        String digest = requireNonNull(move.place()).digest();
        return lineage.ours(digest)
                && lineage.behind(digest).stream()
                        .map(step -> step.proposal().terms())
                        .allMatch(change -> change.kind() == Change.Kind.REWRITE
                                || (change.kind() == Change.Kind.ADD
                                        && journal.ledger()
                                                .facts()
                                                .withId(requireNonNull(change.fact())
                                                        .id())
                                                .filter(Fact::own)
                                                .isPresent()));
    }

    private Optional<String> textOf(Proposal move) {
        Span words = requireNonNull(move.terms().place()).claim();
        return journal.texts()
                .find(words.text())
                .flatMap(entry -> Items.at(entry, words.start()).map(item -> item.alone(entry)));
    }

    private void attend(String text, List<Proposal> moves) {
        String fingerprint = journal.fingerprint(text);
        Optional<Proposal> out = moves.stream().filter(Moves::out).reduce((older, newer) -> newer);
        List<Fact> kept = journal.ledger().facts().all().stream()
                .filter(fact -> fact.fingerprint().equals(fingerprint))
                .toList();
        if (out.isEmpty()) {
            kept.stream()
                    .filter(fact -> fact.own()
                            && fact.status() == Fact.Status.LIVE
                            && moves.stream()
                                    .anyMatch(move -> move.said() != Proposal.Status.OPEN
                                            && !fact.storedAt().isBefore(move.createdAt())))
                    .forEach(fact -> journal.add(new FactEnded(fact.id(), context.now())));
        } else if (kept.stream()
                        .filter(Fact::own)
                        .noneMatch(fact -> fact.status() == Fact.Status.LIVE
                                || fact.changedAt().isAfter(out.get().saidAt()))
                && !journal.bars(fingerprint)) {
            // It stood in the prompt of every chat, so every chat may go on seeing it.
            if (journal.ledger().tellings().of(fingerprint).stream()
                    .noneMatch(told -> told.voice().equals(Voice.EVERYWHERE))) {
                journal.add(new FactsTold(List.of(new Told(fingerprint, Voice.EVERYWHERE, Instant.EPOCH))));
            }
            // A fact store often holds the same words, and a second copy would be told twice and corrected once.
            if (kept.stream().noneMatch(fact -> fact.status() == Fact.Status.LIVE)) {
                new OwnFacts(context, journal)
                        .add(text, out.get().terms().target().equals("user"), context.now(), false);
            }
        }
    }

    /** A yes is enough, since under {@code apply.mode: agent} we never see the write. */
    private static boolean out(Proposal move) {
        return move.written()
                || (move.said() == Proposal.Status.APPROVED
                        && move.progress() != Progress.CHANGED_SINCE
                        && move.progress() != Progress.REFUSED);
    }
}
