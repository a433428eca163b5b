package dreamlog.pipeline.commands;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Actor;
import dreamlog.events.BadUsage;
import dreamlog.events.Change;
import dreamlog.events.Failure;
import dreamlog.events.MemoryEvent.NoteSent;
import dreamlog.events.MemoryEvent.Progress;
import dreamlog.events.PersonEvent.Answer;
import dreamlog.events.Voice;
import dreamlog.pipeline.effects.Effects;
import dreamlog.pipeline.effects.derived.DerivedFiles;
import dreamlog.pipeline.effects.memory.TargetFile;
import dreamlog.pipeline.hermes.MemoryTool;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Command;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.answers.Reply;
import dreamlog.projections.answers.Ruling;
import dreamlog.projections.audience.Rights;
import dreamlog.projections.naming.Naming;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.rendering.ChangeText;
import dreamlog.projections.rendering.ChatText;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.rendering.ListedProposal;
import dreamlog.projections.rendering.MergeJson;
import dreamlog.projections.rendering.Quoter;
import dreamlog.projections.text.Excerpts;
import java.text.Normalizer;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A person's answer to a proposal of any kind, from the terminal, the page or a chat.
 *
 * @param wording what to write instead of the proposed text
 */
public record Answering(int number, Answer answer, @Nullable String wording, Actor actor) implements Command<Answered> {
    private static final Pattern NUMBER = Pattern.compile("(?i)(?:D-?)?(\\d{1,9})");

    /** From our commands or the page. */
    public Answering(String typed, Answer answer, @Nullable String wording) {
        this(
                numberIn(typed).orElseThrow(() -> new BadUsage("Name the question by its number, such as D-17.")),
                answer,
                wording,
                Actor.OPERATOR);
    }

    /** Takes {@code D-17}, {@code d-17} or {@code 17}. */
    public static Optional<Integer> numberIn(String typed) {
        Matcher number =
                NUMBER.matcher(Normalizer.normalize(typed, Normalizer.Form.NFKC).strip());
        return number.matches() ? Optional.of(Integer.valueOf(number.group(1))) : Optional.empty();
    }

    /** The same, but only to a merge question. */
    public Command<Answered> toMerge() {
        return (context, journal) -> {
            if (journal.ledger()
                    .proposals()
                    .withNumber(number)
                    .map(Proposal::merge)
                    .isEmpty()) {
                throw new Failure(
                        "There is no question D-" + number + ". `dreamlog reject --list` shows those that there are.");
            }
            return act(context, journal);
        };
    }

    @Override
    public Supplier<Answered> act(Context context, Journal journal) {
        Proposal proposal = journal.ledger()
                .proposals()
                .withNumber(number)
                .map(named -> Effects.answering(journal.ledger().proposals(), named, answer))
                .orElseThrow(() -> new Failure(
                        "There is no question D-" + number + ". `dreamlog proposals` shows those that there are."));
        if (wording != null) {
            Requests.checkWording(wording);
            Optional.ofNullable(proposal.change())
                    .flatMap(new ChangeText(journal.texts())::old)
                    .ifPresent(old -> Requests.checkDiffers(old, wording));
        }
        Ruling ruling = journal.answer(
                new Reply(proposal.number(), answer, wording != null, null, false),
                actor,
                context.now(),
                wording == null ? null : Excerpts.oneLine(ChatText.restored(wording)));
        if (ruling == Ruling.Refused.NO_WORDING) {
            throw new BadUsage(
                    proposal.change() == null
                            ? proposal.name() + " is a merge, which takes no --text. Answer yes or no."
                            : proposal.terms().kind() == Change.Kind.MOVE
                                    ? proposal.name()
                                            + " moves an entry as it is, and takes no --text. Answer yes or no."
                                    : "--text goes with a yes to a proposal that has not been written. Undo it first, or leave --text out.");
        }
        if (ruling == Ruling.Refused.MERGED_ALREADY) {
            throw new Failure(proposal.name() + " has been merged already, and the store cannot undo a merge.");
        }
        return () -> {
            Proposal now = Effects.outcomeOf(journal.ledger().proposals(), proposal);
            return now.change() == null ? ofMerge(context, journal, now) : ofChange(context, journal, now);
        };
    }

    private Answered ofMerge(Context context, Journal journal, Proposal proposal) {
        new DerivedFiles(context, journal).writeProposals();
        Proposal.Status status =
                proposal.state(journal.ledger().facts()::withId, context.now()).status();
        boolean overtaken =
                answer == Answer.YES && status != Proposal.Status.DONE && status != Proposal.Status.APPROVED;
        return new Answered.ToMerge(
                proposal.name(),
                (overtaken ? Proposal.Status.CHANGED_SINCE : status).code(),
                status == Proposal.Status.APPROVED
                        ? new MergeJson(new Quoter(journal.texts())).call(proposal.question())
                        : null,
                Upshot.ofMerge(proposal.name(), overtaken ? Proposal.Status.CHANGED_SINCE : status));
    }

    /** Under {@code apply.mode: agent} we write nothing, and a yes gives the call for the agent to make. */
    private Answered ofChange(Context context, Journal journal, Proposal proposal) {
        Proposal.State state = proposal.state(journal.ledger().facts()::withId, context.now());
        Change change = proposal.terms();
        boolean weWrite = context.settings().writesMemory();
        boolean overtaken = answer == Answer.YES && state.status() == Proposal.Status.STALE;
        ObjectNode call = null;
        if (!weWrite
                && state.status() == Proposal.Status.APPROVED
                && change.kind().writesMemory()) {
            TargetFile file = TargetFile.read(context, journal, change.target());
            call = file.carryingOut(proposal)
                    .map(edit -> Json.object()
                            .put("tool", "memory")
                            .<ObjectNode>setAll(MemoryTool.offered(context, edit.call(file.entries()))))
                    .orElse(null);
            overtaken = call == null;
        }
        // The person has their answer, so no note need repeat it. One that is now the owner's to give has yet to be
        // asked.
        String topic = proposal.name() + " " + state.status().code();
        if (weWrite
                && journal.ledger().notes().sentAt(topic).isEmpty()
                && Rights.of(journal.ledger(), actor).mayAnswer(proposal)) {
            journal.add(new NoteSent(
                    context.now(),
                    List.of(topic),
                    false,
                    Stream.ofNullable(actor.person()).map(Voice::chat).toList()));
        }
        ListedProposal.OfChange listed = (ListedProposal.OfChange) ListedProposal.of(
                proposal, state, journal.texts(), new Naming(journal.ledger(), journal.texts(), context.settings()));
        boolean noBridge = weWrite
                && proposal.owed()
                && proposal.progress() != Progress.BEHIND
                && journal.ledger().memory().bridgeTrouble().isPresent();
        return new Answered.ToChange(
                new ListedProposal.OfChange(
                        listed.terms(),
                        overtaken ? Proposal.Status.CHANGED_SINCE.code() : listed.status(),
                        listed.created(),
                        listed.since(),
                        noBridge ? "bridge" : listed.waitsFor()),
                call,
                Upshot.ofChange(
                        proposal,
                        overtaken ? Proposal.Status.CHANGED_SINCE : state.status(),
                        context.settings(),
                        noBridge));
    }
}
