package dreamlog.projections.audience;

import dreamlog.events.Actor;
import dreamlog.events.Change;
import dreamlog.events.Saying;
import dreamlog.events.Voice;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.people.Accounts;
import dreamlog.projections.proposals.Proposal;

/**
 * Who decides. This is the one place that says so. Nobody decides on what they cannot see.
 *
 * <pre>
 * a change to the memory files           the owner
 * to fix, uphold or forget a fact        the owner, and the person on whose words alone it rests
 * to set a message aside, or forget it   the owner, and its speaker
 * a request for one of those             whoever made it, and the owner
 * a merge in the store                   whoever sees both facts
 * </pre>
 */
public record Rights(Ledger ledger, Visibility visibility) {
    public static Rights of(Ledger ledger, Actor actor) {
        return new Rights(ledger, Visibility.of(ledger, actor));
    }

    /** Whether the owner's chat, the terminal or our commands are asking. */
    public boolean owner() {
        return visibility.viewer().places().stream().allMatch(visibility.people()::isOwner);
    }

    /** Whether it was the asker who spoke. */
    public boolean own(Voice voice) {
        return visibility.viewer().places().stream()
                .anyMatch(asker -> visibility.people().same(asker, voice));
    }

    public boolean mayChange(Fact fact) {
        return visibility.sees(fact)
                && (owner()
                        || (ledger.tellings().voicesOf(fact).stream().anyMatch(this::own)
                                && ledger.tellings().voicesOf(fact).stream()
                                        .allMatch(voice -> own(voice) || voice.equals(Voice.EVERYWHERE))));
    }

    public boolean maySetAside(Saying said) {
        return visibility.viewer().hears(said) && (owner() || own(Accounts.voiceOf(said)));
    }

    public boolean mayAnswer(Proposal proposal) {
        return visibility.sees(proposal)
                && (!(proposal.matter() instanceof Change change)
                        || owner()
                        || (proposal.requestOnly()
                                && (change.cause().asksOfAFact()
                                        ? proposal.facts()
                                                .flatMap(id -> ledger.facts().withId(id).stream())
                                                .anyMatch(this::mayChange)
                                        : own(change.voices().get(0)))));
    }

    /** Whether a question is worth showing there: in a group, somebody who reads it may be the owner. */
    public boolean mayBeAsked(Proposal proposal) {
        return visibility.sees(proposal)
                && visibility.viewer().places().stream()
                        .anyMatch(place -> (place.group() && place.account().isEmpty())
                                || Rights.of(ledger, Actor.of(place)).mayAnswer(proposal));
    }
}
