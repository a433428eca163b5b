package dreamlog.pipeline.actions;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Actor;
import dreamlog.events.Failure;
import dreamlog.events.PersonEvent.Answer;
import dreamlog.pipeline.answers.Answers;
import dreamlog.pipeline.answers.Requests;
import dreamlog.pipeline.bridge.Bridge;
import dreamlog.pipeline.bridge.BridgeProcess;
import dreamlog.pipeline.catchup.CatchUp;
import dreamlog.pipeline.facts.NamedFact;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.audience.Sight;
import dreamlog.projections.deciding.Beliefs;
import dreamlog.projections.knowledge.Knowledge;
import dreamlog.projections.knowledge.Known;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.ledger.Proposal;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;

/** The owner's answers about a fact or a claim of memory, for front ends that name it exactly. */
public record Objecting(Context context, BiPredicate<Known, Journal> which) {
    public static Objecting toFact(Context context, NamedFact fact) {
        return new Objecting(
                context,
                (known, journal) -> known.fact() != null
                        && known.name().equals(fact.ref())
                        && known.name().equals(fact.refIfUnchanged(journal)));
    }

    /** The claim that begins at this offset of the entry with this digest. */
    public static Objecting toClaim(Context context, String digest, int start) {
        return new Objecting(
                context,
                (known, journal) -> known.entry() != null
                        && known.entry().entry().digest().equals(digest)
                        && known.entry().claim().span().start() == start);
    }

    public void stillHolds() {
        act(Requests::holds);
    }

    /** The message is named by its row in {@code state.db}. */
    public void misread(long row) {
        act((requests, known) -> requests.misread(
                known,
                known.heard().stream()
                        .filter(heard -> heard.message().row() == row)
                        .findFirst()
                        .orElseThrow(() -> new Failure(
                                "That message is no longer evidence for it, so nothing was done. Look at it again."))));
    }

    /** Returns the proposal that undoes it, as {@link Answers#give} does. */
    public ObjectNode changed(String text) {
        return act((requests, known) -> requests.fix(known, text));
    }

    private ObjectNode act(BiFunction<Requests, Known, Proposal> action) {
        try (Journal journal = Journal.open(context);
                Bridge bridge = new BridgeProcess(context)) {
            Proposal request = journal.write(() -> {
                new CatchUp(context, journal).beforeAction();
                Ledger ledger = journal.ledger();
                Known known = new Knowledge(
                                ledger,
                                Beliefs.of(ledger, context.settings(), context.now()),
                                journal.texts(),
                                Sight.ofEverything(ledger))
                        .all().stream()
                                .filter(one -> which.test(one, journal))
                                .findFirst()
                                .orElseThrow(
                                        () -> new Failure(
                                                "That has changed or gone since it was shown, so nothing was done. Look at it again."));
                return action.apply(new Requests(context, journal, Actor.OPERATOR), known);
            });
            return new Answers(context, journal, bridge, Actor.OPERATOR).give(request.number(), Answer.YES, null);
        }
    }
}
