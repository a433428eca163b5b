package dreamlog.ops.install;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Failure;
import dreamlog.events.log.HomeLock;
import dreamlog.ops.install.Installation.State;
import dreamlog.ops.install.Step.Outcome;
import dreamlog.pipeline.forget.Leftovers;
import dreamlog.pipeline.home.HermesConfig;
import dreamlog.pipeline.home.Home;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Settings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts back what an install replaced, and removes what it added. A broken config cannot hold it up. */
public record Uninstaller(
        Home home,
        Map<String, String> environment,
        @Nullable Path python,
        boolean deleteLog) {
    public void run(boolean dryRun, Consumer<Step> done) {
        Installation at = new Installation(home);
        boolean installed = Disk.exists(at.folder());
        try (HomeLock lock =
                dryRun || !installed ? null : HomeLock.waitFor(at.folder().resolve("install.lock"))) {
            for (Step step : plan(at, installed)) {
                if (!dryRun) {
                    step.work().run();
                }
                done.accept(step);
            }
        }
    }

    private List<Step> plan(Installation at, boolean installed) {
        List<Step> steps = new ArrayList<>(jobs(at));
        for (Role role : Role.values()) {
            giveBack(at, at.gate(role), at.gateState(role)).ifPresent(steps::add);
        }
        giveBack(at, at.skill(), at.skillState()).ifPresent(steps::add);
        Path keptSkills = at.kept(home.root().resolve("skills"));
        for (Path kept : Installation.skillsUnder(keptSkills)) {
            Path place = home.root().resolve("skills").resolve(keptSkills.relativize(kept));
            if (!place.equals(at.skill())) {
                giveBack(at, place, Disk.exists(place) ? State.FOREIGN : State.MISSING)
                        .ifPresent(steps::add);
            }
        }
        new PluginPlan(at, HermesConfig.read(home, environment))
                .uninstall(() -> HermesPython.find(home, environment, python))
                .ifPresent(steps::add);
        new TailService(at, environment).uninstall().ifPresent(steps::add);
        if (Disk.exists(home.recall())) {
            // It holds facts in plain text, and only the plugin reads it. An install writes it again.
            steps.add(Step.doing(
                    "remove",
                    "Remove " + home.root().relativize(home.recall()) + ".",
                    () -> Disk.delete(home.recall())));
        }
        steps.addAll(log());
        steps.add(
                installed
                        ? Step.doing("remove-program", "Remove " + at.folder() + ".", () -> Disk.delete(at.folder()))
                        : Step.saying("unchanged", Outcome.FINE, "The program is not installed in this home."));
        return steps;
    }

    private List<Step> jobs(Installation at) {
        Receipt receipt = new Receipt(at);
        if (!receipt.exists()) {
            return List.of();
        }
        StockPrompts prompts = new StockPrompts(at);
        Optional<HermesPython> hermes = HermesPython.find(home, environment, python);
        // Asked for while planning: a job that is left without its gate would wake the model with an error every time.
        Supplier<HermesPython> needed = () -> hermes.orElseThrow(() -> new Failure(HermesPython.NOT_FOUND));
        List<Step> steps = new ArrayList<>();
        for (Job job : Job.allIn(home)) {
            Optional<JsonNode> before = receipt.before(job);
            if (before.isPresent()) {
                restore(job, before.get(), prompts, needed).ifPresent(step -> steps.add(step.about(job)));
            } else {
                HermesPython found = needed.get();
                steps.add(Step.doing(
                                "remove",
                                "Remove the " + job.role().key() + " job " + job.id() + ".",
                                () -> found.remove(job))
                        .about(job));
            }
        }
        return steps;
    }

    /** A prompt that a person has edited since the install stays. */
    private static Optional<Step> restore(
            Job job, JsonNode before, StockPrompts prompts, Supplier<HermesPython> hermes) {
        ObjectNode fields = Json.object();
        if (prompts.of(job.text("prompt"), job.role()) != StockPrompts.Kind.CUSTOM
                && !job.text("prompt").equals(before.path("prompt").asText())) {
            fields.set("prompt", before.path("prompt"));
        }
        List<String> skills = Stream.concat(
                        Settings.strings(before.path("skills")).stream(),
                        job.skills().stream().filter(name -> !name.equals(Shipped.SKILL)))
                .distinct()
                .toList();
        if (!skills.equals(job.skills())) {
            fields.set("skills", Json.strings(skills));
        }
        if (job.role() == Role.NIGHT && !job.wakesAgent()) {
            fields.put("no_agent", false);
            if (job.schedule().equals(Role.MORNING)) {
                fields.put("schedule", before.path("schedule").asText(job.role().schedule()));
            }
        }
        if (fields.isEmpty()) {
            return Optional.empty();
        }
        HermesPython found = hermes.get();
        return Optional.of(Step.doing(
                "restore",
                "Give the " + job.role().key() + " job " + job.id() + " its earlier prompt and skills.",
                () -> found.update(job, fields)));
    }

    private Optional<Step> giveBack(Installation at, Path place, State state) {
        Path kept = at.kept(place);
        Path name = home.root().relativize(place);
        if (state == State.FOREIGN || (state == State.MISSING && !Disk.exists(kept))) {
            return Optional.empty();
        }
        if (!Disk.exists(kept)) {
            return Optional.of(Step.doing("remove", "Remove " + name + ".", () -> Disk.delete(place)));
        }
        return Optional.of(Step.doing("restore", "Put the earlier " + name + " back.", () -> {
            Disk.delete(place);
            Disk.move(kept, place);
        }));
    }

    private List<Step> log() {
        Path log = home.log();
        if (!deleteLog) {
            return Disk.exists(log)
                    ? List.of(Step.saying(
                            "keep-log",
                            Outcome.FINE,
                            "The log stays in " + log
                                    + "; --delete-log deletes it. Memory, the diary and your choices stay too."))
                    : List.of();
        }
        List<Step> steps = new ArrayList<>();
        Leftovers leftovers = new Leftovers(
                home, environment, warning -> steps.add(Step.saying("delete-log", Outcome.WARNING, warning)));
        steps.add(Step.doing(
                "delete-log",
                "Delete the log in " + log
                        + ", our files in cache/, our sections of the diary and the saved output of our jobs. Memory stays.",
                () -> {
                    // The log goes last, so that a second try still knows where the rest is.
                    try (HomeLock night = Disk.exists(log) ? HomeLock.waitFor(log.resolve("night.lock")) : null) {
                        leftovers.delete();
                        Disk.delete(log);
                    }
                }));
        return steps;
    }
}
