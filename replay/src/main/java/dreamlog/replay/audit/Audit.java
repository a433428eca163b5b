package dreamlog.replay.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Decisions;
import dreamlog.events.EventJson;
import dreamlog.events.Finding;
import dreamlog.events.LogEvent.LogRepaired;
import dreamlog.events.LogEvent.Purged;
import dreamlog.events.NightEvent.NightOpened;
import dreamlog.events.Recorded;
import dreamlog.events.Relay;
import dreamlog.events.TextId;
import dreamlog.events.Texts;
import dreamlog.events.log.LogDamaged;
import dreamlog.events.log.Position;
import dreamlog.pipeline.home.Home;
import dreamlog.pipeline.home.Reporter;
import dreamlog.projections.beliefs.Findings;
import dreamlog.projections.ledger.Night;
import dreamlog.projections.ledger.NightInput;
import dreamlog.projections.reading.rules.RuleReader;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.report.deciding.Decider;
import dreamlog.projections.report.deciding.Move;
import dreamlog.projections.settings.Settings;
import dreamlog.replay.past.LossWatch;
import dreamlog.replay.past.Moment;
import dreamlog.replay.past.Past;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Verifies the chain and the keys, then redoes Reading and Deciding for each night and compares them with the record. */
public final class Audit implements Past.Visitor {
    private final Past past;

    private Set<TextId> purged = Set.of();
    private final List<TextId> purgedSinceOpening = new ArrayList<>();
    private final List<Checked> checked = new ArrayList<>();

    private final BiFunction<NightInput, Texts, Set<Finding>> reading = RuleReader.ofManyNights();
    private final Relay<Supplier<Checked>, Checked> checks;
    private int total;

    /** From a lost record to its repair, nights saw what the log no longer holds. This is the time of that repair. */
    private Instant unmended = Instant.MIN;

    public enum Status {
        VERIFIED("verified"),
        VERIFIED_WITHHELD("verified from its findings, with items withheld by a purge"),
        OLDER_RULES("decided under other rules"),
        RECORD_LOST("not checked: a record before it was lost"),
        MISMATCH("mismatch");

        private final String description;

        Status(String description) {
            this.description = description;
        }

        public String description() {
            return description;
        }
    }

    /** One night's result, with the first thing that differs or, under other rules, all that would move. */
    public record Checked(int night, LocalDate date, Status status, List<String> differences) {}

    /** The whole result. With damage to the log there is no night in it. */
    public record Outcome(@Nullable String damage, long records, List<Checked> nights) {
        public List<Checked> mismatches() {
            return nights.stream()
                    .filter(night -> night.status() == Status.MISMATCH)
                    .toList();
        }

        public boolean ok() {
            return damage == null && mismatches().isEmpty();
        }

        public ObjectNode json() {
            ObjectNode json = Json.object()
                    .put("ok", ok())
                    .put("nights", nights.size())
                    .put("mismatches", mismatches().size() + (damage == null ? 0 : 1));
            return json.put("records", records)
                    .put("damage", damage)
                    .set(
                            "results",
                            Json.array(
                                    nights,
                                    night -> Json.object()
                                            .put("night", night.night())
                                            .put("date", night.date().toString())
                                            .put("status", night.status().name().toLowerCase(Locale.ROOT))
                                            .set("differences", Json.strings(night.differences()))));
        }
    }

    private Audit(Past past, int threads, Reporter reporter) {
        this.past = past;
        checks = new Relay<>(
                Supplier::get,
                night -> {
                    checked.add(night);
                    reporter.progress("Auditing", checked.size(), total);
                },
                2 * threads);
    }

    public static Outcome of(Home home, @Nullable String range, int threads, Reporter reporter) {
        try (Past past = new Past(home)) {
            Audit audit = new Audit(past, threads, reporter);
            // Never from a checkpoint: an audit trusts nothing but the log.
            Past.Selection selection = new Past.Selection(past.range(range).nights(), null);
            audit.total = selection.nights().size();
            Position end;
            try {
                end = past.walk(selection, Duration.ZERO, audit);
            } catch (LogDamaged e) {
                // No check may still be reading the log when it is closed.
                audit.checks.abandon();
                throw e;
            }
            audit.checks.finish();
            past.log().checkKeys(end);
            return new Outcome(null, end.seq(), audit.checked);
        } catch (LogDamaged e) {
            return new Outcome(e.fault(), 0, List.of());
        }
    }

    @Override
    public void event(Recorded recorded) {
        if (recorded.event() instanceof Purged purge) {
            purgedSinceOpening.addAll(purge.texts());
        } else if (recorded.event() instanceof LogRepaired repaired) {
            // An earlier repair's own record may lie between a loss and the repair that marked it.
            unmended = repaired.inPlaceOf() != null
                    ? Collections.max(List.of(unmended, repaired.at()))
                    : repaired.at().isBefore(unmended) ? unmended : Instant.MIN;
        } else if (recorded.event() instanceof NightOpened && !purgedSinceOpening.isEmpty()) {
            // A new set, since earlier nights are still being checked against the old one.
            purged = Stream.concat(purged.stream(), purgedSinceOpening.stream()).collect(Collectors.toSet());
            purgedSinceOpening.clear();
        }
    }

    @Override
    public void closed(Moment moment) {
        Set<TextId> goneBefore = purged;
        Night night = moment.night();
        boolean whole = unmended.equals(Instant.MIN);
        checks.addAlone(() -> whole
                ? check(moment, new LossWatch(past.texts(), goneBefore))
                : new Checked(night.number(), night.date(), Status.RECORD_LOST, List.of()));
    }

    private Checked check(Moment moment, LossWatch texts) {
        Night night = moment.night();
        Set<Finding> reread = reading.apply(moment.input(), texts);
        Set<Finding> found = texts.lostAny() ? moment.found() : reread;
        Decisions decisions = Decider.decide(moment.input(), new Findings(found), night.judged());
        Optional<String> difference =
                firstDifference(moment.found(), found).or(() -> firstDifference(night.decisions(), decisions));
        if (night.opened().rules() != Decider.RULES) {
            List<String> moves = Move.between(night.decisions(), decisions).stream()
                    .map(move -> "today's rules would " + (move.after() ? "add fact " : "drop fact ")
                            + move.fact().ref() + " in " + move.section().key())
                    .toList();
            return new Checked(night.number(), night.date(), Status.OLDER_RULES, moves);
        }
        Status sound = texts.lostAny() ? Status.VERIFIED_WITHHELD : Status.VERIFIED;
        return new Checked(
                night.number(),
                night.date(),
                difference.isPresent() ? Status.MISMATCH : sound,
                difference.stream().toList());
    }

    private static Optional<String> firstDifference(Set<Finding> recorded, Set<Finding> found) {
        return Stream.concat(
                        recorded.stream()
                                .filter(finding -> !found.contains(finding))
                                .map(finding -> "recorded but not found again: " + tree(finding)),
                        found.stream()
                                .filter(finding -> !recorded.contains(finding))
                                .map(finding -> "found but not recorded: " + tree(finding)))
                .findFirst();
    }

    private static Optional<String> firstDifference(Decisions recorded, Decisions redone) {
        return Arrays.equals(EventJson.write(recorded), EventJson.write(redone))
                ? Optional.empty()
                : firstDifference("decisions", tree(recorded), tree(redone));
    }

    /** Through its stored form, so that both sides have the same kinds of number. */
    private static JsonNode tree(Object value) {
        return Settings.json(new String(EventJson.write(value), UTF_8)).orElseThrow();
    }

    private static Optional<String> firstDifference(String path, JsonNode recorded, JsonNode redone) {
        if (recorded.equals(redone)) {
            return Optional.empty();
        }
        Stream<Optional<String>> parts = recorded.isArray()
                ? IntStream.range(0, recorded.size())
                        .mapToObj(i -> firstDifference(path + "[" + i + "]", recorded.path(i), redone.path(i)))
                : recorded.propertyStream()
                        .map(member -> firstDifference(
                                path + "." + member.getKey(), member.getValue(), redone.path(member.getKey())));
        return parts.flatMap(Optional::stream).findFirst().or(() -> Optional.of(path + " differs from the record"));
    }
}
