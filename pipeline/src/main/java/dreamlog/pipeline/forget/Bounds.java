package dreamlog.pipeline.forget;

import dreamlog.events.Actor;
import dreamlog.events.Saying;
import dreamlog.events.SessionEvent.MessageReceived;
import dreamlog.events.TextId;
import dreamlog.events.Voice;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.audience.Rights;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.messages.Message;
import dreamlog.projections.proposals.Proposal;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;

/** What a forget that was asked for in a chat may take: of the owner what she may see, and of anybody else their own words. */
final class Bounds {
    private final Journal journal;
    private final Rights rights;
    private final Set<Long> ownMessages = new HashSet<>();
    private final Set<Long> otherMessages = new HashSet<>();
    private final Set<TextId> otherFacts = new HashSet<>();
    private final Set<String> ownWordings = new HashSet<>();
    private final Set<TextId> ownRequests = new HashSet<>();

    /** As far as this chat may see. */
    Bounds(Journal journal, Voice asker) {
        this.journal = journal;
        Ledger ledger = journal.ledger();
        rights = Rights.of(ledger, Actor.of(asker));
        journal.log().reread("MessageReceived"::equals, recorded -> {
            Saying said = Message.sayingOf(recorded.seq(), (MessageReceived) recorded.event());
            (rights.maySetAside(said) ? ownMessages : otherMessages).add(said.id());
        });
        for (Fact fact : ledger.facts().all()) {
            if (rights.mayChange(fact)) {
                ownWordings.add(fact.fingerprint());
                fact.past().forEach(version -> ownWordings.add(version.fingerprint()));
            } else {
                otherFacts.addAll(fact.allTexts());
            }
        }
        ledger.proposals().changes().stream()
                .filter(Proposal::requestOnly)
                .map(request -> request.terms())
                .forEach(request -> request.content()
                        .forEach(piece -> (rights.visibility()
                                                        .viewer()
                                                        .hears(request.voices().get(0), Instant.EPOCH)
                                                && (rights.owner()
                                                        || rights.own(
                                                                request.voices().get(0)))
                                        ? ownRequests
                                        : otherFacts)
                                .add(piece.text())));
    }

    /** A forget reaches all of a person's own chats, wherever they asked for it. */
    static Voice personOf(Voice asker) {
        return asker.group() ? new Voice(asker.account(), false, asker.account()) : asker;
    }

    boolean covers(TextId id, String text) {
        if (otherFacts.contains(id) || otherMessages.contains(id.seq())) {
            return false;
        }
        return rights.owner()
                || ownMessages.contains(id.seq())
                || ownRequests.contains(id)
                || ownWordings.contains(journal.fingerprint(text));
    }
}
