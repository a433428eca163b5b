package dreamlog.projections.beliefs;

import static java.util.Objects.requireNonNullElse;

import dreamlog.events.Finding.Trait;
import dreamlog.events.Voice;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.ledger.Holdings;
import dreamlog.projections.people.People;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/**
 * That a fact is no longer of the present, as one viewer can know it.
 *
 * @param since the day of the change, or the fact's last day
 * @param changed whether people said that it is no longer so. Else its time is just over, as an event's is
 */
public record Past(LocalDate since, boolean changed) {
    /** Empty while it holds. A denial by somebody who never stood for it, or one that only the rules found, makes it doubtful and no more. */
    public static Optional<Past> of(Beliefs beliefs, Assessment one) {
        Holdings held = beliefs.held();
        Fact fact = one.fact();
        ZoneId zone = held.settings().zone();
        Optional<LocalDate> changed = one.denials().stream()
                .filter(denial -> settles(denial, one, held.people()))
                .map(Support.Heard::day)
                .findFirst()
                .or(() -> held.objections()
                        .correction(fact.fingerprint())
                        .filter(fix ->
                                one.has(Obstacle.CONTRADICTED) && one.denials().isEmpty())
                        .map(fix -> LocalDate.ofInstant(fix.at(), zone)));
        if (changed.isPresent()) {
            return Optional.of(new Past(changed.get(), true));
        }
        // The rules date a fact only while it lives. An end that came of a denial out of sight must not show.
        boolean datedByRules = fact.status() == Fact.Status.ENDED
                && !beliefs.spokenAgainst(fact)
                && held.objections().correction(fact.fingerprint()).isEmpty();
        return beliefs.findings()
                .lastDay(fact.text())
                .filter(last -> one.has(Obstacle.EXPIRED))
                .or(() -> endOfAState(beliefs, one).filter(LocalDate.ofInstant(held.now(), zone)::isAfter))
                .or(() ->
                        Optional.of(LocalDate.ofInstant(fact.changedAt(), zone)).filter(day -> datedByRules))
                .map(last -> new Past(last, false));
    }

    /** A cold or a trip that names no end is taken to be over two weeks after it was last spoken of. */
    private static Optional<LocalDate> endOfAState(Beliefs beliefs, Assessment one) {
        return beliefs.findings()
                .mark(one.fact().text(), Trait.TEMPORARY_STATE)
                .map(state -> requireNonNullElse(
                        state.lastDay(),
                        LocalDate.ofInstant(
                                        one.support()
                                                .lastCounted()
                                                .orElse(one.fact().storedAt()),
                                        beliefs.held().settings().zone())
                                .plusWeeks(2)));
    }

    private static boolean settles(Support.Heard denial, Assessment one, People people) {
        List<Voice> tellers = one.support().heard().stream()
                .filter(Support.Heard::supports)
                .map(Support.Heard::voice)
                .toList();
        return denial.evidence().byReader()
                && (denial.evidence().firstHand()
                        || people.isOwner(denial.voice())
                        || tellers.stream()
                                .anyMatch(teller -> people.takenFor(teller).equals(people.takenFor(denial.voice()))));
    }
}
