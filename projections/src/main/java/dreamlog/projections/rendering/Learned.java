package dreamlog.projections.rendering;

import dreamlog.events.Importance;
import dreamlog.projections.beliefs.Assessment;
import dreamlog.projections.beliefs.Beliefs;
import dreamlog.projections.beliefs.Obstacle;
import dreamlog.projections.beliefs.Support;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.naming.Naming;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.text.Excerpts;
import java.time.Duration;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.temporal.TemporalAdjusters;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the reader has learned lately, in one line, the weightiest first.
 *
 * @param matters false if it is trivia alone, which is worth no note of its own
 * @param upTo the id of the newest fact that it stands for
 */
public record Learned(String line, boolean matters, long upTo) {
    private static final Duration LATELY = Duration.ofDays(7);
    private static final int LINE = 220;
    private static final int CLAIM = 140;

    private record Item(Fact fact, int weight, String text) {}

    /**
     * Only what this chat has heard said. Events that are over are left out, as is what memory holds.
     *
     * @param after the id of the newest fact that needs no telling
     * @param shown proposals whose lines stand beside it, and name their facts already
     */
    public static Optional<Learned> of(ProposalLines lines, long after, List<Proposal> shown) {
        Set<Long> named = shown.stream()
                .filter(proposal -> proposal.change() != null)
                .flatMap(proposal -> Stream.concat(
                        proposal.facts(),
                        proposal.terms().content().stream()
                                .map(piece -> piece.text().seq())))
                .collect(Collectors.toSet());
        Naming naming = new Naming(lines.ledger(), lines.texts(), lines.settings());
        List<Item> items = lines.ledger().facts().live().stream()
                .filter(fact -> fact.id() > after
                        && fact.store().equals(Fact.OWN)
                        && fact.version().at().plus(LATELY).isAfter(lines.now())
                        && !named.contains(fact.id())
                        && lines.visibility().sees(fact)
                        && isNews(fact, lines))
                .flatMap(fact -> lines
                        .texts()
                        .find(fact.text())
                        .map(text -> new Item(
                                fact,
                                lines.beliefs().get().importance(fact).weight(),
                                ChatText.claim(naming.named(fact, text), CLAIM)))
                        .stream())
                .sorted(Comparator.comparingInt(item -> -item.weight()))
                .toList();
        if (items.isEmpty()) {
            return Optional.empty();
        }
        List<String> fitting = new ArrayList<>();
        int length = 0;
        for (Item item : items) {
            length += Excerpts.length(item.text());
            if (length <= LINE) {
                fitting.add(item.text());
            }
        }
        int more = items.size() - fitting.size();
        return Optional.of(new Learned(
                lines.words().say(more == 0 ? "learned" : "learned.more", String.join("; ", fitting), more),
                items.get(0).weight() > Importance.MINOR,
                items.stream().mapToLong(item -> item.fact().id()).max().orElseThrow()));
    }

    private static boolean isNews(Fact fact, ProposalLines lines) {
        Beliefs beliefs = lines.beliefs().get();
        Assessment one = beliefs.of(fact);
        return one.sound()
                && tookPlace(beliefs, fact).isEmpty()
                && !one.inMemory()
                && !one.has(Obstacle.ONE_OFF_REQUEST)
                && one.support().heard().stream().anyMatch(Support.Heard::supports)
                && lines.ledger().objections().heldAt(fact.fingerprint()).isEmpty();
    }

    /** The day of an event that is not still to come. One that is known only by the month or the year in which it was told has that day. */
    public static Optional<LocalDate> tookPlace(Beliefs beliefs, Fact fact) {
        Importance importance = beliefs.importance(fact);
        ZoneId zone = beliefs.held().settings().zone();
        LocalDate said = LocalDate.ofInstant(fact.storedAt(), zone);
        LocalDate last = beliefs.findings().lastDay(fact.text()).orElse(said);
        boolean vague = importance.on() == null
                && (last.equals(YearMonth.from(said).atEndOfMonth())
                        || last.equals(said.with(TemporalAdjusters.lastDayOfYear())));
        boolean over = vague
                || !last.isAfter(said)
                || last.isBefore(LocalDate.ofInstant(beliefs.held().now(), zone));
        return Optional.of(vague ? said : last).filter(day -> importance.kind() == Importance.Kind.EVENT && over);
    }
}
