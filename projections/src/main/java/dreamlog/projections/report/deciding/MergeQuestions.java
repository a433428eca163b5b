package dreamlog.projections.report.deciding;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.TextNode;
import dreamlog.events.Decisions.Item;
import dreamlog.events.Decisions.MergeQuestion;
import dreamlog.events.Decisions.Shown;
import dreamlog.events.Decisions.Side;
import dreamlog.events.Finding.Alike;
import dreamlog.events.Finding.Trait;
import dreamlog.events.Section;
import dreamlog.events.Span;
import dreamlog.events.TextId;
import dreamlog.events.Voice;
import dreamlog.projections.beliefs.Assessment;
import dreamlog.projections.beliefs.Cooldowns;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.ledger.Buckets;
import dreamlog.projections.ledger.NightInput;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.settings.Setting;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which duplicates to ask about tonight, and which approved merges the store still owes. We never merge. */
final class MergeQuestions {
    private static final Duration BUDGET_REMINDER = Duration.ofDays(14);

    private final Draft draft;
    private final NightInput input;
    private final List<MergeQuestion> questions = new ArrayList<>();
    private final List<MergeQuestion> approved = new ArrayList<>();

    MergeQuestions(Draft draft, List<Assessment> facts, Map<Section, List<Item>> sections) {
        this.draft = draft;
        input = draft.input;
        String skipped = draft.settings.on(Setting.DUPLICATES_ENABLED)
                ? input.opened().sources().mergesSkipped()
                : "disabled";
        if (skipped == null) {
            handOverApproved();
        }
        if (skipped == null && draft.findings.overall().duplicatesOverBudget()) {
            skipped = "budget";
            if (draft.showUnlessResting("duplicates_budget", "", BUDGET_REMINDER)) {
                draft.alert(
                        "duplicates_budget",
                        "The search for duplicates needs more than duplicates.max_pair_checks and was dropped.",
                        List.of(),
                        "facts",
                        facts.size());
            }
        }
        if (skipped == null) {
            ask(takingPart(facts, sections));
        } else {
            draft.stats.put("duplicate_pairs_skipped", TextNode.valueOf(skipped));
        }
        draft.count(Buckets.APPROVED_MERGES, approved.size());
    }

    /** Once only: the store refuses a cron agent this merge, so all that it can do is to tell the person. */
    private void handOverApproved() {
        for (Proposal proposal : input.proposals().merges()) {
            if (stateOf(proposal).status() == Proposal.Status.APPROVED
                    && !draft.everShown(Buckets.APPROVED_MERGES, proposal.name())) {
                draft.shown.add(new Shown(Buckets.APPROVED_MERGES, proposal.name()));
                approved.add(withPresentTexts(proposal));
            }
        }
    }

    private Map<TextId, Fact> takingPart(List<Assessment> facts, Map<Section, List<Item>> sections) {
        Set<String> busy = new HashSet<>();
        for (Section section : List.of(Section.PROMOTIONS, Section.CONFLICTS, Section.FACT_DECAYS)) {
            sections.getOrDefault(section, List.of())
                    .forEach(item -> busy.add(item.fact().ref()));
        }
        Map<TextId, Fact> byText = new HashMap<>();
        for (Assessment one : facts) {
            Fact fact = one.fact();
            if (one.sound()
                    && fact.store().isEmpty()
                    && fact.counters().versionId() != null
                    && !busy.contains(fact.ref())) {
                byText.put(fact.text(), fact);
            }
        }
        return byText;
    }

    private void ask(Map<TextId, Fact> facts) {
        Map<String, List<Proposal>> earlier = new HashMap<>();
        for (Proposal proposal : input.proposals().merges()) {
            earlier.computeIfAbsent(proposal.pairKey(), key -> new ArrayList<>())
                    .add(proposal);
        }
        Set<Long> used = new HashSet<>();
        int found = 0;
        int suppressed = 0;
        // A private question may be out of the sight of the job's chat for ever, and must not hold up the others.
        List<Alike> pairs = new ArrayList<>(draft.findings.alike());
        if (input.people().shared() && !earlier.isEmpty()) {
            pairs.sort(Comparator.comparing(pair -> waitsInPrivate(facts.get(pair.a()), facts.get(pair.b()), earlier)));
        }
        for (Alike pair : pairs) {
            Fact a = facts.get(pair.a());
            Fact b = facts.get(pair.b());
            if (a == null || b == null) {
                continue;
            }
            found++;
            List<Proposal> history =
                    earlier.getOrDefault(Proposal.pairKey(a.fingerprint(), b.fingerprint()), List.of());
            if (history.stream().anyMatch(this::silences)) {
                suppressed++;
            } else if (questions.size() < draft.settings.whole(Setting.QUESTIONS_PER_NIGHT)
                    && !used.contains(a.id())
                    && !used.contains(b.id())) {
                used.addAll(List.of(a.id(), b.id()));
                questions.add(history.stream()
                        .filter(proposal -> stateOf(proposal).pending())
                        .map(this::withPresentTexts)
                        .findFirst()
                        .orElseGet(() -> question(pair, a, b)));
            }
        }
        draft.count("duplicate_pairs_found", found);
        draft.count("duplicate_pairs_published", questions.size());
        draft.count("duplicate_pairs_suppressed", suppressed);
        draft.count("duplicate_pairs_deferred", found - suppressed - questions.size());
    }

    private boolean waitsInPrivate(@Nullable Fact a, @Nullable Fact b, Map<String, List<Proposal>> earlier) {
        return a != null
                && b != null
                && earlier.containsKey(Proposal.pairKey(a.fingerprint(), b.fingerprint()))
                && Stream.of(a, b)
                        .anyMatch(
                                fact -> input.tellings().voicesOf(fact).stream().noneMatch(Voice::group));
    }

    /** After a lost key the same words have been sealed again, and only the new copies can be shown. */
    private MergeQuestion withPresentTexts(Proposal pending) {
        MergeQuestion asked = pending.question();
        Side keep = side(requireNonNull(input.known().get(asked.keep().fact().id())));
        Side copy = side(requireNonNull(input.known().get(asked.copy().fact().id())));
        return keep.fact().equals(asked.keep().fact())
                        && copy.fact().equals(asked.copy().fact())
                ? asked
                : new MergeQuestion(
                        asked.number(),
                        asked.store(),
                        keep,
                        copy,
                        asked.covered(),
                        List.of(),
                        List.of(),
                        asked.first());
    }

    private boolean silences(Proposal proposal) {
        Instant asked = proposal.askedAt();
        return switch (stateOf(proposal).status()) {
            case DECLINED, APPROVED -> true;
            case OPEN ->
                asked != null && Cooldowns.goesOn(input.held(), asked, draft.settings.days(Setting.QUESTION_COOLDOWN));
            default -> false;
        };
    }

    private Proposal.State stateOf(Proposal proposal) {
        return proposal.state(id -> Optional.ofNullable(input.known().get(id)), input.now());
    }

    private MergeQuestion question(Alike pair, Fact a, Fact b) {
        Comparator<Fact> betterFirst = Comparator.comparingInt(MergeQuestions::originRank)
                .thenComparingInt(fact -> -fact.past().size())
                .thenComparingInt(fact -> -fact.counters().retrievals())
                .thenComparingLong(Fact::id);
        boolean keepA = pair.richer() == 0 ? betterFirst.compare(a, b) < 0 : pair.richer() < 0;
        Fact keep = keepA ? a : b;
        Fact copy = keepA ? b : a;
        int highest = questions.stream()
                .mapToInt(MergeQuestion::number)
                .reduce(input.proposals().highestProposal(), Math::max);
        List<Span> keywords = Stream.of(keep, copy)
                .flatMap(fact -> draft.findings.mark(fact.text(), Trait.KEYWORDS).stream())
                .flatMap(mark -> mark.spans().stream())
                .toList();
        boolean first = input.known().values().stream().noneMatch(fact -> fact.merge() != null);
        return new MergeQuestion(
                highest + 1,
                Objects.requireNonNullElse(input.opened().sources().storePath(), ""),
                side(keep),
                side(copy),
                pair.containment(),
                keepA ? pair.onlyInB() : pair.onlyInA(),
                keywords,
                first);
    }

    private static int originRank(Fact fact) {
        String origin = fact.origin();
        if (origin == null) {
            return 1;
        }
        return origin.equals("inferred") ? 2 : 0;
    }

    private static Side side(Fact fact) {
        return new Side(fact.reference(), requireNonNull(fact.counters().versionId()), fact.origin());
    }

    List<MergeQuestion> questions() {
        return questions;
    }

    List<MergeQuestion> approved() {
        return approved;
    }
}
