package dreamlog.ops.install;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.BadUsage;
import dreamlog.ops.install.Step.Outcome;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Settings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What to do about the cron jobs. It never resumes or deletes one, and changes no setting that was not given. */
record JobPlan(
        JobOptions options,
        Settings settings,
        StockPrompts prompts,
        boolean rebind,
        Optional<String> idleExtraction,
        boolean deliversBare,
        Supplier<HermesPython> hermes) {
    /** Whether Hermes puts the job's name and id above a note, and how to stop the job below it. */
    private static final String WRAPPED = "wrap_response";

    List<Step> steps(List<Job> jobs) {
        for (String id : options.jobIds) {
            if (jobs.stream().noneMatch(job -> job.id().equals(id))) {
                throw new BadUsage(
                        "No job with the id " + id + " runs one of our gates. `hermes cron list --all` shows the ids.");
            }
        }
        return Arrays.stream(Role.values())
                .flatMap(role -> steps(
                        role, jobs.stream().filter(job -> job.role() == role).toList())
                        .stream())
                .toList();
    }

    private List<Step> steps(Role role, List<Job> jobs) {
        boolean unwanted = jobs.isEmpty() && options.schedule(role).isEmpty() && !role.expected(settings);
        if (unwanted || options.schedule(role).filter(String::isEmpty).isPresent()) {
            return List.of(Step.saying("skip-role", Outcome.FINE, "The " + role.key() + " job is skipped.")
                    .about(role));
        }
        if (role == Role.EXTRACT && jobs.isEmpty() && options.schedule(role).isEmpty() && idleExtraction.isPresent()) {
            return List.of(
                    Step.saying("skip-role", Outcome.FINE, "No extract job is made: " + idleExtraction.get() + ".")
                            .about(role));
        }
        if (!options.jobIds.isEmpty()) {
            return jobs.stream()
                    .filter(job -> options.jobIds.contains(job.id()))
                    .flatMap(job -> update(job).stream())
                    .toList();
        }
        if (jobs.isEmpty() || options.force) {
            return List.of(create(role));
        }
        List<Job> meant =
                jobs.size() == 1 ? jobs : jobs.stream().filter(Job::active).toList();
        if (meant.size() != 1) {
            String ids = jobs.stream().map(Job::id).collect(Collectors.joining(", "));
            return List.of(Step.problem("There are " + jobs.size() + " " + role.key() + " jobs (" + ids
                            + "). Remove all but one with `hermes cron remove`, or choose with --job-id.")
                    .about(role));
        }
        return update(meant.get(0));
    }

    private Step create(Role role) {
        ObjectNode fields = Json.object()
                .put("name", "Dreaming: " + role.title())
                .put("schedule", role.schedule(settings))
                .put("script", role.script())
                .put("prompt", role.wakesAgent(settings) ? role.prompt() : "")
                .put("no_agent", !role.wakesAgent(settings))
                .put("deliver", "local")
                .put("attach_to_session", false);
        if (role.wakesAgent(settings)) {
            fields.putArray("skills").add(Shipped.SKILL);
            fields.set("enabled_toolsets", Json.strings(Job.TOOLSETS));
        }
        if (deliversBare && !role.wakesAgent(settings)) {
            fields.put(WRAPPED, false);
        }
        fields.setAll(options.given(role, settings));
        Step step = Step.doing(
                "create",
                "Create the " + role.key() + " job (" + fields.path("schedule").asText() + ", delivery "
                        + fields.path("deliver").asText() + ").",
                () -> hermes.get().create(fields));
        step.details().set("fields", fields);
        return step.about(role);
    }

    private List<Step> update(Job job) {
        if (job.wrongMode()) {
            return List.of(Step.problem(job.name() + " is in the wrong mode. Remove it with `hermes cron remove "
                            + job.id() + "` and install again.")
                    .about(job));
        }
        List<Step> steps = new ArrayList<>();
        ObjectNode fields = differences(job);
        if (!options.updateExisting && !fields.isEmpty()) {
            steps.add(Step.saying(
                    "diagnostic",
                    Outcome.WARNING,
                    job.name() + " keeps its own " + names(fields) + ". Add --update-existing to change that."));
            fields.removeAll();
        }
        if (job.behind(settings)) {
            fields.setAll(switchOfMode(job, fields.has("schedule")));
        }
        if (options.askedDelivery
                && options.deliver != null
                && !job.text("deliver").equals(options.deliver)
                && job.role() != Role.EXTRACT) {
            fields.put("deliver", options.deliver);
        }
        if (deliversBare && !job.role().wakesAgent(settings) && !job.json().hasNonNull(WRAPPED) && !job.ended()) {
            fields.put(WRAPPED, false);
        }
        if (job.gainsMcpServers()) {
            fields.set("enabled_toolsets", Json.strings(Job.TOOLSETS));
        }
        switch (prompts.of(job)) {
            case OUTDATED -> fields.put("prompt", job.role().prompt());
            case CUSTOM ->
                steps.add(Step.saying(
                        "custom-preserved",
                        Outcome.WARNING,
                        job.name() + " has an edited prompt, which is kept. Ours is in skills/dreaming/prompts/"
                                + job.role().key() + ".md."));
            case CURRENT -> {}
        }
        if (job.wronglyBound() && rebind) {
            fields.set("skills", Json.strings(job.reboundSkills()));
        } else if (job.wronglyBound()) {
            steps.add(Step.saying(
                    "rebind-required", Outcome.PROBLEM, job.name() + " does not load our skill. Add --rebind."));
        }
        if (!fields.isEmpty()) {
            steps.add(change(job, fields));
        } else if (steps.isEmpty()) {
            steps.add(Step.saying("unchanged", Outcome.FINE, job.name() + " is up to date."));
        }
        return steps.stream().map(step -> step.about(job)).toList();
    }

    /** A schedule that a person chose stays. */
    private ObjectNode switchOfMode(Job job, boolean scheduleGiven) {
        boolean wakes = job.role().wakesAgent(settings);
        ObjectNode fields = Json.object().put("no_agent", !wakes);
        if (!scheduleGiven
                && job.schedule().equals(wakes ? Role.MORNING : job.role().schedule())) {
            fields.put("schedule", job.role().schedule(settings));
        }
        if (wakes && job.text("prompt").isEmpty()) {
            fields.put("prompt", job.role().prompt()).set("skills", Json.strings(job.reboundSkills()));
            fields.set("enabled_toolsets", Json.strings(Job.TOOLSETS));
        }
        return fields;
    }

    private ObjectNode differences(Job job) {
        ObjectNode fields = options.given(job.role(), settings);
        return fields.remove(fields.propertyStream()
                .filter(field -> field.getValue()
                        .asText("")
                        .equals(field.getKey().equals("schedule") ? job.schedule() : job.text(field.getKey())))
                .map(Map.Entry::getKey)
                .toList());
    }

    private Step change(Job job, ObjectNode fields) {
        if (job.ended()) {
            return Step.problem(
                    job.name()
                            + " has ended, and an update could start it again. Resume or remove it with `hermes cron`, then install again.");
        }
        Step step = Step.doing(
                "update",
                "Update the " + names(fields) + " of the " + job.role().key() + " job " + job.id() + ".",
                () -> hermes.get().update(job, fields));
        step.details().set("fields", fields);
        if (fields.has("prompt")) {
            step.details()
                    .put("prompt_diff", diff(job.text("prompt"), job.role().prompt()));
        }
        return step;
    }

    private static String names(ObjectNode fields) {
        return fields.propertyStream().map(Map.Entry::getKey).collect(Collectors.joining(", "));
    }

    /** The lines that go, then the lines that come. */
    private static String diff(String before, String after) {
        return Stream.concat(
                        before.lines()
                                .filter(line -> after.lines().noneMatch(line::equals))
                                .map(line -> "-" + line),
                        after.lines()
                                .filter(line -> before.lines().noneMatch(line::equals))
                                .map(line -> "+" + line))
                .collect(Collectors.joining("\n"));
    }
}
