package dreamlog.projections.beliefs;

import static java.util.Objects.requireNonNull;

import dreamlog.events.Change;
import dreamlog.events.Chat;
import dreamlog.events.Decisions.FactRef;
import dreamlog.events.FactEvent.StoreKind;
import dreamlog.events.FileEvent.Entry;
import dreamlog.events.Finding.Mention;
import dreamlog.events.NightEvent.Verdict;
import dreamlog.events.Saying;
import dreamlog.events.SessionEvent.ExtractionOffered;
import dreamlog.events.Span;
import dreamlog.events.TextId;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.facts.Objections;
import dreamlog.projections.ledger.Evidence;
import dreamlog.projections.ledger.Holdings;
import dreamlog.projections.ledger.Testimony;
import dreamlog.projections.proposals.Proposal;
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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns evidence into {@link Support}: on which day each piece was said, and whether it counts. It is the one place where the
 * sources of readings meet: the reader's stand in for the rules', and what a person has set right stands above both.
 */
public final class Weighing {
    /** Messages this close together are one conversation, even across midnight. */
    private static final Duration ONE_CONVERSATION = Duration.ofHours(3);

    /** The agent stores a fact in the turn in which it hears it, or in the extraction run that was handed it. */
    private static final Duration STORED_WITHIN = Duration.ofMinutes(30);

    private final Holdings held;
    private final Testimony testimony;
    private final Scope scope;
    private final ChatTrust trust;
    private final ZoneId zone;
    private final boolean readerOn;
    private final BiPredicate<Long, Chat> servedByRules;
    private final boolean judgeVetoes;
    private final Objections objections;
    private final List<Proposal> upheld;
    private final Map<TextId, Set<Long>> vetoed = new HashMap<>();

    Weighing(Holdings held, Testimony testimony, List<Verdict> vetoes, Scope scope) {
        this.held = held;
        this.testimony = testimony;
        this.scope = scope;
        trust = new ChatTrust(held.settings());
        zone = held.settings().zone();
        readerOn = held.settings().text(Setting.READER_MODE).equals("on");
        servedByRules = held.servedByRules();
        judgeVetoes = held.settings().text(Setting.JUDGE_MODE).equals("veto");
        objections = held.objections();
        upheld = held.proposals().changes().stream().filter(Weighing::upholds).toList();
        vetoes.forEach(veto ->
                vetoed.computeIfAbsent(veto.fact(), fact -> new HashSet<>()).add(veto.message()));
    }

    /** A no to a contradiction, or the undoing of its change, says that the old claim still holds. */
    private static boolean upholds(Proposal proposal) {
        return proposal.terms().cause() == Change.Cause.CONTRADICTED
                && !proposal.unasked()
                && (proposal.said() == Proposal.Status.DECLINED || proposal.said() == Proposal.Status.UNDONE);
    }

    /** When a person last said that the fact still holds. */
    Instant heldAt(Fact fact) {
        Instant latest = objections.heldAt(fact.fingerprint()).orElse(Instant.MIN);
        for (Proposal proposal : upheld) {
            FactRef about = proposal.terms().fact();
            if (about != null
                    && about.fingerprint().equals(fact.fingerprint())
                    && proposal.saidAt().isAfter(latest)) {
                latest = proposal.saidAt();
            }
        }
        return latest;
    }

    Support of(Fact fact) {
        List<Evidence> all = testimony.about(fact.text());
        for (TextId copy : held.copies().getOrDefault(fact.id(), List.of())) {
            all = Stream.concat(all.stream(), testimony.about(copy).stream()).toList();
        }
        return all.isEmpty()
                ? Support.NONE
                : weigh(all, fact, Setting.CORROBORATION_DAYS, fact.fingerprint(), denial -> heldAt(fact));
    }

    Support of(TextId text, Entry entry) {
        return weigh(
                testimony.about(text),
                null,
                Setting.ENTRY_DECAY_DAYS,
                entry.fingerprint(),
                denial -> heldAt(entry, denial));
    }

    /** An edit elsewhere in the entry gives it a new digest, so a dismissed denial is also known by its words. */
    private Instant heldAt(Entry entry, Mention denial) {
        Span claim = denial.claim() == null ? Span.whole(denial.subject()) : denial.claim();
        Stream<Instant> answers = upheld.stream()
                .filter(proposal -> {
                    Change change = proposal.terms();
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

    private boolean counts(Evidence one, Saying said, @Nullable Fact fact) {
        boolean source = one.byReader() ? readerOn : servedByRules.test(said.id(), said.chat());
        // A per-chat store's facts are confirmed only by their own chat, and all else only by trusted ones.
        boolean trusted = (fact != null && held.kindOf(fact) == StoreKind.CHAT)
                ? trust.feeds(fact.store(), said.chat(), said.speakerId())
                : trust.trusts(said.chat());
        return source && trusted && !testimony.withdrawn(said.id()) && scope.hears(said);
    }

    /** In order of time. A message counts once, however often it was copied or read, and the reader's reading goes first. */
    private List<Evidence> counting(List<Evidence> all, @Nullable Fact fact, Setting window) {
        Instant from = scope.windowed() ? held.now().minus(held.settings().days(window)) : Instant.MIN;
        Instant until = held.now().plusSeconds(1);
        Map<List<Object>, Evidence> once = new LinkedHashMap<>();
        for (Evidence one : all) {
            Saying said = testimony.sayingOf(one);
            if (!said.at().isBefore(from) && said.at().isBefore(until) && counts(one, said, fact)) {
                once.merge(
                        List.of(
                                said.at(),
                                said.row(),
                                Optional.ofNullable(one.mention().claim())),
                        one,
                        (first, later) -> later.byReader() && !first.byReader() ? later : first);
            }
        }
        return once.values().stream()
                .sorted(Comparator.comparing(
                                (Evidence one) -> testimony.sayingOf(one).at())
                        .thenComparingLong(one -> one.mention().message())
                        .thenComparingInt(one -> one.mention().claim() == null
                                ? 0
                                : one.mention().claim().start()))
                .toList();
    }

    private Support weigh(
            List<Evidence> all,
            @Nullable Fact fact,
            Setting window,
            String fingerprint,
            Function<Mention, Instant> heldAt) {
        List<Evidence> evidence = counting(all, fact, window);
        // The message that we learned a fact from is its first day.
        Evidence source = fact == null || fact.own() ? null : sourceOf(fact, evidence);
        Set<Long> vetoes = fact == null ? Set.of() : vetoed.getOrDefault(fact.text(), Set.of());
        List<Support.Heard> heard = new ArrayList<>();
        for (Evidence one : evidence) {
            Mention mention = one.mention();
            Saying message = testimony.sayingOf(one);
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
            } else if (one.equals(source)) {
                weight = Support.Weight.SOURCE;
            } else if (vetoes.contains(message.id()) || (one.vetoed() && judgeVetoes)) {
                weight = Support.Weight.VETOED;
            }
            heard.add(new Support.Heard(one, message, day, weight, testimony.erased(message.id())));
        }
        return new Support(heard);
    }

    /** The message that a fact was taken from says nothing new about it. */
    private @Nullable Evidence sourceOf(Fact fact, List<Evidence> evidence) {
        Instant stored = fact.storedAt();
        List<ExtractionOffered> offers = held.offers().stream()
                .filter(offer -> !stored.isBefore(offer.at())
                        && stored.isBefore(offer.at().plus(STORED_WITHIN)))
                .toList();
        for (Evidence one : evidence) {
            Instant at = testimony.sayingOf(one).at();
            // The store keeps whole seconds, so its time may lie just before the message's.
            boolean sameTurn = at.isBefore(stored.plusSeconds(1)) && at.isAfter(stored.minus(STORED_WITHIN));
            boolean handedOver = offers.stream()
                    .anyMatch(offer -> !at.isBefore(offer.from().at())
                            && !at.isAfter(offer.to().at()));
            if (one.mention().confirms() && (sameTurn || handedOver)) {
                return one;
            }
        }
        return null;
    }
}
