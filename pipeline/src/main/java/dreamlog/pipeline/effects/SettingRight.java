package dreamlog.pipeline.effects;

import dreamlog.events.Actor;
import dreamlog.events.Change;
import dreamlog.events.Decisions.FactRef;
import dreamlog.events.FileEvent.Entry;
import dreamlog.events.MemoryEvent.Progress;
import dreamlog.events.MemoryEvent.WriteSettled;
import dreamlog.events.PersonEvent.Answer;
import dreamlog.events.PersonEvent.FactAffirmed;
import dreamlog.events.PersonEvent.MessageMisread;
import dreamlog.events.PersonEvent.ObjectionLifted;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.proposals.Proposal;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Carries out "it still holds" and "you misread that", and takes them back. Use it only inside {@link Journal#write}. */
record SettingRight(Context context, Journal journal) {
    void attend(Proposal request) {
        Change change = request.terms();
        if (!request.owed()) {
            return;
        }
        boolean wanted = !request.written();
        Long message = change.evidence().stream()
                .map(quote -> quote.pieces().get(0).text().seq())
                .findFirst()
                .orElse(null);
        for (String fingerprint : fingerprintsOf(change)) {
            journal.add(
                    !wanted
                            ? new ObjectionLifted(fingerprint, message, context.now())
                            : message == null
                                    ? new FactAffirmed(fingerprint, context.now())
                                    : new MessageMisread(fingerprint, message, context.now()));
        }
        if (wanted) {
            journal.ledger().proposals().changes().stream()
                    .filter(other ->
                            other.said() == Proposal.Status.OPEN && losesItsGround(other.terms(), change, message))
                    .forEach(other -> journal.answer(other, Answer.STALE, Actor.LAPSE));
        }
        journal.add(new WriteSettled(request.number(), context.now(), wanted ? Progress.WRITTEN : Progress.NONE));
    }

    private List<String> fingerprintsOf(Change change) {
        Stream<String> ofEntry = journal.ledger().memory().files().stream()
                .flatMap(file -> file.entries().stream())
                .filter(entry -> change.place() != null
                        && entry.digest().equals(change.place().digest()))
                .map(Entry::fingerprint);
        return Stream.concat(Stream.ofNullable(change.fact()).map(FactRef::fingerprint), ofEntry)
                .distinct()
                .toList();
    }

    private static boolean losesItsGround(Change question, Change objection, @Nullable Long message) {
        boolean same = (question.fact() != null
                        && objection.fact() != null
                        && question.fact().id() == objection.fact().id())
                || (question.place() != null
                        && objection.place() != null
                        && question.place().claim().overlaps(objection.place().claim()));
        return same
                && question.kind().writesMemory()
                && (message == null
                        ? question.cause() == Change.Cause.CONTRADICTED
                        : question.evidence().stream()
                                .anyMatch(quote -> quote.pieces().stream()
                                        .anyMatch(piece -> piece.text().seq() == message)));
    }
}
