package dreamlog.projections.answers;

import static java.util.Objects.requireNonNullElse;

import dreamlog.events.Actor;
import dreamlog.events.Change;
import dreamlog.events.PersonEvent.Answer;
import dreamlog.events.PersonEvent.ProposalAnswered;
import dreamlog.events.Voice;
import dreamlog.projections.audience.Rights;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.proposals.Notes;
import dreamlog.projections.proposals.Proposal;
import java.time.Instant;
import java.util.Set;

/** Decides every answer, whoever gives it and from wherever. {@link Proposal} folds the events, and opens with the lifecycle. */
public final class AnswerDecider {
    private AnswerDecider() {}

    public static Ruling decide(Reply reply, Ledger state, Actor actor, Instant now) {
        Rights rights = Rights.of(state, actor);
        Proposal proposal = state.proposals().withNumber(reply.proposal()).orElse(null);
        if (proposal == null
                || (actor.role() == Actor.Role.PERSON && !rights.visibility().sees(proposal))) {
            return Ruling.Refused.NO_SUCH;
        }
        if (!entitled(actor, rights, proposal, reply.answer())) {
            return Ruling.Refused.NOT_THEIRS;
        }
        Proposal.State standing = proposal.state(state.facts()::withId, now);
        if (reply.message() != null
                && (standing.status() != Proposal.Status.OPEN
                        || now.isBefore(proposal.saidAt())
                        || !(reply.follows() || shown(proposal, actor, rights)))) {
            return Ruling.Refused.NOT_ASKED;
        }
        if (reply.reworded()
                && (proposal.change() == null
                        || proposal.change().kind() == Change.Kind.MOVE
                        || reply.answer() != Answer.YES
                        || proposal.written()
                        || proposal.unsettled())) {
            return Ruling.Refused.NO_WORDING;
        }
        if (proposal.takes(reply.answer(), state.facts()::withId, now)
                || (reply.reworded() && standing.pending())
                || actor.role() == Actor.Role.ROLLBACK) {
            return new Ruling.Taken(
                    new ProposalAnswered(proposal.number(), reply.answer(), now, reply.message(), null, actor));
        }
        boolean against = reply.answer() == Answer.NO || reply.answer() == Answer.UNDO;
        return standing.status() == Proposal.Status.DONE && against
                ? Ruling.Refused.MERGED_ALREADY
                : Ruling.Refused.CHANGES_NOTHING;
    }

    private static boolean entitled(Actor actor, Rights rights, Proposal proposal, Answer answer) {
        Change change = proposal.change();
        boolean open = proposal.said() == Proposal.Status.OPEN;
        return switch (actor.role()) {
            case PERSON -> rights.mayAnswer(proposal);
            case AUTOMATIC -> answer == Answer.YES && open && change != null && change.automatic();
            case FORGET ->
                answer == Answer.YES
                        && open
                        && change != null
                        && change.kind().writesMemory()
                        && change.cause() == Change.Cause.FORGOTTEN;
            case LAPSE -> answer == Answer.STALE;
            case ROLLBACK ->
                answer == Answer.UNDO && change != null && (open || proposal.said() == Proposal.Status.APPROVED);
        };
    }

    /** What stayed on this machine was shown to the owner. Of a question asked under format 2 we know only that it was. */
    private static boolean shown(Proposal proposal, Actor actor, Rights rights) {
        String chat = requireNonNullElse(actor.person(), Voice.TERMINAL).chat();
        Set<String> chats = rights.ledger().notes().shownIn(proposal);
        return chats.contains(chat)
                || chats.contains(Notes.ANYWHERE)
                || (chats.contains("") && rights.owner())
                || (chats.isEmpty() && proposal.askedAt() != null);
    }
}
