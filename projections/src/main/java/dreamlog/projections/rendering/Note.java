package dreamlog.projections.rendering;

import com.fasterxml.jackson.databind.node.TextNode;
import dreamlog.events.Change;
import dreamlog.events.MemoryEvent.Progress;
import dreamlog.projections.ledger.Buckets;
import dreamlog.projections.proposals.Notes;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.settings.Setting;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What to tell a chat unasked: what changed, what was learned, at most two questions, and alerts. Each thing is said once, but a question once more after a week.
 *
 * @param topics all that it tells, to be recorded as told
 */
public record Note(String text, List<String> topics, List<Integer> asked) {
    private static final int QUESTIONS = 2;
    private static final int OUTCOMES = 6;

    /** An outcome that nobody could be told for this long is no news. */
    private static final Duration NEWS = Duration.ofDays(14);

    /** The night's note. What the last one told is told again if that never arrived. */
    public static Note nightly(ProposalLines lines, boolean lastWasLost) {
        Notes notes = lines.ledger().notes();
        Predicate<String> untold = topic ->
                notes.sentAt(topic).isEmpty() || (lastWasLost && notes.latest().contains(topic));
        Map<String, String> told = outcomes(lines, untold);
        List<ProposalLines.Line> questions = waiting(lines).stream()
                .filter(line ->
                        !line.proposal().inConversation() && (untold.test(line.topic()) || dueAgain(lines, line)))
                .limit(QUESTIONS)
                .toList();
        Map<String, String> alerts = alerts(lines);
        alerts.keySet().removeIf(topic -> !untold.test(topic) && !aWeekOld(lines, topic));
        List<Proposal> shown = Stream.concat(
                        questions.stream().map(ProposalLines.Line::proposal),
                        lines.ledger().proposals().changes().stream()
                                .filter(proposal -> told.keySet().stream()
                                        .anyMatch(topic -> topic.startsWith(proposal.name() + " "))))
                .toList();
        Learned.of(lines, notes.learnedUpTo(untold.negate()), shown)
                .filter(learned -> learned.matters() || !shown.isEmpty())
                .ifPresent(learned -> told.put(Notes.learned(learned.upTo()), learned.line()));
        told.putAll(Retired.of(lines, untold));
        for (ProposalLines.Line line : questions) {
            told.put(line.topic(), line.text());
            if (!untold.test(line.topic())) {
                told.put(again(line), "");
            }
        }
        alerts.forEach((topic, text) -> told.put(topic, "⚠️ " + text));
        return of(
                lines,
                told,
                questions.stream().map(line -> line.proposal().number()).toList());
    }

    /** By the calendar, since one night's job starts a little sooner than another's. */
    private static boolean aWeekOld(ProposalLines lines, String topic) {
        return lines.ledger()
                .notes()
                .sentAt(topic)
                .filter(at -> !LocalDate.ofInstant(at, lines.settings().zone())
                        .plusWeeks(1)
                        .isAfter(lines.today()))
                .isPresent();
    }

    /** A question that is still open still matters: each night withdraws those whose ground is gone. */
    private static boolean dueAgain(ProposalLines lines, ProposalLines.Line line) {
        return !line.proposal().requestOnly()
                && aWeekOld(lines, line.topic())
                && lines.ledger().notes().sentAt(again(line)).isEmpty();
    }

    private static String again(ProposalLines.Line line) {
        return line.proposal().name() + " again";
    }

    /** Only what has become of people's answers. */
    public static Note ofAnswers(ProposalLines lines) {
        Instant lastNight =
                lines.ledger().nights().last().map(night -> night.opened().at()).orElse(Instant.MIN);
        Set<String> answered = lines.ledger().proposals().changes().stream()
                .filter(proposal -> !proposal.unasked() && proposal.saidAt().isAfter(lastNight))
                .map(Proposal::name)
                .collect(Collectors.toSet());
        return of(
                lines,
                outcomes(
                        lines,
                        topic -> lines.ledger().notes().sentAt(topic).isEmpty()
                                && answered.contains(topic.split(" ", 2)[0])),
                List.of());
    }

    /** The open questions that this chat may see: wrong entries first, then additions, then housekeeping. */
    public static List<ProposalLines.Line> waiting(ProposalLines lines) {
        List<ProposalLines.Line> open = lines.ledger().proposals().all().stream()
                .filter(proposal -> asks(lines, proposal))
                .flatMap(proposal -> lines.of(proposal).stream())
                .filter(ProposalLines.Line::asks)
                .toList();
        List<Change> forgets = open.stream()
                .map(ProposalLines.Line::proposal)
                .filter(proposal -> proposal.requestOnly() && !proposal.inConversation())
                .map(Proposal::terms)
                .filter(change -> change.kind() == Change.Kind.FORGET)
                .toList();
        return open.stream()
                .filter(line -> forgets.stream().noneMatch(forget -> settles(forget, line.proposal())))
                .sorted(Comparator.comparingInt(line -> rank(line.proposal())))
                .toList();
    }

    /** A wish to forget also reads as a denial. Its own question takes the entry with it. */
    private static boolean settles(Change forget, Proposal other) {
        Change change = other.change();
        return change != null
                && change.cause() == Change.Cause.CONTRADICTED
                && change.place() != null
                && forget.place() != null
                && change.place().claim().overlaps(forget.place().claim());
    }

    /** Whether somebody here could answer it. Nobody is asked to publish a private fact, though an earlier release may have proposed that. */
    public static boolean asks(ProposalLines lines, Proposal proposal) {
        Change change = proposal.change();
        boolean auto = lines.settings().text(Setting.APPLY_MODE).equals("auto");
        return proposal.said() == Proposal.Status.OPEN
                && (change == null
                        || !((auto && change.automatic())
                                || (change.cause() == Change.Cause.PROMOTED && change.confidential())))
                && lines.rights().mayBeAsked(proposal);
    }

    private static int rank(Proposal proposal) {
        return proposal.change() == null
                ? 4
                : switch (proposal.change().cause()) {
                    case CORRECTED, FORGOTTEN, CONTRADICTED, SHARED -> 0;
                    case ROOM, REMEMBERED, DEPARTED, PLANNED -> 1;
                    case PROMOTED -> 2;
                    default -> 3;
                };
    }

    /** By topic. A file that is full or switched off is named once, however many facts wait for it; a topic without text is told by another. */
    private static Map<String, String> outcomes(ProposalLines lines, Predicate<String> untold) {
        Map<String, String> told = new LinkedHashMap<>();
        Set<String> blocked = new HashSet<>();
        int shown = 0;
        for (Proposal proposal : lines.ledger().proposals().changes()) {
            Change change = proposal.terms();
            boolean held = proposal.progress() == Progress.NO_ROOM || proposal.progress() == Progress.SWITCHED_OFF;
            ProposalLines.Line line = proposal.progress() == Progress.NONE
                            || proposal.progress() == Progress.UNDER_WAY
                            || proposal.said() == Proposal.Status.STALE
                            || (change.cause() == Change.Cause.FORGOTTEN
                                    && change.kind().writesMemory())
                            || (change.kind() == Change.Kind.FIX && change.place() != null)
                            || change.kind() == Change.Kind.REMEMBER
                    ? null
                    : lines.of(proposal).orElse(null);
            if (line == null) {
                continue;
            }
            boolean repeats = held && !blocked.add(change.target() + proposal.progress());
            if (untold.test(line.topic())
                    && proposal.saidAt().plus(NEWS).isAfter(lines.now())
                    && (repeats || shown++ < OUTCOMES)) {
                told.put(line.topic(), repeats ? "" : line.text());
            }
        }
        return told;
    }

    private static Map<String, String> alerts(ProposalLines lines) {
        Map<String, String> alerts = new LinkedHashMap<>();
        lines.ledger()
                .nights()
                .last()
                .ifPresent(night -> night.decisions().alerts().stream()
                        .filter(alert -> !alert.kind().equals(Buckets.BRIDGE))
                        .forEach(alert -> {
                            String key = "alert." + alert.kind();
                            String file = alert.details()
                                    .getOrDefault("file", TextNode.valueOf(""))
                                    .asText();
                            // A loss or a new secret is an event, where the others are states.
                            String topic = Buckets.LOSS_ALERTS.contains(alert.kind())
                                            || alert.kind().equals(Buckets.SECRET_IN_MEMORY)
                                    ? key + " " + night.number() + " " + file
                                    : key;
                            String ofCause = key + "."
                                    + alert.details()
                                            .getOrDefault("cause", TextNode.valueOf(""))
                                            .asText();
                            String said = lines.words().has(ofCause) ? ofCause : key;
                            alerts.put(
                                    topic,
                                    lines.words().has(said) ? lines.words().say(said, file) : alert.message());
                        }));
        lines.ledger()
                .memory()
                .bridgeTrouble()
                .ifPresent(trouble ->
                        alerts.put("alert." + Buckets.BRIDGE, lines.words().say("alert." + Buckets.BRIDGE)));
        return alerts;
    }

    private static Note of(ProposalLines lines, Map<String, String> told, List<Integer> asked) {
        List<String> text = new ArrayList<>(
                told.values().stream().filter(line -> !line.isEmpty()).toList());
        List<String> hints = new ArrayList<>();
        asked.stream().findFirst().ifPresent(number -> hints.add(lines.words().say("hint.answer", number)));
        List<String> applied = told.keySet().stream()
                .filter(topic -> topic.endsWith(" applied"))
                .toList();
        if (!applied.isEmpty()) {
            hints.add(lines.words()
                    .say(
                            applied.size() == 1 && asked.isEmpty() ? "hint.undo" : "hint.undo_any",
                            applied.get(0).replaceAll("\\D", "")));
        }
        if (!hints.isEmpty()) {
            text.add(String.join(" ", hints));
        }
        return new Note(String.join("\n", text), List.copyOf(told.keySet()), asked);
    }
}
