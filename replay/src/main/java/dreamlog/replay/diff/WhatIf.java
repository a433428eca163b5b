package dreamlog.replay.diff;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.BadUsage;
import dreamlog.events.Decisions;
import dreamlog.events.Decisions.MergeQuestion;
import dreamlog.events.Event;
import dreamlog.events.FileEvent.SettingsChanged;
import dreamlog.events.Finding;
import dreamlog.events.Finding.Mention;
import dreamlog.events.NightEvent.NightClosed;
import dreamlog.events.NightEvent.Verdict;
import dreamlog.events.Recorded;
import dreamlog.events.SessionEvent.ReportAcknowledged;
import dreamlog.events.Step;
import dreamlog.projections.beliefs.Beliefs;
import dreamlog.projections.beliefs.Findings;
import dreamlog.projections.ledger.Carryover;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.ledger.Night;
import dreamlog.projections.ledger.NightInput;
import dreamlog.projections.reading.rules.RuleReader;
import dreamlog.projections.report.deciding.Decider;
import dreamlog.projections.settings.ChatTrust;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import dreamlog.replay.past.Moment;
import dreamlog.replay.past.Past;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reruns nights under other settings. From the first of them on, cooldowns follow the alternative history, in which
 * the agent answers every report unless it failed to on that real night. It never asks the judge.
 */
public final class WhatIf implements Past.Visitor {
    private final Past past;
    private final Map<String, JsonNode> changes;
    private final int threads;
    private final List<Comparison> nights = new ArrayList<>();
    private final Map<Integer, ReportAcknowledged> answers = new HashMap<>();
    private Instant copiedFrom = Instant.MAX;
    private @Nullable Carryover carryover;
    private @Nullable NightInput input;

    private WhatIf(Past past, Map<String, JsonNode> changes, int threads) {
        this.past = past;
        this.changes = changes;
        this.threads = threads;
    }

    public static List<Comparison> of(Past past, Past.Selection selection, Map<String, JsonNode> changes, int threads) {
        bearingOn(Step.COPYING, changes).forEach(WhatIf::refuse);
        WhatIf whatIf = new WhatIf(past, changes, threads);
        past.walk(new Past.Selection(selection.nights(), null), new Settings(changes).window(), whatIf);
        return whatIf.nights;
    }

    private static Stream<String> bearingOn(Step step, Map<String, JsonNode> changes) {
        return Arrays.stream(Setting.values())
                .filter(setting -> setting.bearsOn() == step)
                .map(Setting::key)
                .filter(changes::containsKey);
    }

    private static void refuse(String keys) {
        throw new BadUsage("A what-if cannot change " + keys
                + " that way: it would need text that was never copied into the log.");
    }

    @Override
    public void event(Recorded recorded) {
        Event event = recorded.event();
        if (event instanceof SettingsChanged changed) {
            copiedFrom =
                    Collections.min(List.of(copiedFrom, changed.at().minus(new Settings(changed.values()).reach())));
        }
        if (carryover != null && !(event instanceof NightClosed)) {
            carryover.apply(
                    event instanceof ReportAcknowledged real ? answers.getOrDefault(real.night(), real) : event);
        }
    }

    @Override
    public void opening(Night night, Ledger ledger) {
        Settings recorded = ledger.settings();
        Settings other = recorded.with(changes);
        Instant from = night.opened().at().minus(other.window());
        if (other.window().compareTo(recorded.reach()) > 0 && from.isBefore(copiedFrom)) {
            refuse(changed("windows."));
        }
        ChatTrust before = new ChatTrust(recorded);
        ChatTrust after = new ChatTrust(other);
        boolean widened = ledger.messages().all().stream()
                .anyMatch(message -> message.received().speech() == null
                        && !message.at().isBefore(from)
                        && after.trusts(message.chat())
                        && !before.trusts(message.chat()));
        if (widened || !other.list(Setting.UNTRUSTED_SOURCES).containsAll(recorded.list(Setting.UNTRUSTED_SOURCES))) {
            refuse(changed("trust", "untrusted", "excluded"));
        }
        carryover = carryover == null ? ledger.carryover().copy() : carryover;
        input = NightInput.of(ledger, night.opened(), other, carryover);
    }

    private String changed(String... prefixes) {
        return changes.keySet().stream()
                .filter(key -> Arrays.stream(prefixes).anyMatch(key::startsWith))
                .collect(Collectors.joining(" or "));
    }

    @Override
    public void closed(Moment moment) {
        NightInput other = requireNonNull(input);
        Night night = moment.night();
        Findings findings = new Findings(findingsUnder(other, moment));
        Decisions decisions = Decider.decide(other, findings, night.judged());
        List<Verdict> applied = Decider.applied(other, night.judged());
        nights.add(Comparison.of(
                night,
                Comparison.Side.of(
                        night.decisions(), moment.beliefs().inWindow().all()),
                Comparison.Side.of(
                        decisions,
                        Beliefs.of(other, findings, applied).inWindow().all()),
                applied,
                !other.settings().text(Setting.JUDGE_MODE).equals("off")));
        ReportAcknowledged answer = new ReportAcknowledged(
                night.number(),
                decisions.questions().stream().map(MergeQuestion::number).toList());
        requireNonNull(carryover).apply(new NightClosed(night.number(), decisions));
        if (!night.decisions().wakes()) {
            carryover.apply(answer);
        } else if (!decisions.questions().equals(night.decisions().questions())) {
            answers.put(night.number(), answer);
        }
    }

    /**
     * Erasing a text since has taken some findings away and, by changing the context of others, added some. Neither is the
     * settings' doing, so only what differs between two readings of the remaining texts is applied to the record.
     */
    private Set<Finding> findingsUnder(NightInput other, Moment moment) {
        if (bearingOn(Step.READING, changes).findAny().isEmpty()) {
            return moment.found();
        }
        Set<Finding> found = new LinkedHashSet<>(RuleReader.read(other, past.texts(), threads));
        Set<Finding> findable = RuleReader.read(moment.input(), past.texts(), threads);
        found.removeIf(finding -> findable.contains(finding) && !moment.found().contains(finding));
        Set<List<Object>> pairs = found.stream().flatMap(WhatIf::pairOf).collect(Collectors.toSet());
        moment.found().stream()
                .filter(finding ->
                        !findable.contains(finding) && pairOf(finding).noneMatch(pairs::contains))
                .forEach(found::add);
        return found;
    }

    private static Stream<List<Object>> pairOf(Finding finding) {
        return finding instanceof Mention mention
                ? Stream.of(List.of(mention.subject(), mention.message()))
                : Stream.empty();
    }
}
