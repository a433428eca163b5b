package dreamlog.pipeline.forget;

import dreamlog.events.Actor;
import dreamlog.events.Change;
import dreamlog.events.Failure;
import dreamlog.events.PersonEvent.Answer;
import dreamlog.events.PersonEvent.ForgetRequested;
import dreamlog.events.PersonEvent.Trigger;
import dreamlog.events.Span;
import dreamlog.events.TextId;
import dreamlog.events.Voice;
import dreamlog.pipeline.effects.memory.TargetFile;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.pipeline.sources.files.MemoryCatchUp;
import dreamlog.projections.forgetting.Traces;
import dreamlog.projections.proposals.Lineage;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.text.Claims;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a person's forget takes out of memory and of Hermes's approval queue, where we may write: only what states it, and nothing else. */
final class MemoryRemovals {
    private final Context context;
    private final Journal journal;
    private final List<Removal> removals = new ArrayList<>();
    private final Map<String, String> left = new HashMap<>();
    private final List<Path> queued;

    /** @param kept what stays of the claim, which may be nothing */
    private record Removal(String target, String entry, Claims.Claim claim, String kept) {}

    MemoryRemovals(Context context, Journal journal, ForgetRequested request, Traces traces) {
        this.context = context;
        this.journal = journal;
        // A store's forget may be the agent's own doing, and is no person's yes.
        boolean wanted =
                request.trigger() == Trigger.COMMAND && context.settings().writesMemory();
        boolean owners =
                request.within() == null || journal.ledger().accounts().people().isOwner(request.within());
        Predicate<String> ours = writtenFor(request.facts());
        queued = !wanted || !owners
                ? List.of()
                : MemoryCatchUp.queuedFiles(context).stream()
                        .filter(file -> Remnants.queues(file, traces))
                        .toList();
        for (String target : wanted ? List.of("memory", "user") : List.<String>of()) {
            try {
                TargetFile.read(context, journal, target).entries().stream()
                        .distinct()
                        .filter(entry ->
                                owners || ours.test(journal.log().digests().of(entry)))
                        .forEach(entry -> plan(target, entry, traces));
            } catch (Failure e) {
                context.reporter().warn(String.valueOf(e.getMessage()));
            }
        }
    }

    /** Tells by its digest whether we wrote one of these facts into an entry. Only those go with the forget of anybody but the owner. */
    private Predicate<String> writtenFor(List<Long> facts) {
        Set<TextId> texts = facts.stream()
                .flatMap(id -> journal.ledger().facts().withId(id).stream())
                .flatMap(fact -> fact.allTexts().stream())
                .collect(Collectors.toSet());
        Lineage lineage = new Lineage(journal.ledger().proposals());
        return digest -> lineage.behind(digest).stream()
                .anyMatch(step ->
                        step.proposal().terms().content().stream().anyMatch(piece -> texts.contains(piece.text())));
    }

    /** Each removal names the entry as the one before it leaves it. */
    private void plan(String target, String entry, Traces traces) {
        String rest = entry;
        while (true) {
            String now = rest;
            Traces.Cut cut =
                    traces.cutIn(now, target.equals("user"), ownersNames()).orElse(null);
            if (cut == null) {
                left.put(entry, now);
                return;
            }
            removals.add(new Removal(target, now, cut.claim(), cut.kept()));
            rest = cut.in(now);
        }
    }

    private List<String> ownersNames() {
        return Stream.concat(
                        Stream.of(context.settings().text(Setting.OWNER)),
                        journal.ledger().accounts().people().namesOf(Voice.TERMINAL).stream()
                                .flatMap(id -> journal.texts().find(id).stream()))
                .toList();
    }

    /** Call it before the purge, so that a crash cannot lose it. The removals are written by whoever next has a bridge. */
    void approve(long seq, ForgetRequested request) {
        for (Removal removal : removals) {
            String digest = journal.log().digests().of(removal.entry());
            String key = "forgotten " + seq + " " + removal.target() + " " + digest;
            // A span needs a text. The request's own is about to be destroyed, so the proposal will never have words.
            TextId gone = Objects.requireNonNullElseGet(
                    request.phrase(), () -> request.statements().get(0));
            Change.Place place = new Change.Place(
                    digest,
                    new Span(gone, removal.claim().start(), removal.claim().end()),
                    null);
            Proposal proposal = journal.ledger()
                    .proposals()
                    .withKey(key)
                    .orElseGet(() -> journal.propose((number, sealer) -> new Change(
                            number,
                            removal.kept().isEmpty() ? Change.Kind.REMOVE : Change.Kind.REPLACE,
                            Change.Cause.FORGOTTEN,
                            key,
                            null,
                            removal.target(),
                            place,
                            removal.kept().isEmpty() ? List.of() : List.of(Span.whole(sealer.seal(removal.kept()))),
                            List.of(),
                            0,
                            List.of(Voice.TERMINAL),
                            false,
                            false)));
            journal.answer(proposal, Answer.YES, new Actor(Actor.Role.FORGET, request.within()));
        }
        // Deleting the record is all that Hermes's own rejection does.
        queued.stream()
                .filter(file -> !journal.rehearsal())
                .forEach(file -> file.toFile().delete());
    }

    /** What stays of an entry. */
    String left(String entry) {
        return left.getOrDefault(entry, entry);
    }

    boolean discards(Path file) {
        return queued.contains(file) && (journal.rehearsal() || !Files.exists(file));
    }

    Stream<ForgetReport.Going> going() {
        return removals.stream()
                .map(one -> new ForgetReport.Going(
                        "from " + TargetFile.name(one.target()),
                        ForgetReport.shown(
                                one.claim().of(one.entry()) + (one.kept().isEmpty() ? "" : " → " + one.kept()))));
    }

    Map<String, Integer> tally() {
        return context.settings().writesMemory()
                ? new TreeMap<>(Map.of("claims_in_memory", removals.size(), "queued_writes", queued.size()))
                : Map.of();
    }
}
