package dreamlog.projections.plan;

import dreamlog.events.Change;
import dreamlog.events.Decisions.FactRef;
import dreamlog.events.FileEvent.Entry;
import dreamlog.events.Finding.Mention;
import dreamlog.events.Finding.Trait;
import dreamlog.events.Saying;
import dreamlog.events.Span;
import dreamlog.events.TextId;
import dreamlog.events.Voice;
import dreamlog.projections.beliefs.Assessment;
import dreamlog.projections.beliefs.Obstacle;
import dreamlog.projections.beliefs.Support;
import dreamlog.projections.beliefs.Tonight;
import dreamlog.projections.facts.Telling;
import dreamlog.projections.ledger.Evidence;
import dreamlog.projections.people.People;
import dreamlog.projections.proposals.Lineage;
import dreamlog.projections.proposals.Proposal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Proposes to replace or remove the claims of memory that people have contradicted. */
public final class Corrections {
    private static final int PER_NIGHT = 5;

    private final Tonight tonight;
    private final Agenda agenda;
    private final Audiences audiences;
    private final MemoryEntries entries;
    private final List<Assessment> facts;
    private final Map<TextId, Assessment> byText = new HashMap<>();

    Corrections(Tonight tonight, Agenda agenda, Audiences audiences, MemoryEntries entries, List<Assessment> facts) {
        this.tonight = tonight;
        this.agenda = agenda;
        this.audiences = audiences;
        this.entries = entries;
        this.facts = facts;
        facts.forEach(one -> byText.put(one.fact().text(), one));
    }

    /** A denial of the entry itself comes first, since only its spans point into the entry. */
    void propose() {

        for (MemoryEntries.Located entry : entries.all()) {
            Map<Optional<Span>, List<Support.Heard>> byPlace = new LinkedHashMap<>();
            tonight.beliefs().of(entry.entry()).byClaim().stream()
                    .flatMap(claim -> claim.standingDenials(addedAt(entry).orElse(Instant.MIN)).stream())
                    .filter(denial -> !actedOn(entry, denial))
                    .sorted(Comparator.comparing(denial -> denial.message().at()))
                    .forEach(denial -> byPlace.computeIfAbsent(
                                    Optional.ofNullable(
                                            whole(denial)
                                                    ? denial.mention().oldValue()
                                                    : denial.mention().claim()),
                                    first -> new ArrayList<>())
                            .add(denial));
            byPlace.entrySet().stream()
                    .sorted(Comparator.comparingInt(
                            place -> place.getKey().map(Span::start).orElse(0)))
                    .forEach(place -> {
                        Span words = place.getKey().orElse(null);
                        denied(
                                entry,
                                words,
                                factStatedBy(
                                        entry.place(place.getValue()
                                                        .get(0)
                                                        .mention()
                                                        .claim())
                                                .claim(),
                                        whole(place.getValue().get(0))),
                                place.getValue());
                    });
        }
        for (Assessment one : facts) {
            if (one.eligible() && !one.denials().isEmpty()) {
                tonight.findings()
                        .stated(one.fact().text())
                        .ifPresent(claim -> entries.withText(claim.text())
                                .filter(entry -> !entry.target().equals("user")
                                        || one.denials().stream().allMatch(this::speaksForTheUser))
                                .ifPresent(
                                        entry -> denied(entry, claim, one.fact().reference(), one.denials())));
            }
        }
    }

    /** Whether the reader saw a dense entry whole, so that what holds instead is its whole new text. */
    private static boolean whole(Support.Heard denial) {
        return denial.evidence().byReader() && denial.mention().oldValue() != null;
    }

    /** An entry that we changed is held against old messages again, and what they called for has been done or is being asked. */
    private boolean actedOn(MemoryEntries.Located entry, Support.Heard denial) {
        List<Lineage.Step> steps = entries.lineage().behind(entry.entry().digest());
        Set<String> versions = steps.stream()
                .flatMap(step -> step.from().stream())
                .map(Entry::digest)
                .collect(Collectors.toSet());
        Stream<Change> asked = agenda.earlier().stream()
                .filter(proposal -> agenda.stateOf(proposal).pending())
                .map(Proposal::terms)
                .filter(change -> change.place() != null
                        && versions.contains(change.place().digest())
                        && agenda.outlivesOurEdit(change));
        return Stream.concat(steps.stream().map(step -> step.proposal().terms()), asked)
                .flatMap(change -> change.evidence().stream())
                .anyMatch(quote -> quote.pieces().stream()
                        .anyMatch(
                                piece -> piece.text().seq() == denial.message().id()));
    }

    private boolean speaksForTheUser(Support.Heard denial) {
        People people = tonight.input().people();
        return people.takenForOwner(denial.voice()) || (denial.voice().group() && !people.ownerKnown());
    }

    private Optional<Instant> addedAt(MemoryEntries.Located entry) {
        return Optional.ofNullable(
                        tonight.input().entryAddedAt().get(entry.entry().fingerprint()))
                .map(at -> at.minus(Tonight.NOTICED_WITHIN));
    }

    /** A claim of a dense entry may state several facts, and the others stand. */
    private @Nullable FactRef factStatedBy(Span claim, boolean onlyIfDenied) {
        return facts.stream()
                .filter(one -> one.has(Obstacle.IN_MEMORY)
                        && !(onlyIfDenied && one.denials().isEmpty())
                        && tonight.findings()
                                .stated(one.fact().text())
                                .filter(claim::overlaps)
                                .isPresent())
                .map(one -> one.fact().reference())
                .findFirst()
                .orElse(null);
    }

    /**
     * A change rests on the words of one chat, so that private words never complete one that a group is asked about. Where the owner
     * can see a denial, that goes first, since nobody else can answer.
     */
    private void denied(
            MemoryEntries.Located entry, @Nullable Span claim, @Nullable FactRef fact, List<Support.Heard> all) {
        People people = tonight.input().people();
        Support.Heard last = all.stream()
                .filter(one -> one.voice().group() || people.isOwner(one.voice()))
                .reduce((older, newer) -> newer)
                .orElse(all.get(all.size() - 1));
        List<Support.Heard> denials = all.stream()
                .filter(one -> whole(last)
                        ? people.oneAudience(one.voice(), last.voice())
                        : one.voice().chat().equals(last.voice().chat()))
                .toList();
        List<Span> content = List.of();
        // Each new text of a dense entry holds the changes of those that were read before it.
        for (Support.Heard denial : !whole(last)
                ? denials
                : denials.stream()
                        .sorted(Comparator.comparing(
                                one -> one.evidence().now(), Comparator.nullsFirst(Comparator.naturalOrder())))
                        .toList()) {
            List<Span> instead = denial.evidence().byReader() ? now(denial.evidence()) : spliced(denial);
            content = instead.isEmpty() ? content : instead;
        }
        List<Telling> tellings = denials.stream()
                .map(one -> new Telling(one.voice(), one.message().at()))
                .toList();
        List<Voice> voices = Telling.voicesOf(tellings);
        Assessment replacement =
                content.isEmpty() ? null : byText.get(content.get(0).text());
        boolean throughFact = !last.mention().subject().equals(entry.text());
        // "Rarely exercises" can pass for a statement of "exercises", though it is that fact's correction.
        if (throughFact
                && claim != null
                && replacement != null
                && tonight.findings()
                        .stated(replacement.fact().text())
                        .filter(claim::overlaps)
                        .isPresent()
                && rewroteFor(fact)) {
            return;
        }
        // What holds instead stays out of memory if it is private. The entry is wrong all the same.
        if (replacement == null ? audiences.confidential(voices) : audiences.confidential(replacement.fact())) {
            content = List.of();
        }
        boolean withheld = whole(last)
                && content.isEmpty()
                && denials.stream().anyMatch(one -> one.evidence().now() != null);
        boolean automatic = last.evidence().firstHand()
                && !withheld
                && (!whole(last)
                        || denials.stream().allMatch(one -> one.evidence().firstHand()))
                && people.isOwner(last.voice())
                && audiences.heardByAll(tellings)
                && (content.isEmpty()
                        || whole(last)
                        || (replacement != null && Additions.needsNoYes(tonight, replacement)))
                && !tonight.findings().has(entry.text(), Trait.PINNED)
                // The claims that follow may have no subject without the first.
                && !(throughFact
                        && content.isEmpty()
                        && claim != null
                        && claim.start() == 0
                        && claim.end() < entry.entry().chars())
                // A claim that says more than the denied fact would lose the rest.
                && (!throughFact
                        || claim == null
                        || fact == null
                        || claim.end() - claim.start() <= tonight.findings().size(fact.text()) * 5 / 4)
                && (fact == null || !tonight.findings().has(fact.text(), Trait.SENSITIVE));
        put(
                entry,
                entry.place(withheld ? last.mention().claim() : claim),
                fact,
                content,
                new Support(denials),
                voices,
                automatic);
    }

    private boolean rewroteFor(@Nullable FactRef fact) {
        return agenda.earlier().stream()
                .anyMatch(proposal -> proposal.written()
                        && proposal.terms().kind() == Change.Kind.REPLACE
                        && Objects.equals(proposal.terms().fact(), fact));
    }

    private List<Span> now(Evidence read) {
        TextId now = read.now();
        return now == null || tonight.findings().unsafe(now) ? List.of() : List.of(Span.whole(now));
    }

    /** The contradicted text with the new value in the place of the old. */
    private static List<Span> spliced(Support.Heard denial) {
        Mention mention = denial.mention();
        Span old = mention.oldValue();
        Span whole = mention.claim() == null ? Span.whole(mention.subject()) : mention.claim();
        return old == null || mention.newValue() == null || !denial.quotable()
                ? List.of()
                : List.of(
                        new Span(old.text(), whole.start(), old.start()),
                        mention.newValue(),
                        new Span(old.text(), old.end(), whole.end()));
    }

    private void put(
            MemoryEntries.Located entry,
            Change.Place place,
            @Nullable FactRef fact,
            List<Span> content,
            Support ground,
            List<Voice> voices,
            boolean automatic) {
        Saying last = ground.heard().get(ground.heard().size() - 1).message();
        String key = "contradicted " + place.digest() + " " + place.claim().start() + " "
                + ground.heard().get(0).message().id();
        boolean queued = tonight.findings().has(entry.text(), Trait.QUEUED);
        agenda.put(
                new Change(
                        0,
                        content.isEmpty() ? Change.Kind.REMOVE : Change.Kind.REPLACE,
                        Change.Cause.CONTRADICTED,
                        key,
                        fact,
                        entry.target(),
                        place,
                        content,
                        Support.evidence(ground.heard()),
                        ground.days(),
                        voices,
                        audiences.confidential(voices),
                        automatic),
                last.at(),
                !queued && agenda.added(change -> change.cause() == Change.Cause.CONTRADICTED) < PER_NIGHT);
    }
}
