package dreamlog.projections.deciding;

import static java.util.Objects.requireNonNull;

import dreamlog.events.Change;
import dreamlog.events.Decisions.FactRef;
import dreamlog.events.FileEvent.Entry;
import dreamlog.events.Finding.Mention;
import dreamlog.events.NightEvent.Verdict;
import dreamlog.events.ReaderEvent.Observation;
import dreamlog.events.SessionEvent.ExtractionOffered;
import dreamlog.events.Span;
import dreamlog.events.TextId;
import dreamlog.projections.ledger.Fact;
import dreamlog.projections.ledger.Message;
import dreamlog.projections.ledger.NightInput;
import dreamlog.projections.ledger.Objections;
import dreamlog.projections.ledger.Proposal;
import dreamlog.projections.ledger.ReaderFindings;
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
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns mentions into {@link Support}: which are in the window, on which day, and which count. It is the one place where
 * the sources of readings meet: the reader's stand in for the rules', and what a person has set right stands above both.
 */
final class Hearing {
    /** Messages this close together are one conversation, even across midnight. */
    private static final Duration ONE_CONVERSATION = Duration.ofHours(3);

    /** The agent stores a fact in the turn in which it hears it, or in the extraction run that was handed it. */
    private static final Duration STORED_WITHIN = Duration.ofMinutes(30);

    private final NightInput input;
    private final Findings findings;
    private final ChatTrust trust;
    private final Objections objections;
    private final List<Proposal> upheld;
    private final Map<TextId, Set<Long>> vetoed = new HashMap<>();

    Hearing(NightInput input, Findings findings, List<Verdict> vetoes) {
        this.input = input;
        this.findings = findings;
        trust = new ChatTrust(input.settings());
        objections = input.standing().objections();
        upheld = input.standing().changes().stream().filter(Hearing::upholds).toList();
        vetoes.forEach(veto ->
                vetoed.computeIfAbsent(veto.fact(), fact -> new HashSet<>()).add(veto.message()));
    }

    /** A no to a contradiction, or the undoing of its change, says that the old claim still holds. */
    static boolean upholds(Proposal proposal) {
        return Agenda.changeOf(proposal).cause() == Change.Cause.CONTRADICTED
                && !proposal.unasked()
                && (proposal.said() == Proposal.Status.DECLINED || proposal.said() == Proposal.Status.UNDONE);
    }

    /** When a person last said that the fact still holds. */
    Instant heldAt(Fact fact) {
        Instant latest = objections.heldAt(fact.fingerprint()).orElse(Instant.MIN);
        for (Proposal proposal : upheld) {
            FactRef about = Agenda.changeOf(proposal).fact();
            if (about != null
                    && about.fingerprint().equals(fact.fingerprint())
                    && proposal.saidAt().isAfter(latest)) {
                latest = proposal.saidAt();
            }
        }
        return latest;
    }

    private List<Mention> mentionsOf(TextId subject) {
        List<Mention> byRules = findings.mentionsOf(subject);
        ReaderFindings reader = input.reader();
        return reader.readers().isEmpty()
                ? byRules
                : Stream.concat(
                                byRules.stream().filter(mention -> !reader.replacesRules(mention.message())),
                                reader.about(subject).stream().map(Observation::mention))
                        .toList();
    }

    Support of(Fact fact) {
        List<Mention> mentions = mentionsOf(fact.text());
        List<TextId> copies = input.copies().getOrDefault(fact.id(), List.of());
        if (!copies.isEmpty()) {
            Map<Long, Mention> byMessage = new HashMap<>();
            mentions.forEach(mention -> byMessage.put(mention.message(), mention));
            copies.forEach(
                    copy -> mentionsOf(copy).forEach(mention -> byMessage.putIfAbsent(mention.message(), mention)));
            mentions = List.copyOf(byMessage.values());
        }
        return mentions.isEmpty()
                ? Support.NONE
                : weigh(mentions, fact, Setting.CORROBORATION_DAYS, fact.fingerprint(), denial -> heldAt(fact));
    }

    Support ofEntry(TextId text, Entry entry) {
        return weigh(
                mentionsOf(text), null, Setting.ENTRY_DECAY_DAYS, entry.fingerprint(), denial -> heldAt(entry, denial));
    }

    /** An edit elsewhere in the entry gives it a new digest, so a dismissed denial is also known by its words. */
    private Instant heldAt(Entry entry, Mention denial) {
        Span claim = denial.claim() == null ? Span.whole(denial.subject()) : denial.claim();
        Stream<Instant> answers = upheld.stream()
                .filter(proposal -> {
                    Change change = Agenda.changeOf(proposal);
                    Change.Place place = requireNonNull(change.place());
                    return (place.digest().equals(entry.digest())
                                    && place.claim().start() < claim.end()
                                    && claim.start() < place.claim().end())
                            || change.evidence().stream()
                                    .anyMatch(quote -> quote.pieces().equals(denial.evidence()));
                })
                .map(Proposal::saidAt);
        return Stream.concat(answers, objections.heldAt(entry.fingerprint()).stream())
                .max(Comparator.naturalOrder())
                .orElse(Instant.MIN);
    }

    private Support weigh(
            List<Mention> all,
            @Nullable Fact fact,
            Setting window,
            String fingerprint,
            Function<Mention, Instant> heldAt) {
        Instant from = input.now().minus(input.settings().days(window));
        List<Mention> mentions = all.stream()
                .filter(mention -> input.messages().containsKey(mention.message()))
                .filter(mention ->
                        !messageOf(mention).at().isBefore(from) && input.speaksFor(trust, messageOf(mention), fact))
                .sorted(Comparator.comparing(
                                (Mention mention) -> messageOf(mention).at())
                        .thenComparingLong(Mention::message))
                .toList();
        // The message that we learned a fact from is its first day.
        Mention source = fact == null || fact.own() ? null : sourceOf(fact, mentions);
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
            if (objections.misread(fingerprint, message.id())) {
                weight = Support.Weight.MISREAD;
            } else if (!mention.confirms() && !message.at().isAfter(heldAt.apply(mention))) {
                weight = Support.Weight.DISMISSED;
            } else if (!mention.confirms()) {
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
