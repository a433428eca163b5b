package dreamlog.ops.hermes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.log.PrivateFiles;
import dreamlog.ops.Cli;
import dreamlog.ops.install.Installation;
import dreamlog.ops.install.Job;
import dreamlog.ops.install.Role;
import dreamlog.pipeline.hermes.BridgeProcess;
import dreamlog.pipeline.home.Home;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged program under Hermes's own cron API and scheduler. */
@Tag("hermes")
class SchedulerIT {
    private static final String FACT = "Noor rents a pottery studio on Alder Street";

    @TempDir
    Path scratch;

    RealHermes hermes;
    Path unpacked;

    @BeforeEach
    void unpack() throws IOException {
        hermes = new RealHermes(scratch);
        unpacked = hermes.programs.unpackInto(scratch.resolve("download"));
    }

    @AfterEach
    void close() {
        hermes.close();
    }

    @Test
    void aQuietTickCallsNoModelAndABusyOneIsAcknowledged() throws IOException {
        hermes.programs.succeed(unpacked, "install", "--extract-schedule", "30 2 * * 1");
        PrivateFiles.deleteTree(scratch.resolve("download"));
        assertThat(hermes.jobs())
                .extracting(Job::role, Job::schedule)
                .containsExactly(
                        tuple(Role.NIGHT, "0 3 * * *"),
                        tuple(Role.EXTRACT, "30 2 * * 1"),
                        tuple(Role.SWEEP, "*/15 * * * *"));
        assertThat(Settings.strings(hermes.job(Role.NIGHT).json().path("enabled_toolsets")))
                .containsExactly("memory", "no_mcp");

        hermes.tick(Role.values());
        assertThat(hermes.jobs()).extracting(job -> job.text("last_status")).containsOnly("ok");
        assertThat(hermes.model.requests).isEmpty();

        hermes.drive("add_fact", FACT);
        Stream.of("8", "6", "4", "2")
                .forEach(day -> hermes.drive("say", day, "I still rent the pottery studio on Alder Street"));
        hermes.model.refusing = true;
        hermes.tick(Role.NIGHT);
        assertThat(hermes.model.heard("user")).contains(FACT);
        assertThat(tomorrow().at("/stats/promotions_suppressed").asInt())
                .as("a failed turn acknowledges nothing")
                .isZero();

        hermes.model.refusing = false;
        hermes.model.toolCalls.add(Json.object()
                .put("name", "memory")
                .put("arguments", "{\"action\":\"add\",\"target\":\"user\",\"content\":\"Rents a studio\"}"));
        hermes.tick(Role.NIGHT);
        assertThat(hermes.model.heard("user"))
                .contains("\"promotions\":[{\"fact_id\":1,\"content\":\"" + FACT, Role.NIGHT.prompt(), "Step 7e");
        boolean writes = new Installation(new Home(hermes.home)).cronHasTools();
        assertThat(hermes.memory()).as("as install found this Hermes to be").isEqualTo(writes ? "Rents a studio" : "");
        assertThat(hermes.dreamlog("doctor").out())
                .contains(writes ? "✓ hermes" : "gives cron sessions no memory", "0 problems");
        JsonNode next = tomorrow();
        assertThat(Cli.ids(next, "promotions")).isEmpty();
        assertThat(next.at("/stats/promotions_suppressed").asInt()).isOne();
        hermes.model.requests.clear();
        hermes.tick(Role.NIGHT);
        assertThat(hermes.model.requests).isEmpty();
        assertThat(hermes.dreamlog("log").out()).contains("ReportAcknowledged");

        hermes.write("dreaming.json", "{\"extract\": {\"min_messages\": 1}}");
        hermes.tick(Role.EXTRACT);
        assertThat(hermes.model.heard("user")).contains("\"task\":\"extract candidate facts", Role.EXTRACT.prompt());
        hermes.model.requests.clear();
        hermes.drive("remove_fact", "1");
        hermes.tick(Role.EXTRACT, Role.SWEEP);
        assertThat(hermes.model.requests).isEmpty();
        assertThat(hermes.programs
                        .run("grep", "-rl", "Alder", hermes.home.resolve("cron"), hermes.home.resolve("cache"))
                        .out())
                .isEmpty();
    }

    @Test
    void hermessRedactionLeavesAPayloadWhole() throws IOException {
        List<String> facts =
                List.of("Noor signs her pots with AUTHOR=Ann", "The number of Noor's studio is +351912345678");
        hermes.programs.succeed(unpacked, "install");
        hermes.confirmTheStudio();
        facts.forEach(fact -> hermes.drive("add_fact", fact));

        hermes.tick(Role.NIGHT);

        assertThat(hermes.model
                        .heard("user")
                        .lines()
                        .filter(line -> line.startsWith("{\"note\""))
                        .flatMap(line -> Settings.json(line).stream()))
                .singleElement()
                .satisfies(payload ->
                        assertThat(payload.findValuesAsText("content")).containsAll(facts));
    }

    private JsonNode tomorrow() {
        return hermes.dreamlog(
                        "night",
                        "--dry-run",
                        "--json",
                        "--now",
                        Instant.now().plus(Duration.ofDays(1)).toString())
                .json();
    }

    @Test
    void takesOverTheJobsOfHermesDreamingAndGivesThemBack() throws IOException {
        hermes.write("scripts/dream-precheck.py", "print('old gate')");
        hermes.write(
                "plugins/hermes-dreaming/skills/dreaming/examples/cron-job.example.json",
                "{\"prompt\": \"The stock prompt.\"}");
        hermes.drive("jobs", "create_job", """
                {"prompt": "The stock prompt.", "schedule": "5 4 * * *", "script": "dream-precheck.py", "deliver": "telegram:5501",
                 "model": "small", "skills": ["notes", "hermes-dreaming:dreaming"]}""");
        hermes.drive("jobs", "create_job", """
                {"prompt": "My own words.", "schedule": "0 1 * * 2", "script": "dream-extract-precheck.py", "skills": ["dreaming"]}""");
        hermes.drive(
                "jobs", "pause_job", "{\"job_id\": \"" + hermes.job(Role.NIGHT).id() + "\"}");
        List<Job> before = hermes.jobs();

        assertThat(hermes.programs.succeed(unpacked, "install").out()).contains("has an edited prompt, which is kept");
        List<Job> installed = hermes.jobs();
        hermes.programs.succeed(unpacked, "install", "--upgrade");

        ObjectNode expected = before.get(0)
                .json()
                .<ObjectNode>deepCopy()
                .put("prompt", Role.NIGHT.prompt())
                .set("skills", Json.strings(List.of("notes", "dreaming")));
        assertThat(hermes.jobs())
                .hasSize(3)
                .isEqualTo(installed)
                .contains(new Job(Role.NIGHT, expected), before.get(1));
        assertThat(hermes.programs
                        .run(hermes.home.resolve("skills/dreaming/scripts/dream.py"), "--nightly-status")
                        .out())
                .contains("is paused");
        assertThat(hermes.programs
                        .succeed(hermes.home.resolve("skills/dreaming/scripts/dream-reject.py"), "--content", FACT)
                        .out())
                .contains("1 fact rejected");

        assertThat(hermes.dreamlog("uninstall").exit()).isZero();
        assertThat(hermes.jobs()).isEqualTo(before);
        assertThat(hermes.home.resolve("scripts/dream-precheck.py")).hasContent("print('old gate')");
        assertThat(hermes.home.resolve("plugin-data/dreamlog")).doesNotExist();
        assertThat(hermes.home.resolve("config.yaml")).content().doesNotContain("dreamlog");
        assertThat(hermes.home.resolve("dreamlog")).isNotEmptyDirectory();
    }

    @Test
    void anInstallThatStoppedAfterTheNightJobEndsWithOneJobPerRole() {
        assertThat(hermes.programs
                        .run(unpacked, "install", "--dream-schedule", "99 3 * * *")
                        .err())
                .contains("does not accept the schedule");
        assertThat(hermes.home.resolve("scripts/dream-precheck.py")).doesNotExist();
        hermes.programs.succeed(unpacked, "install", "--extract-schedule", "", "--sweep-schedule", "");
        hermes.drive(
                "jobs", "pause_job", "{\"job_id\": \"" + hermes.job(Role.NIGHT).id() + "\"}");

        assertThat(hermes.programs.succeed(unpacked, "install").out())
                .contains(
                        new Installation(new Home(hermes.home)).cronHasTools()
                                ? "Create the extract job"
                                : "No extract job is made");
        hermes.programs.succeed(unpacked, "install", "--extract-schedule", "30 2 * * 1");
        hermes.programs.succeed(unpacked, "install", "--update-existing", "--dream-schedule", "15 4 * * *");

        assertThat(hermes.jobs())
                .extracting(Job::role, Job::state)
                .containsExactlyInAnyOrder(
                        tuple(Role.NIGHT, "paused"), tuple(Role.EXTRACT, "scheduled"), tuple(Role.SWEEP, "scheduled"));
        assertThat(hermes.job(Role.NIGHT).schedule()).isEqualTo("15 4 * * *");
    }

    /** Current source installs have no environment to find. This command answers as theirs is documented to. */
    @Test
    void aHermesWithoutAVirtualEnvironmentIsAskedForItsPython() throws IOException {
        String packages = hermes.programs
                .succeed(RealHermes.PYTHON, "-c", "import sysconfig; print(sysconfig.get_path('purelib'))")
                .out()
                .strip();
        // Without its site folder, the interpreter alone cannot import Hermes.
        String bootstrap = "import runpy, site; site.addsitedir('" + packages
                + "'); runpy.run_module('hermes_cli.main', run_name='__main__', alter_sys=True)";
        hermes.write(
                "managed/runtime.json",
                Json.line(Json.strings(List.of(RealHermes.PYTHON.toString(), "-I", "-S", "-c", bootstrap))));
        hermes.write("managed/hermes", """
                #!/bin/sh
                if [ "$1" = --print-runtime-command ]; then exec cat "${0%/*}/runtime.json"; fi
                exec $REAL_HERMES "$@"
                """);
        Path command = hermes.home.resolve("managed/hermes");
        assertThat(command.toFile().setExecutable(true)).isTrue();
        hermes.programs.environment.put(
                "REAL_HERMES", RealHermes.BIN.resolve("hermes").toString());
        hermes.programs.environment.put("PATH", command.getParent() + ":" + System.getenv("PATH"));

        String said =
                hermes.programs.succeed(unpacked, "install", "--apply", "ask").out();

        assertThat(said).contains("0 problems");
        assertThat(hermes.jobs()).extracting(Job::role).contains(Role.NIGHT, Role.SWEEP);
        assertThat(BridgeProcess.commandFile(new Home(hermes.home))).content().contains(command.toString());
    }

    @Test
    void aBackupLeavesTheProgramOutAndARestoredHomeSaysHowToPutItBack() throws IOException {
        hermes.programs.succeed(unpacked, "install");
        hermes.confirmTheStudio();
        assertThat(hermes.dreamlog("reject", "1").exit()).isZero();
        Path backup = scratch.resolve("backup.zip");
        hermes.programs.succeed(RealHermes.BIN.resolve("hermes"), "backup", "--output", backup);
        try (ZipFile zip = new ZipFile(backup.toFile())) {
            assertThat(zip.stream().map(ZipEntry::getName))
                    .contains("dreamlog/keys.db")
                    .noneMatch(name -> name.endsWith(".jar"));
        }
        PrivateFiles.deleteTree(hermes.home);
        hermes.programs.succeed(RealHermes.BIN.resolve("hermes"), "import", backup);

        Path sweep = hermes.home.resolve("scripts/dream-forget-sweep.py");
        assertThat(hermes.programs
                        .run(RealHermes.PYTHON, hermes.home.resolve("scripts/dream-precheck.py"))
                        .json()
                        .path("dream_error")
                        .asText())
                .contains("Backups leave the program out", "bin/dreamlog install");
        assertThat(hermes.programs.run(RealHermes.PYTHON, sweep).out()).contains("Backups leave the program out");
        assertThat(hermes.programs.succeed(RealHermes.PYTHON, sweep).out())
                .as("told once")
                .isEmpty();
        assertThat(hermes.programs.run(unpacked, "doctor").out()).contains("✗ program: It is missing", "✗ privacy:");

        assertThat(hermes.programs.succeed(unpacked, "install").out()).contains("0 problems");
        assertThat(PrivateFiles.exposed(hermes.home.resolve("dreamlog/digest.key")))
                .isFalse();
        assertThat(hermes.home.resolve("skills/dreaming/scripts/dream.py")).isExecutable();
        assertThat(hermes.dreamlog("reject", "--list").out()).contains(FACT);
    }

    @Test
    void aGateWhoseJavaIsGoneStillAnswers() throws IOException {
        hermes.programs.succeed(unpacked, "install");
        Path launcher = hermes.home.resolve("plugin-data/dreamlog/dreamlog");
        Files.writeString(launcher, Files.readString(launcher).replaceFirst("java_home=.*", "java_home='/gone'"));
        hermes.programs.environment.put("JAVA_HOME", "/gone");

        JsonNode answer = hermes.programs
                .run(RealHermes.PYTHON, hermes.home.resolve("scripts/dream-precheck.py"))
                .json();

        assertThat(answer.path("dream_error").asText()).contains("Java was not found", "dreamlog install");
        assertThat(hermes.programs
                        .run(RealHermes.PYTHON, hermes.home.resolve("scripts/dream-forget-sweep.py"))
                        .exit())
                .isOne();
    }

    @Test
    void hermessScannerFindsThePluginSafe() {
        String result = hermes.drive("scan", Path.of("plugin").toAbsolutePath().toString());

        assertThat(result).contains("\"verdict\": \"safe\"").doesNotContain("critical", "high");
    }

    @Test
    void aFailedNightIsToldInASentenceAndOnlyOnce() throws IOException {
        hermes.programs.succeed(unpacked, "install", "--apply", "auto");
        Files.createDirectories(hermes.home.resolve("memories/USER.md"));
        Path gate = hermes.home.resolve("scripts/dream-precheck.py");

        assertThat(hermes.programs.succeed(RealHermes.PYTHON, gate).out())
                .startsWith("⚠️ Dreamlog's night failed. ")
                .contains("USER.md");
        assertThat(hermes.programs.succeed(RealHermes.PYTHON, gate).out()).isEmpty();
    }
}
