package dreamlog.projections.deciding;

import static java.util.Objects.requireNonNull;

import dreamlog.events.Finding.Mention;
import dreamlog.events.NightEvent.Verdict;
import dreamlog.events.SessionEvent.ExtractionOffered;
import dreamlog.events.TextId;
import dreamlog.projections.ledger.Fact;
import dreamlog.projections.ledger.Message;
import dreamlog.projections.ledger.NightInput;
import dreamlog.projections.settings.ChatTrust;
import dreamlog.projections.settings.Setting;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns mentions into {@link Support}: which are in the window, on which day, and which count. */
final class Hearing {
    /** Messages this close together are one conversation, even across midnight. */
    private static final Duration ONE_CONVERSATION = Duration.ofHours(3);

    /** The agent stores a fact in the turn in which it hears it, or in the extraction run that was handed it. */
    private static final Duration STORED_WITHIN = Duration.ofMinutes(30);

    private final NightInput input;
    private final Findings findings;
    private final ChatTrust trust;
    private final Map<TextId, Set<Long>> vetoed = new HashMap<>();

    Hearing(NightInput input, Findings findings, List<Verdict> vetoes) {
        this.input = input;
        this.findings = findings;
        trust = new ChatTrust(input.settings());
        vetoes.forEach(veto ->
                vetoed.computeIfAbsent(veto.fact(), fact -> new HashSet<>()).add(veto.message()));
    }

    Support of(Fact fact) {
        List<Mention> mentions = findings.mentionsOf(fact.text());
        List<TextId> copies = input.copies().getOrDefault(fact.id(), List.of());
        if (!copies.isEmpty()) {
            Map<Long, Mention> byMessage = new HashMap<>();
            mentions.forEach(mention -> byMessage.put(mention.message(), mention));
            copies.forEach(copy ->
                    findings.mentionsOf(copy).forEach(mention -> byMessage.putIfAbsent(mention.message(), mention)));
            mentions = List.copyOf(byMessage.values());
        }
        return mentions.isEmpty() ? Support.NONE : weigh(mentions, fact, Setting.CORROBORATION_DAYS);
    }

    Support ofEntry(TextId entry) {
        return weigh(findings.mentionsOf(entry), null, Setting.ENTRY_DECAY_DAYS);
    }

    private Support weigh(List<Mention> all, @Nullable Fact fact, Setting window) {
        Instant from = input.now().minus(input.settings().days(window));
        List<Mention> mentions = all.stream()
                .filter(mention -> input.messages().containsKey(mention.message()))
                .filter(mention ->
                        !messageOf(mention).at().isBefore(from) && input.speaksFor(trust, messageOf(mention), fact))
                .sorted(Comparator.comparing(
                                (Mention mention) -> messageOf(mention).at())
                        .thenComparingLong(Mention::message))
                .toList();
        Mention source = fact == null ? null : sourceOf(fact, mentions);
        Set<Long> vetoes = fact == null ? Set.of() : vetoed.getOrDefault(fact.text(), Set.of());
        ZoneId zone = input.zone();
        List<Support.Heard> heard = new ArrayList<>();
        for (Mention mention : mentions) {
            Message message = messageOf(mention);
            LocalDate day = LocalDate.ofInstant(message.at(), zone);
            if (!heard.isEmpty()) {
                Support.Heard before = heard.get(heard.size() - 1);
                boolean smallHours = message.at().atZone(zone).getHour() < 5;
                if (smallHours && !message.at().isAfter(before.message().at().plus(ONE_CONVERSATION))) {
                    day = before.day();
                }
            }
            Support.Weight weight = Support.Weight.COUNTED;
            if (!mention.confirms()) {
                weight = Support.Weight.DENIAL;
            } else if (mention.equals(source)) {
                weight = Support.Weight.SOURCE;
            } else if (vetoes.contains(message.id())) {
                weight = Support.Weight.VETOED;
            }
            heard.add(new Support.Heard(mention, message, day, weight));
        }
        return new Support(heard);
    }

    /** The message that a fact was taken from says nothing new about it. */
    private @Nullable Mention sourceOf(Fact fact, List<Mention> mentions) {
        Instant stored = fact.storedAt();
        List<ExtractionOffered> offers = input.offers().stream()
                .filter(offer -> !stored.isBefore(offer.at())
                        && stored.isBefore(offer.at().plus(STORED_WITHIN)))
                .toList();
        for (Mention mention : mentions) {
            Instant at = messageOf(mention).at();
            // The store keeps whole seconds, so its time may lie just before the message's.
            boolean sameTurn = at.isBefore(stored.plusSeconds(1)) && at.isAfter(stored.minus(STORED_WITHIN));
            boolean handedOver = offers.stream()
                    .anyMatch(offer -> !at.isBefore(offer.from().at())
                            && !at.isAfter(offer.to().at()));
            if (mention.confirms() && (sameTurn || handedOver)) {
                return mention;
            }
        }
        return null;
    }

    private Message messageOf(Mention mention) {
        return requireNonNull(input.messages().get(mention.message()));
    }
}
