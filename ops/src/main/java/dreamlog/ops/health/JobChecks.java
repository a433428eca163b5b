package dreamlog.ops.health;

import dreamlog.ops.install.Installation;
import dreamlog.ops.install.Job;
import dreamlog.ops.install.Role;
import dreamlog.ops.install.StockPrompts;
import dreamlog.pipeline.home.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Whether the jobs are set up rightly. One that merely does not run is a warning here, and a problem for {@link Status}. */
record JobChecks(Context context) {
    private static final String AREA = "jobs";

    List<Check> all() {
        List<Job> all = Job.allIn(context.home());
        StockPrompts prompts = new StockPrompts(new Installation(context.home()));
        List<Check> checks = new ArrayList<>();
        for (Role role : Role.values()) {
            List<Job> jobs = all.stream().filter(job -> job.role() == role).toList();
            Check schedule = new Schedule(context).of(role, all);
            checks.add(jobs.stream().anyMatch(job -> job.behind(context.settings())) ? schedule : schedule.asWarning());
            long active = jobs.stream().filter(Job::active).count();
            if (jobs.size() > 1) {
                checks.add(new Check(
                        active > 1 ? Check.Level.PROBLEM : Check.Level.WARNING,
                        AREA,
                        "There are " + jobs.size() + " " + role.key() + " jobs ("
                                + jobs.stream().map(Job::id).collect(Collectors.joining(", ")) + "), " + active
                                + " of them active.",
                        "Remove all but one with `hermes cron remove ID`."));
            }
            if (active > 0 && !role.expected(context.settings())) {
                checks.add(Check.warning(
                        AREA,
                        "A " + role.key() + " job is active, though not expected.",
                        "Pause it, or add it to cron.expected_roles."));
            }
            jobs.forEach(job -> checks.addAll(of(job, prompts)));
        }
        return checks;
    }

    private List<Check> of(Job job, StockPrompts prompts) {
        List<Check> checks = new ArrayList<>();
        String anew = "Run `hermes cron remove " + job.id() + "`, then `dreamlog install`.";
        if (job.wrongMode()) {
            checks.add(Check.problem(AREA, job.name() + " is in the wrong mode.", anew));
        }
        if (!job.active() && !job.ended() && !job.state().equals("paused")) {
            checks.add(Check.problem(AREA, job.name() + " has an unknown state.", anew));
        }
        if (job.wronglyBound()) {
            checks.add(
                    Check.problem(AREA, job.name() + " does not load our skill.", "Run `dreamlog install --rebind`."));
        }
        switch (prompts.of(job)) {
            case OUTDATED ->
                checks.add(
                        Check.problem(AREA, job.name() + " has an outdated stock prompt.", "Run `dreamlog install`."));
            case CUSTOM ->
                checks.add(Check.warning(
                        AREA,
                        job.name() + " has an edited prompt.",
                        "Compare it with skills/dreaming/prompts/" + job.role().key() + ".md."));
            case CURRENT -> {}
        }
        // Hermes notes the default model when a job is made, and refuses to run it on another unless it is pinned.
        String noted = job.text("model").isEmpty() ? job.text("model_snapshot") : "";
        context.config()
                .hermes()
                .text("model.default")
                .filter(model -> !noted.isEmpty() && !model.equalsIgnoreCase(noted))
                .ifPresent(model -> checks.add(Check.problem(
                        AREA,
                        job.name() + " was made for the model " + noted
                                + ", and Hermes will not run it on the new default.",
                        "Run `dreamlog install --update-existing --model " + model + "`.")));
        if (job.role().wakesAgent() && !job.text("last_delivery_error").isEmpty()) {
            checks.add(Check.warning(
                    AREA,
                    job.name() + " could not deliver its last answer.",
                    "Set a target with `dreamlog install --update-existing --deliver TARGET`."));
        }
        return checks;
    }
}
