package dreamlog.projections.views;

import dreamlog.events.Change;
import dreamlog.events.Importance;
import dreamlog.events.Texts;
import dreamlog.projections.beliefs.Assessment;
import dreamlog.projections.beliefs.Beliefs;
import dreamlog.projections.beliefs.Obstacle;
import dreamlog.projections.beliefs.Support;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.ledger.Testimony;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.rendering.ChangeText;
import dreamlog.projections.search.Search;
import dreamlog.projections.traits.TurningPoints;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The planned changes of life whose day has passed, and of which nobody has said whether they happened. */
public record DuePlans(Ledger ledger, Beliefs beliefs, Texts texts, Analyzer analyzer) {
    /** An older plan is history, as in a backfill. */
    private static final int DAYS = 90;

    public List<Fact> all() {
        LocalDate today = dayOf(beliefs.held().now());
        return ledger.facts().all().stream()
                .filter(fact -> fact.own() && (fact.status() == Fact.Status.LIVE || fact.status() == Fact.Status.ENDED))
                .filter(fact -> beliefs.findings()
                        .lastDay(fact.text())
                        .filter(day -> day.isBefore(today)
                                && !day.plusDays(DAYS).isBefore(today)
                                && dayOf(fact.storedAt()).isBefore(day)
                                && due(fact, day))
                        .isPresent())
                .toList();
    }

    private boolean due(Fact fact, LocalDate day) {
        Importance importance = beliefs.importance(fact);
        String text = importance.weight() == Importance.MINOR
                ? ""
                : texts.find(fact.text()).orElse("");
        Importance.Upshot upshot = importance.plan();
        if (text.isEmpty() || (upshot == null ? !TurningPoints.in(text) : settled(upshot, fact))) {
            return false;
        }
        Assessment plan = beliefs.of(fact);
        List<Support.Heard> heard = plan.support().heard();
        // A past event that is known only by its month ends after it was told.
        boolean saidBefore = importance.on() != null
                || importance.kind() != Importance.Kind.EVENT
                || !YearMonth.from(day).equals(YearMonth.from(dayOf(fact.storedAt())));
        Set<String> names = namesIn(text);
        return saidBefore
                && heard.stream().anyMatch(Support.Heard::supports)
                && Stream.of(Obstacle.REJECTED, Obstacle.UNSAFE, Obstacle.CONTRADICTED)
                        .noneMatch(plan::has)
                && heard.stream().allMatch(one -> one.day().isBefore(day))
                && !spokenOfSince(day, names)
                && !askedAsAChange(fact, heard, names);
    }

    /** Whether what the model said the plan ends has been denied, or has had a question of its own. */
    private boolean settled(Importance.Upshot upshot, Fact plan) {
        return ledger.testimony().about(upshot.ends()).stream()
                        .anyMatch(one -> !one.mention().confirms())
                || ledger.proposals().changes().stream()
                        .filter(proposal -> !proposal.createdAt().isBefore(plan.storedAt()))
                        .map(Proposal::terms)
                        .anyMatch(change -> change.content().stream()
                                .anyMatch(piece -> piece.text().equals(upshot.then())));
    }

    /** "Noor lives in Bath" settles "Noor is moving to Bath". */
    private boolean spokenOfSince(LocalDate day, Set<String> names) {
        Testimony testimony = ledger.testimony();
        return !names.isEmpty()
                && beliefs.facts()
                        .filter(other -> !dayOf(other.storedAt()).isBefore(day)
                                || testimony.about(other.text()).stream()
                                        .anyMatch(one -> !dayOf(
                                                        testimony.sayingOf(one).at())
                                                .isBefore(day)))
                        .flatMap(other -> texts.find(other.text()).stream())
                        .anyMatch(other -> !Collections.disjoint(names, namesIn(other)));
    }

    private boolean askedAsAChange(Fact fact, List<Support.Heard> heard, Set<String> names) {
        Set<Long> messages = heard.stream().map(one -> one.message().id()).collect(Collectors.toSet());
        return ledger.proposals().changes().stream()
                .filter(proposal -> !proposal.createdAt().isBefore(fact.storedAt())
                        && proposal.said() != Proposal.Status.STALE
                        && proposal.terms().place() != null
                        && (proposal.terms().cause() == Change.Cause.CONTRADICTED
                                || proposal.terms().cause() == Change.Cause.CORRECTED))
                .anyMatch(proposal -> proposal.terms().evidence().stream()
                                .flatMap(quote -> quote.pieces().stream())
                                .anyMatch(
                                        piece -> messages.contains(piece.text().seq()))
                        || new ChangeText(texts)
                                .content(proposal)
                                .filter(content -> !Collections.disjoint(names, namesIn(content)))
                                .isPresent());
    }

    /** Of places and firms. The first word is whom it is about, and a name beside a number is a month. */
    private Set<String> namesIn(String text) {
        List<Token> tokens = analyzer.tokens(text);
        return IntStream.range(1, tokens.size())
                .filter(at -> tokens.get(at).is(WordClass.NAME_LIKE)
                        && tokens.get(at).isContent()
                        && !tokens.get(at).is(WordClass.GIVEN_NAME)
                        && tokens.subList(at - 1, Math.min(at + 2, tokens.size())).stream()
                                .noneMatch(near -> near.is(WordClass.NUMBER)))
                .mapToObj(at -> Search.keyOf(tokens.get(at)))
                .collect(Collectors.toSet());
    }

    private LocalDate dayOf(Instant at) {
        return LocalDate.ofInstant(at, beliefs.held().settings().zone());
    }
}
