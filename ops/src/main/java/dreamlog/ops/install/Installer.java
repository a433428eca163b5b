package dreamlog.ops.install;

import dreamlog.events.Failure;
import dreamlog.events.log.HomeLock;
import dreamlog.pipeline.app.Dreamlog;
import dreamlog.pipeline.home.Context;
import dreamlog.projections.settings.Setting;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Plans an install from the home as it is, and carries it out. Repeating it finishes what an interruption left undone. */
public record Installer(
        Context context,
        Program program,
        JobOptions options,
        Choices choices,
        @Nullable Path python,
        boolean tailService) {
    /** Reports each step as it is done. Whatever can be checked is checked before the first write. */
    public void run(boolean dryRun, Consumer<Step> done) {
        options.check();
        Installation at = new Installation(context.home());
        Optional<HermesPython> hermes = HermesPython.find(context, python);
        HermesRelease release = hermes.flatMap(HermesPython::release).orElse(HermesRelease.UNKNOWN);
        List<Step> planned = plan(at, hermes, release);
        if (dryRun) {
            planned.forEach(done);
            return;
        }
        if (!options.schedules().isEmpty()) {
            hermes.ifPresent(found -> found.checkSchedules(options.schedules()));
        }
        try (HomeLock lock = HomeLock.waitFor(at.folder().resolve("install.lock"))) {
            // Another install may have run while this one waited.
            List<Step> steps = plan(at, hermes, release);
            Receipt receipt = new Receipt(at);
            receipt.begin(Job.allIn(context.home()), new StockPrompts(at).hashes(), hermes, release);
            receipt.skip(options);
            List<Step> outcomes = new ArrayList<>();
            for (Step step : steps) {
                outcomes.add(step.perform());
                done.accept(outcomes.get(outcomes.size() - 1));
            }
            if (outcomes.stream().noneMatch(step -> step.outcome() == Step.Outcome.PROBLEM)) {
                receipt.finish();
            }
        }
        recordOwner(choices.appliedTo(context));
    }

    /** Whoever is alone in the home now is its owner, even if somebody else speaks before the first night. */
    private static void recordOwner(Context context) {
        if (context.settings().text(Setting.OWNER).isEmpty()
                && Files.exists(context.home().stateDb())) {
            try {
                Dreamlog door = new Dreamlog(context);
                if (door.ask(present ->
                        present.ledger().accounts().people().onlyAccount().isPresent())) {
                    door.refresh(present -> true);
                }
            } catch (Failure e) {
                context.reporter().warn("The owner is not on record yet: " + e.getMessage());
            }
        }
    }

    /** Ahead of the rest, since only the bridge can say which model Hermes uses. */
    public void connect() {
        Optional<HermesPython> hermes = HermesPython.find(context, python);
        if (hermes.isPresent()) {
            new PluginPlan(new Installation(context.home()), context.config().hermes())
                    .install(hermes)
                    .forEach(Step::perform);
        }
    }

    private List<Step> plan(Installation at, Optional<HermesPython> hermes, HermesRelease release) {
        Context chosen = choices.appliedTo(context);
        boolean takeOver = options.upgrade || !new Receipt(at).finished();
        List<Step> steps = new ArrayList<>(new FilePlan(context, at, program, takeOver).steps());
        steps.addAll(new PluginPlan(at, context.config().hermes()).install(hermes));
        choices.step(context).ifPresent(steps::add);
        if (tailService) {
            steps.add(new TailService(at, context.config().environment()).install());
        }
        List<Step> jobs = new JobPlan(
                        options,
                        chosen.settings(),
                        new StockPrompts(at),
                        takeOver || options.rebind,
                        ExtractionJob.idle(chosen, release),
                        release.deliversBare(),
                        hermes::orElseThrow)
                .steps(Job.allIn(context.home()));
        Predicate<Step> needsHermes = step -> step.details().has("fields");
        if (hermes.isEmpty() && jobs.stream().anyMatch(needsHermes)) {
            jobs.stream()
                    .map(step -> needsHermes.test(step) ? step.notDone() : step)
                    .forEach(steps::add);
            steps.add(Step.problem(HermesPython.NOT_FOUND));
        } else {
            steps.addAll(jobs);
        }
        return steps;
    }
}
