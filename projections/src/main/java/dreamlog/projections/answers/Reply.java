package dreamlog.projections.answers;

import dreamlog.events.PersonEvent.Answer;
import org.jspecify.annotations.Nullable;

/**
 * The command to answer a proposal.
 *
 * @param reworded whether it comes with another wording
 * @param message the row of {@code state.db} in which it was typed as plain words, which may mean something else; null for a command
 * @param follows whether those words follow, or quote, a message of the agent's that names the proposal
 */
public record Reply(
        int proposal,
        Answer answer,
        boolean reworded,
        @Nullable Long message,
        boolean follows) {
    public Reply(int proposal, Answer answer) {
        this(proposal, answer, false, null, false);
    }
}
