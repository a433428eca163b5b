package dreamlog.ops.health;

import dreamlog.ops.install.ExtractionJob;
import dreamlog.ops.install.Job;
import dreamlog.ops.install.Role;
import dreamlog.pipeline.home.Context;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Whether Hermes's scheduler is really running a job. */
public record Schedule(Context context) {
    private static final String AREA = "jobs";
    private static final Duration OVERDUE_AFTER = Duration.ofHours(1);

    /** The check behind {@code night --nightly-status}. */
    public Check ofNight() {
        return Check.guarded(AREA, () -> List.of(of(Role.NIGHT, Job.allIn(context.home()))))
                .get(0);
    }

    Check of(Role role, List<Job> all) {
        if (!role.expected(context.settings())) {
            return Check.ok(AREA, "No " + role.key() + " job is expected (cron.expected_roles).");
        }
        if (role == Role.EXTRACT
                && all.stream().noneMatch(job -> job.role() == role)
                && ExtractionJob.idle(context).isPresent()) {
            return Check.ok(
                    AREA,
                    "No extract job is needed: " + ExtractionJob.idle(context).orElseThrow() + ".");
        }
        return all.stream()
                .filter(job -> job.role() == role)
                .map(this::of)
                .min(Comparator.comparing(Check::level))
                .orElseGet(
                        () -> Check.problem(AREA, "The " + role.key() + " job is missing.", "Run `dreamlog install`."));
    }

    private Check of(Job job) {
        String resume = "`hermes cron resume " + job.id() + "`";
        if (!job.active()) {
            String state = switch (job.state()) {
                case "paused" -> "is paused";
                case "completed" -> "has finished";
                case "error" -> "has failed";
                default -> "is in a state that we do not know";
            };
            return Check.problem(
                    AREA, job.name() + " " + state + ".", "See `hermes cron list --all`, then run " + resume + ".");
        }
        if (job.behind(context.settings())) {
            return Check.problem(AREA, job.name() + " was made for another apply.mode.", "Run `dreamlog install`.");
        }
        Optional<Instant> next = job.nextRun();
        if (next.isEmpty()) {
            return Check.problem(AREA, job.name() + " has no next run.", "Run " + resume + " to have one worked out.");
        }
        if (next.get().plus(OVERDUE_AFTER).isBefore(context.now())) {
            return Check.problem(
                    AREA,
                    job.name() + " is overdue: it was due at " + local(next.get()) + ".",
                    "Jobs run only while the gateway does: see `hermes cron status`.");
        }
        if (job.text("last_status").equals("error")) {
            return Check.problem(
                    AREA,
                    job.name() + " failed on its last run.",
                    "The cause is in the newest file of cron/output/" + job.id() + ".");
        }
        return Check.ok(AREA, job.name() + " runs next at " + local(next.get()) + ".");
    }

    String local(Instant at) {
        return DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm VV", Locale.ROOT)
                .format(at.atZone(context.settings().zone()));
    }
}
