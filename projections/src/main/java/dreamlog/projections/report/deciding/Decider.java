package dreamlog.projections.report.deciding;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Decisions;
import dreamlog.events.Decisions.FactRef;
import dreamlog.events.Decisions.HeldBack;
import dreamlog.events.Decisions.Item;
import dreamlog.events.Decisions.MergeQuestion;
import dreamlog.events.Decisions.Usage;
import dreamlog.events.Finding.Recurring;
import dreamlog.events.NightEvent.NightJudged;
import dreamlog.events.NightEvent.Sources;
import dreamlog.events.NightEvent.Verdict;
import dreamlog.events.Plan;
import dreamlog.events.Section;
import dreamlog.events.Span;
import dreamlog.projections.beliefs.Assessment;
import dreamlog.projections.beliefs.Findings;
import dreamlog.projections.beliefs.Obstacle;
import dreamlog.projections.beliefs.Score;
import dreamlog.projections.beliefs.Tonight;
import dreamlog.projections.ledger.Buckets;
import dreamlog.projections.ledger.NightInput;
import dreamlog.projections.plan.Audiences;
import dreamlog.projections.plan.MemoryPlan;
import dreamlog.projections.settings.ChatTrust;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides a night. Shadow and veto are this same step over the same findings, without and with the vetoed pairs. */
public final class Decider {
    /** Covers Reading and Deciding, and rises with every change to what either gives. */
    public static final int RULES = 5;

    private static final int HELD_BACK_SHOWN = 3;

    private static final double STOCK_TRUST_FLOOR = 0.3;

    private Decider() {}

    /** Decides as the settings' judge mode says, with the judgement if there is one. */
    public static Decisions decide(NightInput input, Findings findings, @Nullable NightJudged judged) {
        String mode = input.settings().text(Setting.JUDGE_MODE);
        if (judged == null || mode.equals("off")) {
            Draft draft = new Draft(input, findings, List.of());
            input.settings()
                    .judgeProblem()
                    .ifPresent(problem -> draft.stats.put(
                            "judge",
                            JsonNodeFactory.instance
                                    .objectNode()
                                    .put("mode", "off")
                                    .put("problem", problem)));
            return decide(draft);
        }
        List<Verdict> vetoes = vetoes(input, judged);
        ObjectNode stats = JsonNodeFactory.instance.objectNode();
        stats.setAll(judged.stats());
        stats.put("mode", mode)
                .put("effective", judged.degraded() == null ? mode : "degraded")
                .put("vetoes", vetoes.size());
        stats.put(
                "decisions_changed",
                vetoes.isEmpty()
                        ? 0
                        : Move.between(without(input, findings, List.of()), without(input, findings, vetoes))
                                .size());
        if (judged.degraded() != null) {
            stats.put("degraded", judged.degraded());
        }
        Draft draft = new Draft(input, findings, applied(input, judged));
        draft.stats.put("judge", stats);
        if (judged.alertNights() > 0) {
            draft.alert(
                    "judge_degraded",
                    "The judge has been degraded on " + judged.alertNights() + " nights. Run `dreamlog doctor`.",
                    List.of(),
                    "nights",
                    judged.alertNights());
        }
        return decide(draft);
    }

    /** The decisions without these pairs, whatever the mode. */
    public static Decisions without(NightInput input, Findings findings, List<Verdict> vetoes) {
        return decide(new Draft(input, findings, vetoes));
    }

    /** The verdicts that veto their pair at the input's threshold. */
    public static List<Verdict> vetoes(NightInput input, @Nullable NightJudged judged) {
        double tau = input.settings().number(Setting.JUDGE_TAU);
        return judged == null
                ? List.of()
                : judged.verdicts().stream()
                        .filter(verdict -> verdict.vetoes(tau))
                        .toList();
    }

    /** The vetoes that the published decisions obey. */
    public static List<Verdict> applied(NightInput input, @Nullable NightJudged judged) {
        boolean inForce = judged != null
                && judged.degraded() == null
                && input.settings().text(Setting.JUDGE_MODE).equals("veto");
        return inForce ? vetoes(input, judged) : List.of();
    }

    static double trustFloor(Settings settings) {
        return settings.get(Setting.TRUST_FLOOR).asDouble(STOCK_TRUST_FLOOR);
    }

    private static Decisions decide(Draft draft) {
        NightInput input = draft.input;
        Sources sources = input.opened().sources();
        ChatTrust trust = new ChatTrust(draft.settings);
        Instant from = input.now().minus(draft.settings.days(Setting.CORROBORATION_DAYS));
        draft.count("facts", input.facts().size());
        draft.count(
                "messages_window",
                input.messages().values().stream()
                        .filter(one -> !one.at().isBefore(from) && trust.trusts(one.chat()))
                        .count());
        draft.stats.put("fact_history", BooleanNode.valueOf(input.mainFeatures().history()));
        Troubles.check(draft);

        // A store that we could not read may have changed or forgotten any of its facts.
        List<Assessment> facts = draft.lately.all().stream()
                .filter(one -> !sources.facts().failed() || !one.fact().store().isEmpty())
                .toList();
        Map<Section, List<Item>> sections = FactSections.decide(draft, facts);
        EntryQuestions entries = new EntryQuestions(draft, facts);
        MergeQuestions merges = new MergeQuestions(draft, facts, sections);
        List<Usage> usage = MemoryWatch.usage(draft);
        MemoryWatch.checkBridge(draft);

        MemoryWatch.guardAgainstLoss(draft);
        MemoryWatch.checkProbes(draft);
        MemoryWatch.checkSecrets(draft);
        MemoryWatch.checkPendingWrites(draft);

        String contradicted = Section.CONTRADICTED.key();
        draft.count(
                contradicted,
                requireNonNull(draft.stats.get(contradicted)).asInt()
                        + entries.contradicted().size());
        draft.count("themes", draft.findings.themes().size());
        draft.count("alerts", draft.alerts.size());
        List<Recurring> themes = draft.findings.themes().stream()
                .limit(draft.settings.whole(Setting.PUBLISH_CAP))
                .toList();
        // Nothing can be proposed for a fact that nobody has spoken of and memory lacks.
        List<Assessment> believed = facts.stream()
                .filter(one -> draft.beliefs.spokenOf(one.fact()) || one.inMemory())
                .map(one -> draft.beliefs.of(one.fact()))
                .toList();
        Tonight tonight = new Tonight(input, draft.beliefs, draft.lately);
        Audiences audiences = new Audiences(tonight, believed);
        List<MergeQuestion> pairs = Stream.concat(merges.questions().stream(), merges.approved().stream())
                .toList();
        Stream<FactRef> listed = Stream.concat(
                sections.values().stream().flatMap(List::stream).map(Item::fact),
                pairs.stream()
                        .flatMap(pair ->
                                Stream.of(pair.keep().fact(), pair.copy().fact())));
        int highest = pairs.stream()
                .mapToInt(MergeQuestion::number)
                .reduce(input.proposals().highestProposal(), Math::max);
        Stream<Span> denials = Stream.concat(
                        sections.getOrDefault(Section.CONTRADICTED, List.of()).stream()
                                .flatMap(item -> item.evidence().stream()),
                        entries.contradicted().stream().flatMap(item -> item.evidence().stream()))
                .flatMap(quote -> quote.pieces().stream());
        Stream<Span> quoted = Stream.concat(denials, themes.stream().map(Recurring::word));
        Plan plan = MemoryPlan.of(tonight, believed, audiences, highest, audiences.confidentialAmong(listed, quoted));
        return new Decisions(
                frame(draft),
                draft.stats,
                usage,
                draft.alerts,
                sections,
                entries.stale(),
                entries.contradicted(),
                merges.questions(),
                merges.approved(),
                themes,
                draft.shown,
                heldBack(facts),
                wakes(draft),
                plan);
    }

    private static Decisions.Frame frame(Draft draft) {
        Settings settings = draft.settings;
        String language = settings.text(Setting.DIARY_LANGUAGE);
        return new Decisions.Frame(
                settings.whole(Setting.THEMES_DAYS),
                settings.whole(Setting.CORROBORATION_DAYS),
                settings.whole(Setting.ENTRY_DECAY_DAYS),
                Score.weights(settings),
                settings.number(Setting.MIN_SCORE),
                settings.whole(Setting.MIN_MENTIONS),
                trustFloor(settings),
                settings.text(Setting.DIARY_HEADING),
                language.equals("auto") ? draft.findings.overall().language() : language);
    }

    private static List<HeldBack> heldBack(List<Assessment> facts) {
        return facts.stream()
                .filter(one -> one.eligible()
                        && !one.has(Obstacle.IN_MEMORY)
                        && !one.obstacles().isEmpty())
                .sorted(Comparator.comparingDouble(one -> -one.score().total()))
                .limit(HELD_BACK_SHOWN)
                .map(one -> new HeldBack(
                        one.fact().reference(),
                        one.score().total(),
                        one.obstacles().stream().map(Obstacle::code).toList()))
                .toList();
    }

    /**
     * A list of keys that an older release seeded cannot name the newer sections, so those always wake. A quarantine,
     * a lasting alert or a full file wakes only when it is news.
     */
    private static boolean wakes(Draft draft) {
        Set<String> keys = new HashSet<>(draft.settings.list(Setting.ACTIONABLE_KEYS));
        if (keys.containsAll(List.of("new_facts_reviewed", "promotions", "fact_decays", "md_decays"))) {
            keys.addAll(List.of("conflicts", "alerts", "duplicate_pairs_published"));
        }
        keys.addAll(List.of(Section.CONTRADICTED.key(), Buckets.APPROVED_MERGES));
        Set<String> newsOnly = keys.remove(Section.QUARANTINED.key())
                ? Set.of(Buckets.PRESSURE, Section.QUARANTINED.key())
                : Set.of(Buckets.PRESSURE);
        if (draft.alerts.stream().noneMatch(alert -> Buckets.isNews(alert, draft.shown))) {
            keys.remove("alerts");
        }
        return keys.stream()
                        .anyMatch(key -> draft.stats
                                        .getOrDefault(key, IntNode.valueOf(0))
                                        .asInt()
                                > 0)
                || draft.shown.stream().anyMatch(shown -> newsOnly.contains(shown.bucket()));
    }
}
