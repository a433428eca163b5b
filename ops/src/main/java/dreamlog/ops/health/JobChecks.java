package dreamlog.ops.health;

import dreamlog.ops.install.HermesPython;
import dreamlog.ops.install.HermesRelease;
import dreamlog.ops.install.Installation;
import dreamlog.ops.install.Job;
import dreamlog.ops.install.Role;
import dreamlog.ops.install.StockPrompts;
import dreamlog.pipeline.home.Context;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Whether the jobs are set up rightly. One that is there but does not run is a warning here, and a problem for {@link Status}. */
record JobChecks(Context context, @Nullable Path python) {
    private static final String AREA = "jobs";
    private static final String REFUSAL = "Skipped to prevent unintended spend";

    List<Check> all() {
        List<Job> all = Job.allIn(context.home());
        StockPrompts prompts = new StockPrompts(new Installation(context.home()));
        List<Check> checks = new ArrayList<>();
        for (Role role : Role.values()) {
            List<Job> jobs = all.stream().filter(job -> job.role() == role).toList();
            Check schedule = new Schedule(context).of(role, all);
            boolean wrong = jobs.isEmpty()
                    ? !new Installation(context.home()).skipped(role)
                    : jobs.stream().anyMatch(job -> job.behind(context.settings()));
            checks.add(wrong ? schedule : schedule.asWarning());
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
        if (job.wakesAgent() && job.active()) {
            changedModel(job).ifPresent(checks::add);
            checks.addAll(tools(job));
        }
        if (job.role().wakesAgent() && !job.text("last_delivery_error").isEmpty()) {
            checks.add(Check.warning(
                    AREA,
                    job.name() + " could not deliver its last answer.",
                    "Set a target with `dreamlog install --update-existing --deliver TARGET`."));
        }
        return checks;
    }

    /** Hermes notes the default model and provider when a job is made. Its releases differ in what they do once those change. */
    private Optional<Check> changedModel(Job job) {
        String flags = Stream.of(changed(job, "model", "model.default"), changed(job, "provider", "model.provider"))
                .flatMap(Optional::stream)
                .collect(Collectors.joining(" "));
        if (flags.isEmpty()) {
            return Optional.empty();
        }
        String made = job.name() + " was made under another default model or provider";
        String pin = "`dreamlog install --update-existing " + flags + "`.";
        boolean refused = job.text("last_error").contains(REFUSAL)
                || HermesPython.find(context, python)
                        .flatMap(HermesPython::release)
                        .filter(HermesRelease::refusesAChangedModel)
                        .isPresent();
        return Optional.of(
                refused
                        ? Check.problem(AREA, made + ", and Hermes will not run it on the new default.", "Run " + pin)
                        : Check.warning(
                                AREA,
                                made + ", which Hermes may go on using for it.",
                                "To pin the new one, run " + pin));
    }

    /** The flag that pins the present default, if that has changed under a job that pins none. */
    private Optional<String> changed(Job job, String field, String defaultKey) {
        String noted = job.text(field).isEmpty() ? job.text(field + "_snapshot") : "";
        return context.config()
                .hermes()
                .text(defaultKey)
                .filter(now -> !noted.isEmpty() && !now.equalsIgnoreCase(noted) && !now.equals("auto"))
                // Hermes notes a provider of the user's own without its name.
                .filter(now -> !now.startsWith(noted + ":") || field.equals("model"))
                .map(now -> "--" + field + " " + now);
    }

    private List<Check> tools(Job job) {
        List<Check> checks = new ArrayList<>();
        if (context.config().hermes().disarmsJobs()) {
            checks.add(
                    Check.problem(
                            AREA,
                            job.name()
                                    + " has no memory tools, because agent.disabled_toolsets in config.yaml lists memory.",
                            "Take it off that list, or run `dreamlog install --apply ask --reader on`, which needs no such tools."));
        }
        if (job.gainsMcpServers()) {
            checks.add(Check.warning(
                    AREA, job.name() + " gets the tools of every MCP server.", "Run `dreamlog install`."));
        }
        return checks;
    }
}
