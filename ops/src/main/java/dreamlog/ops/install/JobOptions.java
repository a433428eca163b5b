package dreamlog.ops.install;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.BadUsage;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Settings;
import dreamlog.projections.text.Excerpts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What a command line says about the cron jobs. A setting that is not given is null, and never changes a job. */
public final class JobOptions {
    @Option(
            names = "--dream-schedule",
            paramLabel = "CRON",
            description = "When the night runs (default: \"0 3 * * *\", or 8 for a note). \"\" skips that job.")
    @Nullable
    String nightSchedule;

    @Option(
            names = "--extract-schedule",
            paramLabel = "CRON",
            description = "When facts are extracted (default: \"30 2 * * 1\").")
    @Nullable
    String extractSchedule;

    @Option(
            names = "--sweep-schedule",
            paramLabel = "CRON",
            description = "When forgotten facts are swept (default: \"*/15 * * * *\").")
    @Nullable
    String sweepSchedule;

    @Option(
            names = "--deliver",
            paramLabel = "TARGET",
            description = "Where answers go: local (default), origin, or PLATFORM[:CHAT[:THREAD]].")
    @Nullable
    String deliver;

    @Option(names = "--name-prefix", paramLabel = "TEXT", description = "Begins each job's name (default: Dreaming).")
    @Nullable
    String namePrefix;

    @Option(names = "--model", paramLabel = "MODEL", description = "Pins the model of the two agent jobs.")
    @Nullable
    String model;

    @Option(names = "--provider", paramLabel = "PROVIDER", description = "Pins their provider.")
    @Nullable
    String provider;

    @Option(
            names = "--upgrade",
            description =
                    "Also replaces gates and skills that are not Dreamlog's, and rebinds the jobs. The first install does so anyway.")
    boolean upgrade;

    @Option(names = "--rebind", description = "Points the jobs at our skill, keeping their other skills.")
    boolean rebind;

    @Option(names = "--update-existing", description = "Applies the settings given here to jobs that exist.")
    boolean updateExisting;

    @Option(names = "--inherit-model", description = "With --update-existing: clears the pinned model and provider.")
    boolean inheritModel;

    @Option(names = "--job-id", paramLabel = "ID", description = "Touches only this job, and creates none. Repeatable.")
    List<String> jobIds = new ArrayList<>();

    @Option(names = "--force", description = "Creates the jobs even if they exist.")
    boolean force;

    /** Whether the delivery is to be applied to existing jobs too, because it came with the choice of a mode. */
    boolean askedDelivery;

    public Optional<String> delivery() {
        return Optional.ofNullable(deliver);
    }

    public void deliverTo(String target) {
        deliver = target;
        askedDelivery = true;
    }

    Optional<String> schedule(Role role) {
        String given = switch (role) {
            case NIGHT -> nightSchedule;
            case EXTRACT -> extractSchedule;
            case SWEEP -> sweepSchedule;
        };
        return Optional.ofNullable(given).map(Excerpts::oneLine);
    }

    List<String> schedules() {
        return Arrays.stream(Role.values())
                .flatMap(role -> schedule(role).stream())
                .filter(given -> !given.isEmpty())
                .toList();
    }

    public void check() {
        refuse(
                schedules().stream().anyMatch(given -> !given.matches("[\\w*/,#-]+( [\\w*/,#-]+){4}")),
                "A schedule has five fields, as in \"0 3 * * *\". Put it in quotes.");
        refuse(
                deliver != null && !deliver.matches("[a-z_]+(:\\S+)?"),
                "--deliver takes local, origin, or a target such as telegram:CHAT[:THREAD].");
        refuse(
                inheritModel && (!updateExisting || model != null || provider != null),
                "--inherit-model needs --update-existing, and goes with neither --model nor --provider.");
        refuse(
                force && (upgrade || rebind || updateExisting || !jobIds.isEmpty()),
                "--force creates further jobs, so it goes with none of --upgrade, --rebind, --update-existing and --job-id.");
    }

    private static void refuse(boolean wrong, String message) {
        if (wrong) {
            throw new BadUsage(message);
        }
    }

    /** The settings that were given, as fields of a job. */
    ObjectNode given(Role role, Settings settings) {
        ObjectNode fields = Json.object();
        schedule(role).ifPresent(given -> fields.put("schedule", given));
        if (namePrefix != null) {
            fields.put("name", namePrefix + ": " + role.title());
        }
        // Where people get notes, the agent's remarks on its extraction would only be noise, and would keep private
        // chats from it.
        if (deliver != null && !(role == Role.EXTRACT && settings.writesMemory())) {
            fields.put("deliver", deliver).put("attach_to_session", !deliver.equals("local"));
        }
        if (role.wakesAgent(settings) && (model != null || inheritModel)) {
            fields.put("model", model);
        }
        if (role.wakesAgent(settings) && (provider != null || inheritModel)) {
            fields.put("provider", provider);
        }
        return fields;
    }
}
