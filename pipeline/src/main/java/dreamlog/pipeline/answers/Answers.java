package dreamlog.pipeline.answers;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Actor;
import dreamlog.events.BadUsage;
import dreamlog.events.Change;
import dreamlog.events.Failure;
import dreamlog.events.MemoryEvent.NoteSent;
import dreamlog.events.PersonEvent.Answer;
import dreamlog.events.Voice;
import dreamlog.pipeline.bridge.Bridge;
import dreamlog.pipeline.bridge.BridgeProcess;
import dreamlog.pipeline.bridge.MemoryTool;
import dreamlog.pipeline.catchup.CatchUp;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.pipeline.memory.TargetFile;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.ledger.Proposal;
import dreamlog.projections.proposals.Reply;
import dreamlog.projections.proposals.Ruling;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.rendering.ProposalJson;
import dreamlog.projections.screen.Screen;
import dreamlog.projections.text.Excerpts;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A person's answer to a proposal of any kind, from the terminal, the page or a chat. */
public record Answers(Context context, Journal journal, Bridge bridge, Actor actor) {
    private static final int LONGEST_WORDING = 500;

    /** Catches up with the home, records the answer and carries it out. Returns {@code {proposal, status, call, …}}. */
    public static ObjectNode atTheTerminal(Context context, String typed, Answer answer, @Nullable String wording) {
        int number = MergeAnswers.numberIn(typed)
                .orElseThrow(() -> new BadUsage("Name the question by its number, such as D-17."));
        try (Journal journal = Journal.open(context);
                Bridge bridge = new BridgeProcess(context)) {
            journal.write(() -> new CatchUp(context, journal).beforeAction());
            Answers answers = new Answers(context, journal, bridge, Actor.OPERATOR);
            return answers.give(
                    FollowUp.answering(journal.ledger().standing(), answers.proposal(number), answer)
                            .number(),
                    answer,
                    wording);
        }
    }

    /** Every proposal as the log has it, oldest first. It changes nothing. */
    public static ArrayNode list(Context context) {
        try (Journal journal = Journal.rehearse(context)) {
            Ledger ledger = journal.ledger();
            return Json.array(
                    ledger.standing().proposals(),
                    proposal -> new ProposalJson(journal.texts())
                            .of(proposal, proposal.state(ledger.facts()::withId, context.now())));
        }
    }

    /** Call it after a catch-up, without the turn to write.  */
    public ObjectNode give(int number, Answer answer, @Nullable String wording) {
        if (proposal(number).change() == null) {
            if (wording != null) {
                throw new BadUsage("D-" + number + " is a merge, which takes no --text. Answer yes or no.");
            }
            return journal.write(() -> new MergeAnswers(context, journal).answer("D-" + number, answer, actor));
        }
        Proposal answered = journal.write(() -> record(proposal(number), answer, wording));
        FollowUp.run(context, journal, bridge);
        return journal.write(() -> outcome(FollowUp.outcomeOf(journal.ledger().standing(), answered), answer));
    }

    private Proposal proposal(int number) {
        return journal.ledger()
                .standing()
                .proposal(number)
                .orElseThrow(() -> new Failure(
                        "There is no question D-" + number + ". `dreamlog proposals` shows those that there are."));
    }

    private Proposal record(Proposal proposal, Answer answer, @Nullable String wording) {
        if (wording != null) {
            checkWording(wording);
        }
        Reply reply = new Reply(proposal.number(), answer, wording != null, null, false);
        if (journal.answer(reply, actor, context.now(), wording == null ? null : Excerpts.oneLine(wording))
                == Ruling.Refused.NO_WORDING) {
            throw new BadUsage(
                    "--text goes with a yes to a proposal that has not been written. Undo it first, or leave --text out.");
        }
        return proposal(proposal.number());
    }

    /** A person's own wording goes through the same screen as any fact. */
    static void checkWording(String wording) {
        String line = Excerpts.oneLine(wording);
        if (line.isEmpty() || line.equals("§") || Excerpts.length(line) > LONGEST_WORDING) {
            throw new BadUsage("The new text must be one claim of 1 to " + LONGEST_WORDING + " characters. Reword it.");
        }
        if (Screen.hazardOf(line).isPresent()) {
            throw new BadUsage(
                    "That text looks like a secret or an instruction, and memory is in every prompt. Reword it.");
        }
    }

    private Proposal.State stateOf(Proposal proposal) {
        return proposal.state(journal.ledger().facts()::withId, context.now());
    }

    /** Under {@code apply.mode: agent} we write nothing, and a yes gives the call for the agent to make. */
    private ObjectNode outcome(Proposal proposal, Answer answer) {
        Proposal.State state = stateOf(proposal);
        Change change = requireNonNull(proposal.change());
        ObjectNode json = new ProposalJson(journal.texts()).of(proposal, state).putNull("call");
        if (answer == Answer.YES && state.status() == Proposal.Status.STALE) {
            json.put("status", Proposal.Status.CHANGED_SINCE.code());
        } else if (!context.settings().writesMemory()
                && state.status() == Proposal.Status.APPROVED
                && change.kind().writesMemory()) {
            TargetFile file = TargetFile.read(context, journal, change.target());
            file.carryingOut(proposal)
                    .ifPresentOrElse(
                            edit -> json.putObject("call")
                                    .put("tool", "memory")
                                    .setAll(MemoryTool.offered(context, edit.call(file.entries()))),
                            () -> json.put("status", Proposal.Status.CHANGED_SINCE.code()));
        }
        if (proposal.owed() && context.settings().writesMemory()) {
            journal.ledger().standing().bridgeTrouble().ifPresent(trouble -> json.put("waits_for", "bridge"));
        }
        // The person has their answer, so no note need repeat it.
        String topic = proposal.name() + " " + state.status().code();
        if (journal.ledger().notes().sentAt(topic).isEmpty()
                && context.settings().writesMemory()) {
            journal.add(new NoteSent(
                    context.now(),
                    List.of(topic),
                    false,
                    Stream.ofNullable(actor.person()).map(Voice::chat).toList()));
        }
        return json;
    }
}
