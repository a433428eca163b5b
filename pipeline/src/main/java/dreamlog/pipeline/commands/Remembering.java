package dreamlog.pipeline.commands;

import dreamlog.events.Actor;
import dreamlog.events.PersonEvent.Answer;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Command;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.proposals.Proposal;
import java.util.function.Supplier;

/**
 * The owner has something known at once, in her own words, with her name in the place of "I". The result is its addition to memory,
 * which is still an open question if others would see there what they could not see before.
 */
public record Remembering(String text) implements Command<Answered> {
    @Override
    public Supplier<Answered> act(Context context, Journal journal) {
        Requests requests = new Requests(context, journal, Actor.OPERATOR);
        Proposal request = requests.remember(requests.inTheAskersName(text));
        return new Answering(request.number(), Answer.YES, null, Actor.OPERATOR).act(context, journal);
    }
}
