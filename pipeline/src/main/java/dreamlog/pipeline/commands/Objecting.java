package dreamlog.pipeline.commands;

import dreamlog.events.Actor;
import dreamlog.events.Failure;
import dreamlog.events.PersonEvent.Answer;
import dreamlog.pipeline.journal.Command;
import dreamlog.pipeline.sources.facts.NamedFact;
import dreamlog.projections.audience.Visibility;
import dreamlog.projections.beliefs.Beliefs;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.views.Knowledge;
import dreamlog.projections.views.Known;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;

/** The owner's answers about a fact or a claim of memory, for front ends that name it exactly. Each gives the proposal that undoes it. */
public record Objecting(BiPredicate<Known, Ledger> which) {
    public static Objecting toFact(NamedFact fact) {
        return new Objecting((known, ledger) -> known.fact() != null
                && known.name().equals(fact.ref())
                && known.name().equals(fact.refIfUnchanged(ledger)));
    }

    /** The claim that begins at this offset of the entry with this digest. */
    public static Objecting toClaim(String digest, int start) {
        return new Objecting((known, ledger) -> known.isClaim(digest, start));
    }

    public Command<Answered> stillHolds() {
        return command(Requests::holds);
    }

    /** The message is named by its row in {@code state.db}. */
    public Command<Answered> misread(long row) {
        return command((requests, known) -> requests.misread(
                known,
                known.heard().stream()
                        .filter(heard -> heard.message().row() == row)
                        .findFirst()
                        .orElseThrow(() -> new Failure(
                                "That message is no longer evidence for it, so nothing was done. Look at it again."))));
    }

    /** Offers the fact for memory. */
    public Command<Answered> remembered() {
        return command(Requests::remember);
    }

    /** Takes the whole entry that states it out of memory, or in a Markdown file the item. */
    public Command<Answered> moved() {
        return command((requests, known) -> new Moving(
                        Optional.ofNullable(known.entry())
                                .orElseThrow(() -> new Failure("Memory no longer says that, so nothing was moved."))
                                .place(),
                        Actor.OPERATOR)
                .open(requests.context(), requests.journal()));
    }

    public Command<Answered> changed(String text) {
        return command((requests, known) -> requests.fix(known, requests.inTheAskersName(text)));
    }

    private Command<Answered> command(BiFunction<Requests, Known, Proposal> request) {
        return (context, journal) -> {
            Ledger ledger = journal.ledger();
            Known known = new Knowledge(
                            ledger,
                            Beliefs.of(ledger, context.settings(), context.now()),
                            journal.texts(),
                            Visibility.ofEverything(ledger))
                    .all().stream()
                            .filter(one -> which.test(one, ledger))
                            .findFirst()
                            .orElseThrow(
                                    () -> new Failure(
                                            "That has changed or gone since it was shown, so nothing was done. Look at it again."));
            return new Answering(
                            request.apply(new Requests(context, journal, Actor.OPERATOR), known)
                                    .number(),
                            Answer.YES,
                            null,
                            Actor.OPERATOR)
                    .act(context, journal);
        };
    }
}
