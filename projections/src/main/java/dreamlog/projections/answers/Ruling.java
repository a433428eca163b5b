package dreamlog.projections.answers;

import dreamlog.events.PersonEvent.ProposalAnswered;

/** What comes of a {@link Reply}: an event, or the reason why there is none. */
public sealed interface Ruling {
    record Taken(ProposalAnswered event) implements Ruling {}

    enum Refused implements Ruling {
        /** It never was, or is out of the actor's sight. Nobody must be able to tell which. */
        NO_SUCH,
        NOT_THEIRS,
        /** Plain words, about something that this chat was not being asked. */
        NOT_ASKED,
        /** It stands so already, or has lost its ground. */
        CHANGES_NOTHING,
        MERGED_ALREADY,
        /** Only a yes to a change that is not yet written takes a wording. */
        NO_WORDING
    }
}
