package dreamlog.pipeline.effects.memory;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Actor;
import dreamlog.events.Change;
import dreamlog.events.FileEvent.Entry;
import dreamlog.events.MemoryEvent.BridgeChecked;
import dreamlog.events.MemoryEvent.Progress;
import dreamlog.events.MemoryEvent.WriteIntended;
import dreamlog.events.MemoryEvent.WriteSettled;
import dreamlog.events.PersonEvent.Answer;
import dreamlog.events.log.HomeLock;
import dreamlog.events.log.WritePoint;
import dreamlog.pipeline.hermes.Bridge;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.pipeline.sources.files.MemoryCatchUp;
import dreamlog.projections.answers.Ruling;
import dreamlog.projections.plan.Room;
import dreamlog.projections.proposals.Lineage;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.proposals.Proposals;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.text.Excerpts;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Brings memory in step with what was approved, and takes back what was undone. Call it without the turn to write: it takes
 * that briefly around each call to Hermes.
 *
 * <p>The intent is logged before each write and the outcome after it. Whatever Hermes answers, and also when it does not,
 * the file and the approval queue decide what the outcome was.
 */
public final class MemoryWriter {
    private static final Duration PATIENCE = Duration.ofSeconds(45);
    private static final int UNASKED_ADDITIONS_A_DAY = 5;

    private final Context context;
    private final Journal journal;
    private final Bridge bridge;
    private final Proposals proposals;
    private final boolean auto;
    private boolean greeted;
    private int advances;

    private MemoryWriter(Context context, Journal journal, Bridge bridge) {
        this.context = context;
        this.journal = journal;
        this.bridge = bridge;
        proposals = journal.ledger().proposals();
        auto = context.settings().text(Setting.APPLY_MODE).equals("auto");
    }

    public static void run(Context context, Journal journal, Bridge bridge) {
        if (!context.settings().writesMemory() || journal.rehearsal()) {
            return;
        }
        MemoryWriter writer = new MemoryWriter(context, journal, bridge);
        try (HomeLock lock = HomeLock.waitFor(context.home().log().resolve("memory.lock"))) {
            List<Proposal> due = writer.due();
            // One write may be what another waits for: it makes room, or undoes a later change.
            for (int before = -1; before < writer.advances; ) {
                before = writer.advances;
                (before == 0 ? due : writer.due()).forEach(proposal -> writer.attend(proposal.number()));
            }
            if (!due.isEmpty()) {
                writer.catchUp();
            }
            if (journal.ledger().memory().bridgeTrouble().isPresent() && !writer.greeted) {
                writer.noteTrouble(null);
            }
        } catch (Bridge.Unavailable e) {
            context.reporter().warn(String.valueOf(e.getMessage()));
            writer.noteTrouble(e.trouble());
        }
    }

    /** Removals go first, so that the room they make is there for the additions. */
    private List<Proposal> due() {
        return journal.write(() -> proposals.changes().stream()
                .filter(this::due)
                .sorted(Comparator.comparing(
                        proposal -> proposal.terms().kind() == Change.Kind.ADD && !proposal.written()))
                .toList());
    }

    private boolean wanted(Proposal proposal) {
        return proposal.said() == Proposal.Status.APPROVED
                ? auto || !proposal.unasked() || proposal.written() || proposal.unsettled()
                : auto
                        && proposal.said() == Proposal.Status.OPEN
                        && proposal.terms().automatic();
    }

    private boolean due(Proposal proposal) {
        Proposal.Status status =
                proposal.state(id -> Optional.empty(), context.now()).status();
        boolean givenUp = proposal.progress() == Progress.CHANGED_SINCE
                || proposal.progress() == Progress.REFUSED
                || status == Proposal.Status.STALE;
        return proposal.terms().kind().writesMemory()
                && (proposal.unsettled() || (wanted(proposal) != proposal.written() && !givenUp));
    }

    private void attend(int number) {
        proposals.withNumber(number).filter(Proposal::unsettled).ifPresent(this::findOut);
        journal.write(() -> proposals.withNumber(number))
                .filter(proposal -> !proposal.unsettled() && due(proposal))
                .map(this::approved)
                .filter(proposal -> proposal.said() != Proposal.Status.OPEN || proposal.written())
                .filter(this::due)
                .ifPresent(this::write);
    }

    /** What is due without an answer has the mode's yes. */
    private Proposal approved(Proposal proposal) {
        return proposal.said() != Proposal.Status.OPEN
                ? proposal
                : journal.write(() -> {
                    journal.answer(proposal, Answer.YES, Actor.AUTOMATIC);
                    return proposals.withNumber(proposal.number()).orElse(proposal);
                });
    }

    /** After a crash, and while a write waits in Hermes's queue. The queue is read first, since approval empties it last. */
    private void findOut(Proposal proposal) {
        WriteIntended write = requireNonNull(proposal.write());
        String target = proposal.terms().target();
        Optional<String> queued = ApprovalQueue.holding(context, journal, target, write);
        TargetFile file = TargetFile.read(context, journal, target);
        if (queued.isEmpty()) {
            settle(
                    proposal,
                    file.shows(write)
                            ? Progress.WRITTEN
                            : proposal.progress() == Progress.STAGED ? Progress.REJECTED : Progress.NONE);
            return;
        }
        // Hermes would apply it to an entry that has been edited since, and the edit would be lost.
        boolean overtaken = write.taken().stream()
                .anyMatch(entry -> file.withDigest(entry.digest()).isEmpty());
        if (overtaken || wanted(proposal) == write.reverse()) {
            call(Json.object().put("op", "discard").put("id", queued.get()));
            settle(proposal, overtaken ? Progress.CHANGED_SINCE : Progress.NONE);
        } else {
            settle(proposal, Progress.STAGED);
        }
    }

    private void write(Proposal proposal) {
        Change change = proposal.terms();
        boolean reverse = proposal.written();
        TargetFile file = TargetFile.read(context, journal, change.target());
        Optional<Edit> edit = reverse ? file.undoing(proposal) : file.carryingOut(proposal);
        boolean unasked = !reverse && proposal.unasked();
        boolean modest = unasked && change.kind() == Change.Kind.ADD;
        if (!TargetFile.switchedOn(context.config().hermes(), change.target())) {
            hold(proposal, Progress.SWITCHED_OFF);
        } else if (reverse
                && edit.filter(found -> found.before() != null || found.after() != null)
                        .isEmpty()
                && waitsForLater(proposal)) {
            hold(proposal, Progress.BEHIND);
        } else if (edit.isEmpty()) {
            settle(proposal, Progress.CHANGED_SINCE);
        } else if (edit.get().before() == null
                && (edit.get().after() == null
                        || file.entries().contains(edit.get().after()))) {
            // Somebody got there first. An entry that we did not write is not ours to undo.
            intend(proposal, reverse, new Edit(change.target(), null, null, 0));
            settle(proposal, Progress.WRITTEN);
        } else if (!fits(file, edit.get(), modest && !roomWasMade(proposal))) {
            hold(proposal, Progress.NO_ROOM);
        } else if (!modest || addedToday() < UNASKED_ADDITIONS_A_DAY) {
            carryOut(proposal, reverse, file, edit.get());
        }
    }

    /** Whether a later change of ours stands in an undo's way. A rewrite says nothing of its own, so it is taken back too. */
    private boolean waitsForLater(Proposal undone) {
        // An undo in between breaks the entry's line, but what followed still took one of its versions.
        Set<String> versions =
                Versions.editsOneEntry(undone) ? new Versions(undone, proposals, journal.texts()).digests() : Set.of();
        List<Proposal> later = Stream.concat(
                        new Lineage(proposals).after(undone).stream().map(Lineage.Step::proposal),
                        proposals.changes().stream()
                                .filter(other -> other.number() > undone.number()
                                        && other.terms()
                                                .target()
                                                .equals(undone.terms().target())
                                        && other.terms().place() != null
                                        && other.terms().place().parts().stream()
                                                .anyMatch(part -> versions.contains(part.digest()))))
                .filter(Proposal::written)
                .distinct()
                .toList();
        if (later.isEmpty() || later.stream().anyMatch(other -> other.terms().cause() == Change.Cause.FORGOTTEN)) {
            return false;
        }
        if (later.stream().allMatch(other -> other.terms().kind() == Change.Kind.REWRITE)) {
            later.stream()
                    .filter(other -> other.said() == Proposal.Status.APPROVED)
                    .forEach(other -> {
                        advances += journal.write(() -> journal.answer(other, Answer.UNDO, Actor.ROLLBACK))
                                        instanceof Ruling.Taken
                                ? 1
                                : 0;
                    });
        }
        return true;
    }

    /** An undo that has to wait is put on record as begun, or the change would pass for never written. */
    private void hold(Proposal proposal, Progress progress) {
        WriteIntended last = proposal.write();
        if (last != null && proposal.written() && !last.reverse()) {
            journal.append(last.mirrored());
        }
        settle(proposal, progress);
    }

    /** A person who gave up an entry expects one of the waiting facts in its place, even in the fifth that we leave free. */
    private boolean roomWasMade(Proposal waiting) {
        List<Proposal> inFile = proposals.changes().stream()
                .filter(other -> other.terms().target().equals(waiting.terms().target())
                        && other.write() != null
                        && (other.written() || other.unsettled()))
                .toList();
        return inFile.stream()
                .filter(other -> other.terms().cause() == Change.Cause.ROOM
                        && other.written()
                        && !other.saidAt().isBefore(waiting.createdAt()))
                .anyMatch(removal -> inFile.stream()
                        .noneMatch(other -> other.terms().kind() == Change.Kind.ADD
                                && !requireNonNull(other.write()).at().isBefore(removal.saidAt())));
    }

    /** What waits in Hermes's queue will need its room too. */
    private boolean fits(TargetFile file, Edit edit, boolean modest) {
        int queued = proposals.changes().stream()
                .filter(other -> other.progress() == Progress.STAGED
                        && other.terms().target().equals(file.target()))
                .map(other -> requireNonNull(other.write()))
                .mapToInt(write -> write.after() == null || write.before() != null
                        ? 0
                        : write.after().chars() + Room.SEPARATOR)
                .sum();
        int growth = edit.growth(file.entries());
        return modest ? file.room().spares(growth + queued) : file.room().takes(growth);
    }

    private long addedToday() {
        LocalDate today = LocalDate.ofInstant(context.now(), context.settings().zone());
        return proposals.changes().stream()
                .filter(other -> other.unasked()
                        && other.terms().kind() == Change.Kind.ADD
                        && (other.written() || other.unsettled()))
                .filter(other -> LocalDate.ofInstant(
                                requireNonNull(other.write()).at(),
                                context.settings().zone())
                        .equals(today))
                .count();
    }

    private void carryOut(Proposal proposal, boolean reverse, TargetFile file, Edit edit) {
        boolean approval = greet().path("approval").asBoolean();
        Optional<WriteIntended> intended = intend(proposal, reverse, edit);
        if (intended.isEmpty()) {
            return;
        }
        context.watcher().accept(WritePoint.MEMORY_INTENDED);
        Edit plain = edit.appending(file.entries());
        // A person who approves writes should see the one entry, not its neighbours going out and coming back.
        JsonNode answer = send(approval ? plain : edit, file);
        if (!answer.path("success").asBoolean() && !approval && !plain.equals(edit)) {
            answer = send(plain, file);
        }
        context.watcher().accept(WritePoint.MEMORY_WRITTEN);
        TargetFile now = TargetFile.read(context, journal, file.target());
        Progress progress;
        if (now.shows(intended.get())) {
            progress = Progress.WRITTEN;
            advances++;
        } else if (answer.path("staged").asBoolean()) {
            progress = Progress.STAGED;
        } else if (answer.has("error")) {
            settle(proposal, Progress.NONE);
            throw new Bridge.Unavailable("failing");
        } else if (edit.before() != null && !now.entries().contains(edit.before())) {
            progress = Progress.CHANGED_SINCE;
        } else {
            progress = answer.path("full").asBoolean() ? Progress.NO_ROOM : Progress.REFUSED;
        }
        settle(proposal, progress);
    }

    private JsonNode send(Edit edit, TargetFile file) {
        return call(edit.request(file.entries()));
    }

    /** Empty if an answer or a forget came in between. The text of a forgotten claim is not copied again. */
    private Optional<WriteIntended> intend(Proposal proposal, boolean reverse, Edit edit) {
        boolean forgotten = proposal.terms().cause() == Change.Cause.FORGOTTEN;
        return journal.write(() -> proposals
                .withNumber(proposal.number())
                .filter(proposal::equals)
                .map(same -> (WriteIntended) journal.add(sealer -> {
                            Function<@Nullable String, @Nullable Entry> entry = text -> text == null
                                    ? null
                                    : new Entry(
                                            forgotten ? null : journal.sealUnlessBarred(sealer, text),
                                            journal.fingerprint(text),
                                            journal.log().digests().of(text),
                                            Excerpts.length(text));
                            return new WriteIntended(
                                    proposal.number(),
                                    context.now(),
                                    reverse,
                                    entry.apply(edit.before()),
                                    entry.apply(edit.after()),
                                    edit.position(),
                                    edit.along().isEmpty()
                                            ? null
                                            : edit.along().stream()
                                                    .map(other -> requireNonNull(entry.apply(other.moved())))
                                                    .toList());
                        })
                        .event()));
    }

    private void settle(Proposal proposal, Progress progress) {
        journal.write(() -> proposals
                .withNumber(proposal.number())
                .filter(now -> now.progress() != progress)
                .map(now -> journal.add(new WriteSettled(now.number(), context.now(), progress))));
    }

    /** Before any intent, so that a missing bridge leaves no trail of them. */
    private JsonNode greet() {
        JsonNode answer = call(Json.object().put("op", "memory"));
        if (answer.has("error")) {
            throw new Bridge.Unavailable("failing");
        }
        greeted = true;
        noteTrouble(null);
        return answer;
    }

    private JsonNode call(ObjectNode request) {
        return bridge.call(request, PATIENCE);
    }

    private void noteTrouble(@Nullable String trouble) {
        if (!journal.ledger().memory().bridgeTrouble().equals(Optional.ofNullable(trouble))) {
            journal.append(new BridgeChecked(context.now(), trouble));
        }
    }

    private void catchUp() {
        journal.write(() -> {
            MemoryCatchUp.run(context, journal);
            return true;
        });
    }
}
