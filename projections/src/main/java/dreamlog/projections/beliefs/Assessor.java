package dreamlog.projections.beliefs;

import dreamlog.events.Change;
import dreamlog.events.Decisions.Conflict;
import dreamlog.events.Finding.Clashing;
import dreamlog.events.Finding.Trait;
import dreamlog.events.Importance;
import dreamlog.events.PersonEvent.FactRejected;
import dreamlog.events.Section;
import dreamlog.events.TextId;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.ledger.Holdings;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Scores a fact and puts it through the gates. */
final class Assessor {
    private final Holdings held;
    private final Findings findings;
    private final Settings settings;
    private final Weighing weighing;
    private final Scope scope;
    private final LocalDate today;
    private final Map<TextId, Conflict> superseded = new HashMap<>();
    /** When a person said that a plan came to nothing, by its fingerprint. */
    private final Map<String, Instant> calledOff = new HashMap<>();

    Assessor(Holdings held, Findings findings, Weighing weighing, Scope scope) {
        this.held = held;
        this.findings = findings;
        this.weighing = weighing;
        this.scope = scope;
        settings = held.settings();
        today = LocalDate.ofInstant(held.now(), settings.zone());
        for (Proposal question : held.proposals().changes()) {
            Change change = question.terms();
            if (change.cause() == Change.Cause.PLANNED
                    && change.kind() == Change.Kind.HOLDS
                    && change.fact() != null
                    && question.said() == Proposal.Status.DECLINED) {
                calledOff.put(change.fact().fingerprint(), question.saidAt());
            }
        }
        Set<TextId> clashing = findings.clashing();
        List<Fact> facts = held.facts().stream()
                .filter(fact -> clashing.contains(fact.text()) && scope.sees(fact))
                .toList();
        Map<TextId, Fact> byText = new HashMap<>();
        facts.forEach(fact -> byText.put(fact.text(), fact));
        facts.forEach(fact -> settleClashes(fact, byText));
    }

    /** Of two stored facts that cannot both hold, the one that was stored or confirmed last stands. */
    private void settleClashes(Fact fact, Map<TextId, Fact> byText) {
        for (Clashing clash : findings.clashesOf(fact.text())) {
            Fact other = byText.get(clash.other());
            if (other == null
                    || isEvent(fact)
                    || isEvent(other)
                    || rejectionOf(fact).isPresent()
                    || rejectionOf(other).isPresent()) {
                continue;
            }
            int order = lastAffirmed(fact).compareTo(lastAffirmed(other));
            if (order < 0 || (order == 0 && fact.id() < other.id())) {
                superseded.putIfAbsent(fact.text(), new Conflict(clash, other.ref(), false));
            } else {
                Clashing reversed =
                        new Clashing(clash.other(), clash.fact(), clash.differIn(), clash.inOther(), clash.inFact());
                superseded.putIfAbsent(other.text(), new Conflict(reversed, fact.ref(), false));
            }
        }
    }

    /** Two dinners that differ in a number both took place. */
    private boolean isEvent(Fact fact) {
        return held.importance(fact.text()).kind() == Importance.Kind.EVENT;
    }

    private Instant lastAffirmed(Fact fact) {
        return weighing.of(fact).heard().stream()
                .filter(heard -> heard.mention().confirms())
                .map(heard -> heard.message().at())
                .reduce(
                        Collections.max(List.of(fact.storedAt(), weighing.heldAt(fact))),
                        (one, other) -> one.isAfter(other) ? one : other);
    }

    Assessment assess(Fact fact) {
        TextId text = fact.text();
        Support support = weighing.of(fact);
        Score score = Score.of(fact, support, settings, held.now(), scope.windowed());
        Optional<FactRejected> rejection = rejectionOf(fact);
        List<Support.Heard> denials = denials(fact, support);
        Set<Obstacle> obstacles = EnumSet.noneOf(Obstacle.class);
        BiConsumer<Obstacle, Boolean> check = (obstacle, applies) -> {
            if (applies) {
                obstacles.add(obstacle);
            }
        };
        check.accept(
                Obstacle.REJECTED,
                rejection.filter(rejected -> !lapsed(rejected, fact, support)).isPresent());
        // A degree or a contract is worth its room, and its entry goes when the date has passed.
        boolean lastsOverAYear = fact.own()
                && held.importance(text).kind() != Importance.Kind.EVENT
                && findings.lastDay(text).filter(today.plusYears(1)::isBefore).isPresent();
        check.accept(Obstacle.UNSAFE, findings.unsafe(text));
        check.accept(
                Obstacle.EXPIRED, findings.lastDay(text).filter(today::isAfter).isPresent());
        check.accept(
                Obstacle.CONTRADICTED, !denials.isEmpty() || superseded.containsKey(text) || corrected(fact, support));
        check.accept(Obstacle.INFERRED, "inferred".equals(fact.origin()));
        check.accept(Obstacle.ONE_OFF_REQUEST, findings.has(text, Trait.ONE_OFF_REQUEST));
        check.accept(Obstacle.IN_MEMORY, findings.has(text, Trait.IN_MEMORY) || findings.has(text, Trait.ALIASED));
        check.accept(Obstacle.STAGED, findings.has(text, Trait.STAGED));
        check.accept(Obstacle.NOT_CONFIRMED, support.days() == 0);
        Importance importance = held.importance(text);
        check.accept(Obstacle.MINOR, importance.weight() == Importance.MINOR && !importance.remember());
        check.accept(
                Obstacle.ONE_DAY_ONLY,
                support.days() == 1 && !importance.remember() && !corroboratedOtherwise(fact, support));
        check.accept(Obstacle.LOW_SCORE, !importance.remember() && score.total() < settings.number(Setting.MIN_SCORE));
        check.accept(
                Obstacle.PASSING,
                !lastsOverAYear
                        && (findings.has(text, Trait.DATED_EVENT) || findings.has(text, Trait.TEMPORARY_STATE)));
        check.accept(
                Obstacle.RESTING,
                Cooldowns.holds(
                        held, Section.PROMOTIONS.key(), fact.fingerprint(), settings.days(Setting.PROMOTION_COOLDOWN)));
        return new Assessment(fact, support, score, obstacles, rejection.orElse(null), denials, superseded.get(text));
    }

    /** A person's correction stands until people say the old thing again. */
    private boolean corrected(Fact fact, Support support) {
        return held.objections()
                .correction(fact.fingerprint())
                .filter(fix -> scope.hears(fix) && support.daysAfter(fix.at()) == 0)
                .isPresent();
    }

    private static List<Support.Heard> denials(Fact fact, Support support) {
        if (support.heard().isEmpty()) {
            return List.of();
        }
        Instant confirmedInStore = fact.lastConfirmed(true).orElse(Instant.MIN);
        return support.standingDenials(fact.storedAt()).stream()
                .filter(denial -> denial.message().at().isAfter(confirmedInStore))
                .toList();
    }

    private boolean corroboratedOtherwise(Fact fact, Support support) {
        return support.counted().size() >= settings.whole(Setting.MIN_MENTIONS)
                || (fact.counters().retrievals() >= 3 && fact.counters().helpful() >= 1);
    }

    /** The latest rejection of this text or of one that it rewords. */
    Optional<FactRejected> rejectionOf(Fact fact) {
        if (calledOff.containsKey(fact.fingerprint())) {
            return Optional.of(
                    new FactRejected(fact.fingerprint(), null, null, null, calledOff.get(fact.fingerprint())));
        }
        Map<String, FactRejected> rejections = held.objections().rejections();
        if (rejections.isEmpty()) {
            return Optional.empty();
        }
        return Stream.concat(Stream.of(fact.fingerprint()), findings.rejectionsOf(fact.text()).stream())
                .map(rejections::get)
                .filter(Objects::nonNull)
                .max(Comparator.comparing(FactRejected::at));
    }

    private boolean lapsed(FactRejected rejection, Fact fact, Support support) {
        Instant created = fact.version().createdAt();
        return settings.whole(Setting.REJECT_REASK_DAYS) > 0
                && !held.now().isBefore(rejection.at().plus(settings.days(Setting.REJECT_REASK_DAYS)))
                && created != null
                && created.isAfter(rejection.at())
                && support.daysAfter(rejection.at()) > 0;
    }
}
