package dreamlog.ops.health;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.FileEvent.PendingWrite;
import dreamlog.ops.install.Installation;
import dreamlog.ops.install.Job;
import dreamlog.ops.install.Role;
import dreamlog.pipeline.app.Dreamlog;
import dreamlog.pipeline.app.Present;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.reader.ReaderAccount;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.ledger.Night;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.report.rendering.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Whether the nights are happening, and what they wait for.
 *
 * @param lastGood the last night that could read both the chats and the facts
 */
public record Status(
        Optional<Night> last, Optional<Night> lastGood, List<String> waiting, JsonNode reader, List<Check> checks) {
    public static Status of(Context context) {
        List<Night> nights = new ArrayList<>();
        List<String> waiting = new ArrayList<>();
        List<Check> judge = new ArrayList<>();
        ObjectNode reader = Json.object();
        List<Check> checks = new ArrayList<>(Check.guarded("log", () -> {
            List<Check> forgets = new ArrayList<>();
            // The log hears of an answer only at the next run, and we should not call that waiting.
            return new Dreamlog(context)
                    .inspect(
                            logged -> {
                                nights.addAll(recentNights(logged));
                                forgets.addAll(forgets(logged.ledger()));
                            },
                            (present, sources) -> {
                                waiting.addAll(waitingFor(context, present.ledger()));
                                reader.setAll(
                                        ReaderAccount.status(present.ledger(), context.settings(), context.now()));
                                judge.addAll(Check.guarded("memory", new LoopChecks(context, present.ledger())::all));
                                judge.addAll(new JudgeChecks(context, present.ledger()).all());
                                return forgets;
                            });
        }));
        Optional<Night> last = nights.stream().reduce((earlier, later) -> later);
        Optional<Night> lastGood = nights.stream().filter(Status::good).reduce((earlier, later) -> later);
        checks.add(0, nights(new Schedule(context), last, lastGood));
        checks.addAll(Check.guarded("jobs", () -> jobs(context)));
        Check.guarded("program", new FileChecks(new Installation(context.home()))::all).stream()
                .filter(check -> check.level() != Check.Level.OK)
                .findFirst()
                .map(check -> Role.NIGHT.expected(context.settings()) ? check : check.asWarning())
                .ifPresent(checks::add);
        checks.addAll(judge);
        if (reader.hasNonNull("shrunk") && !reader.hasNonNull("stopped")) {
            checks.add(Check.of(
                    Check.Level.WARNING, "reader", reader.path("shrunk").asText()));
        }
        return new Status(last, lastGood, waiting, reader, checks);
    }

    /** The whole log is read only if the last night was not a good one. */
    private static List<Night> recentNights(Present present) {
        Optional<Night> last = present.ledger().nights().last();
        return last.isEmpty() || good(last.get()) ? last.stream().toList() : present.nights();
    }

    private static boolean good(Night night) {
        return !night.opened().sources().sessions().failed()
                && !night.opened().sources().facts().failed();
    }

    private static Check nights(Schedule schedule, Optional<Night> last, Optional<Night> lastGood) {
        Function<Night, String> named = night -> "number " + night.number() + ", at "
                + schedule.local(night.opened().at());
        if (last.isEmpty()) {
            return Check.ok("nights", "None has run yet.");
        }
        if (good(last.get())) {
            return Check.ok("nights", "The last good night was " + named.apply(last.get()) + ".");
        }
        return Check.problem(
                "nights",
                "The last night could not read the chats or the facts. "
                        + lastGood.map(named)
                                .map(good -> "The last good night was " + good + ".")
                                .orElse("None has yet."),
                "`dreamlog doctor` names the cause.");
    }

    private static List<Check> jobs(Context context) {
        List<Job> jobs = Job.allIn(context.home());
        Schedule schedule = new Schedule(context);
        return List.of(
                schedule.of(Role.NIGHT, jobs),
                schedule.of(Role.EXTRACT, jobs).asWarning(),
                schedule.of(Role.SWEEP, jobs).asWarning());
    }

    private static List<Check> forgets(Ledger ledger) {
        return ledger.forgets().unfinished().isEmpty()
                ? List.of()
                : List.of(Check.problem(
                        "forget", "A forget is unfinished.", "`dreamlog gate sweep` names what it could not clean."));
    }

    private static List<String> waitingFor(Context context, Ledger ledger) {
        List<String> waiting = new ArrayList<>();
        ledger.reported().unacknowledged().stream()
                .filter(report -> !context.settings().writesMemory())
                .filter(report -> report.night() == ledger.nights().nextNumber() - 1)
                .forEach(report -> waiting.add(
                        "the agent's answer to night " + report.night() + "; without one, its items come again"));
        if (!ledger.extraction().unanswered().isEmpty()) {
            waiting.add("the agent's answer to the last extraction");
        }
        for (Proposal proposal : ledger.proposals().all()) {
            Proposal.Status status =
                    proposal.state(ledger.facts()::withId, context.now()).status();
            if (proposal.change() != null && !context.settings().writesMemory()) {
                continue;
            }
            if (status == Proposal.Status.NO_ROOM) {
                waiting.add("room in memory for " + proposal.name());
            } else if (status == Proposal.Status.OPEN) {
                waiting.add("your answer to " + proposal.name() + ": `dreamlog answer " + proposal.name()
                        + " yes` or `no`");
            } else if (status == Proposal.Status.APPROVED && !proposal.requestOnly()) {
                waiting.add((proposal.change() == null ? "the agent's merge of " : "the write of ") + proposal.name());
            }
        }
        long queued = ledger.memory().current().stream()
                .flatMap(memory -> memory.pending().stream())
                .map(PendingWrite::record)
                .distinct()
                .count();
        if (queued > 0) {
            waiting.add("your approval of " + Report.counted(queued, "memory write") + ": `/memory pending` in a chat");
        }
        return waiting;
    }

    public ObjectNode json() {
        ObjectNode json = Json.object();
        json.set("last_night", last.map(Status::json).orElse(null));
        json.set("last_good_night", lastGood.map(Status::json).orElse(null));
        json.set("reader", reader);
        return json.set("waiting_for", Json.strings(waiting));
    }

    private static JsonNode json(Night night) {
        return Json.object()
                .put("night", night.number())
                .put("at", Json.stamp(night.opened().at()));
    }
}
