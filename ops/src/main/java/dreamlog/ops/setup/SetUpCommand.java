package dreamlog.ops.setup;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Failure;
import dreamlog.ops.cli.HomeCommand;
import dreamlog.ops.cli.Shell;
import dreamlog.ops.cli.Terminal;
import dreamlog.ops.health.Check;
import dreamlog.ops.health.Doctor;
import dreamlog.ops.install.Profiles;
import dreamlog.ops.install.Step;
import dreamlog.pipeline.home.Config;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.Home;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.report.rendering.Report;
import java.time.Clock;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import picocli.CommandLine.Option;

/** A command that can cover every profile. One profile's failure does not stop the others. */
abstract class SetUpCommand extends HomeCommand {
    @Option(names = "--all-profiles", order = 850, description = "Cover the default home and every profile in it.")
    boolean allProfiles;

    SetUpCommand(Shell shell) {
        super(shell);
    }

    /** Fills in the home's JSON result, and returns whether all is well. */
    abstract boolean on(Home home, ObjectNode result);

    boolean printsJson() {
        return json;
    }

    JsonNode toPrint(List<ObjectNode> results) {
        return allProfiles ? Json.array().addAll(results) : results.get(0);
    }

    @Override
    public Integer call() {
        List<ObjectNode> results = new ArrayList<>();
        for (Home home : allProfiles ? Profiles.around(home()) : List.of(home())) {
            if (allProfiles && !printsJson()) {
                terminal.heading(home.root().toString());
            }
            ObjectNode result =
                    Json.object().put("home", home.root().toString()).put("ok", false);
            try {
                result.put("ok", on(home, result));
            } catch (Failure e) {
                if (!allProfiles) {
                    throw e;
                }
                terminal.error(String.valueOf(e.getMessage()));
                result.put("error", e.getMessage());
            }
            results.add(result);
        }
        if (printsJson()) {
            terminal.json(toPrint(results));
        }
        return results.stream().allMatch(result -> result.path("ok").asBoolean()) ? 0 : 1;
    }

    /** Runs checks on a home. What is wrong with its config is a finding like any other. */
    List<Check> examine(Home home, Clock clock, Function<Context, List<Check>> checks) {
        Set<String> warnings = new LinkedHashSet<>();
        List<Check> found = new ArrayList<>(Check.guarded(
                "config",
                () -> checks.apply(new Context(
                        home,
                        Config.read(home, shell.environment(), Config.Flags.NONE, warnings::add),
                        clock,
                        warnings::add,
                        Context.USUAL_PATIENCE,
                        threads(),
                        point -> {}))));
        warnings.forEach(warning -> found.add(Check.of(Check.Level.WARNING, "config", warning)));
        return found;
    }

    /** As {@code doctor} shows them. A script gets every check. */
    boolean showAll(Home home, List<Check> checks, ObjectNode result) {
        return show(printsJson() ? checks : Doctor.abridged(home, checks), any -> true, result);
    }

    boolean show(List<Check> checks, Predicate<Check> worthALine, ObjectNode result) {
        long warnings = Check.count(checks, Check.Level.WARNING);
        long problems = Check.count(checks, Check.Level.PROBLEM);
        result.put("warnings", warnings).put("problems", problems).set("checks", Json.array(checks, Check::json));
        if (!printsJson()) {
            checks.stream().filter(worthALine).forEach(check -> terminal.line(toneOf(check.level()), check.line()));
            terminal.line(
                    Terminal.Tone.STRONG,
                    Check.count(checks, Check.Level.OK) + " fine, " + Report.counted(warnings, "warning") + ", "
                            + Report.counted(problems, "problem") + ".");
        }
        return problems == 0;
    }

    /** Returns whether no step met a problem. */
    boolean showSteps(boolean dryRun, Consumer<Consumer<Step>> run, ObjectNode result) {
        List<Step> steps = new ArrayList<>();
        run.accept(step -> {
            steps.add(step);
            Check.Level level = switch (step.outcome()) {
                case FINE -> Check.Level.OK;
                case WARNING -> Check.Level.WARNING;
                case PROBLEM -> Check.Level.PROBLEM;
            };
            if (!printsJson()) {
                terminal.line(
                        toneOf(level), (dryRun && level == Check.Level.OK ? "-" : level.sign()) + " " + step.message());
                shell.out().flush();
            }
        });
        if (dryRun && !printsJson()) {
            terminal.line(Terminal.Tone.FAINT, "Dry run: nothing was changed.");
        }
        result.set("steps", Json.array(steps, Step::json));
        return steps.stream().noneMatch(step -> step.outcome() == Step.Outcome.PROBLEM);
    }

    private static Terminal.Tone toneOf(Check.Level level) {
        return switch (level) {
            case OK -> Terminal.Tone.PLAIN;
            case WARNING -> Terminal.Tone.WARY;
            case PROBLEM -> Terminal.Tone.BAD;
        };
    }
}
