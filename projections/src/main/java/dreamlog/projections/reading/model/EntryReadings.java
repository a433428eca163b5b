package dreamlog.projections.reading.model;

import static java.util.Objects.requireNonNull;

import dreamlog.events.FileEvent.Entry;
import dreamlog.events.Span;
import dreamlog.projections.beliefs.Beliefs;
import dreamlog.projections.beliefs.Support;
import dreamlog.projections.language.Range;
import dreamlog.projections.ledger.Evidence;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.likeness.Revision;
import dreamlog.projections.likeness.Subjecthood;
import dreamlog.projections.text.Claims;
import dreamlog.projections.traits.FactTraits;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What an answer's readings of an entry come to. An entry is read and changed as a whole, however many messages bear on it. */
record EntryReadings(SubjectIndex subjects, ModelRequest request, SenderNames senders) {
    /**
     * What is to become of an entry.
     *
     * @param text its whole new text; empty if all of {@code going} goes
     * @param going the item, or the one claim that is simply taken out of it
     * @param clause the first clause that changes. Only words that bear on this one can answer the denial
     * @param sure whether nothing about the text calls for a question
     */
    record Outcome(String text, Span going, Span clause, boolean sure) {}

    /** The words, with the folder that their session works in, which is what "here" means. */
    String said(AnswerChecks.Quoted evidence) {
        return evidence.line().text()
                + Stream.of(
                                evidence.line().speech().question(),
                                evidence.line().speech().quote(),
                                evidence.line().speech().sitting() == null
                                        ? null
                                        : evidence.line().speech().sitting().folder())
                        .filter(Objects::nonNull)
                        .flatMap(text -> subjects.texts().find(text).stream())
                        .map(text -> "\n" + text)
                        .collect(Collectors.joining());
    }

    /** Which of several near-identical entries the words mean. */
    Subjecthood.Meant meant(Subject entry, AnswerChecks.Quoted evidence) {
        return entry.claim() == null
                ? Subjecthood.Meant.THIS
                : Subjecthood.among(
                        subjects.analyzer(),
                        entry.alone(),
                        request.subjects().stream()
                                .filter(other -> other.claim() != null)
                                .map(Subject::alone)
                                .toList(),
                        said(evidence));
    }

    /** The clause that a confirmation bears on. It says nothing for the rest of a dense entry. */
    Span confirmed(Subject entry, AnswerChecks.Quoted evidence) {
        return within(
                entry,
                new Revision(subjects.analyzer(), entry.text(), entry.text(), AnswerChecks.sentenceOf(evidence))
                        .spokenOf());
    }

    private static Span within(Subject entry, Range range) {
        int start = requireNonNull(entry.claim()).span().start();
        return new Span(entry.id(), start + range.start(), start + range.end());
    }

    /** @param texts the new texts that came with the denials, in order */
    Outcome of(Subject entry, List<String> texts, List<AnswerChecks.Quoted> denials) {
        String old = entry.text();
        String said = denials.stream().map(this::said).collect(Collectors.joining("\n"));
        String text = (texts.isEmpty() ? List.of("") : texts)
                .stream()
                        .map(one -> new Revision(subjects.analyzer(), old, one, said)
                                .mended()
                                .text())
                        .reduce((earlier, later) -> Revision.merged(old, earlier, later))
                        .orElseThrow();
        Revision revision = new Revision(subjects.analyzer(), old, text, said);
        FactTraits news = new FactTraits(revision.news());
        // What is about a project or a machine may hold there alone, so the words must be seen to mean that one.
        Range changed = revision.firstChange();
        Claims.Claim claim = Claims.around(old, changed.start(), changed.end());
        boolean scoped = !entry.inUserProfile()
                && senders.namedIn(claim.of(old) + "\n"
                                + (entry.under().isEmpty()
                                        ? Claims.of(old).get(0).of(old)
                                        : entry.under()))
                        .isEmpty();
        boolean sure = revision.losesNothingElse()
                && revision.addsNothingElse()
                && !revision.leavesAFragment()
                && !news.sensitive()
                && !news.holdsLinkOrCommand()
                && (!scoped || revision.namesItsSubject(entry.under()))
                && denials.stream().allMatch(one -> meant(entry, one) == Subjecthood.Meant.THIS);
        Span item = requireNonNull(entry.claim()).span();
        Span clause = within(entry, changed);
        Optional<Evidence> earlier = earlier(entry, denials);
        Optional<String> before = earlier.map(Evidence::now).flatMap(subjects.texts()::find);
        if (before.isPresent() && !text.isEmpty()) {
            return new Outcome(
                    Revision.merged(old, before.get(), text),
                    item,
                    clause,
                    sure && earlier.orElseThrow().firstHand());
        }
        return !text.isEmpty() && text.equals(Claims.edited(old, claim, null).strip())
                ? new Outcome("", within(entry, new Range(claim.start(), claim.end())), clause, sure)
                : new Outcome(text, item, clause, sure);
    }

    /** The latest change that another request read into it, from words of the same audience, unless a person has set that aside. */
    private Optional<Evidence> earlier(Subject entry, List<AnswerChecks.Quoted> denials) {
        Ledger ledger = subjects.ledger();
        Entry whole = ledger.memory().files().stream()
                .flatMap(file -> file.entries().stream())
                .filter(one -> entry.id().equals(one.text()))
                .findFirst()
                .orElse(null);
        if (whole == null || ledger.testimony().about(entry.id()).stream().noneMatch(one -> one.now() != null)) {
            return Optional.empty();
        }
        AnswerChecks.Quoted last = denials.get(denials.size() - 1);
        Instant now = Stream.concat(
                        Stream.of(last.line().message().at()),
                        ledger.testimony().about(entry.id()).stream()
                                .map(one -> ledger.testimony().sayingOf(one).at()))
                .max(Comparator.naturalOrder())
                .orElseThrow();
        return Beliefs.of(ledger, subjects.settings(), now).of(whole).byClaim().stream()
                .flatMap(claim -> claim.standingDenials(Instant.MIN).stream())
                .filter(one -> requireNonNull(entry.claim())
                                .span()
                                .equals(one.mention().oldValue())
                        && one.evidence().now() != null
                        && ledger.accounts().people().oneAudience(one.voice(), last.voice())
                        && (!one.voice().group()
                                || !one.message()
                                        .at()
                                        .isAfter(last.line().message().at())))
                .map(Support.Heard::evidence)
                .max(Comparator.comparing(one -> requireNonNull(one.now())));
    }
}
