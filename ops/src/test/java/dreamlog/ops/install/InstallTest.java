package dreamlog.ops.install;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.contentOf;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.BadUsage;
import dreamlog.events.Voice;
import dreamlog.ops.Cli;
import dreamlog.ops.health.SeenChats;
import dreamlog.ops.install.Step.Outcome;
import dreamlog.ops.sample.HermesHome;
import dreamlog.ops.sample.SampleBridge;
import dreamlog.ops.sample.SampleSessions;
import dreamlog.pipeline.app.Dreamlog;
import dreamlog.pipeline.hermes.Bridge;
import dreamlog.pipeline.hermes.BridgeProcess;
import dreamlog.pipeline.home.Config;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.Home;
import dreamlog.projections.people.People;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Settings;
import dreamlog.projections.text.Fingerprints;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

/** The files and the plans of an install, and what doctor and status make of them. Changes to jobs need Hermes: see {@code SchedulerIT}. */
class InstallTest {
    @TempDir
    Path scratch;

    HermesHome home;
    Installation at;
    Cli cli;
    Program program;

    @BeforeEach
    void makeAHomeWithItsJobs() throws IOException {
        home = new HermesHome(scratch.resolve("the home"));
        at = new Installation(new Home(home.root()));
        cli = new Cli(home.root());
        cli.environment.put("XDG_CONFIG_HOME", scratch.resolve("config").toString());
        SampleJobs.write(home, Cli.night(1));
        program = build("first");
    }

    @AfterEach
    void close() {
        home.close();
    }

    private Program build(String library) throws IOException {
        Path lib = Files.createDirectories(scratch.resolve(library));
        Files.writeString(lib.resolve("library.jar"), library);
        Manifest manifest = new Manifest(
                new ByteArrayInputStream("Manifest-Version: 1.0\nClass-Path: library.jar\n".getBytes(UTF_8)));
        new JarOutputStream(Files.newOutputStream(lib.resolve("dreamlog.jar")), manifest).close();
        return new Program(lib.resolve("dreamlog.jar"), Path.of(System.getProperty("java.home")));
    }

    private Installer installer(String... flags) {
        Context context = new Context(
                at.home(),
                Config.read(at.home(), cli.environment, Config.Flags.NONE, warning -> {}),
                Clock.fixed(cli.now, ZoneOffset.UTC),
                warning -> {},
                Context.USUAL_PATIENCE,
                1,
                point -> {});
        return new Installer(
                context, program, CommandLine.populateCommand(new JobOptions(), flags), new Choices(), null, true);
    }

    private List<Step> install(String... flags) {
        List<Step> steps = new ArrayList<>();
        installer(flags).run(false, steps::add);
        return steps;
    }

    private List<JsonNode> planForTheNight(String... flags) {
        List<Step> steps = new ArrayList<>();
        installer(flags).run(true, steps::add);
        return steps.stream()
                .<JsonNode>map(Step::json)
                .filter(step -> step.path("role").asText().equals("night")
                        && !step.path("message").asText().contains("scripts/"))
                .toList();
    }

    private Map<Path, String> files() throws IOException {
        try (Stream<Path> tree = Files.walk(home.root())) {
            return tree.filter(Files::isRegularFile)
                    .filter(file -> !file.toString().contains(".db"))
                    .collect(Collectors.toMap(file -> file, file -> contentOf(file.toFile(), ISO_8859_1)));
        }
    }

    /** An unstamped checkout, which refuses every change. */
    private void hermesWith(String trait) {
        Disk.writeScript(home.root().resolve("hermes-agent/venv/bin/python"), """
                #!/bin/sh
                read -r request
                case $request in
                  *release*) echo '{"version": "0.0.0", "traits": ["%s"]}' ;;
                  *) echo '{"error": "no Python could be downloaded"}' ;;
                esac
                """.formatted(trait));
    }

    private void night(Consumer<ObjectNode> change) {
        ObjectNode job = SampleJobs.job("n1", Role.NIGHT, Cli.night(1));
        change.accept(job);
        SampleJobs.write(home, Cli.night(1), job);
    }

    @Test
    void aDryRunAndTheChecksWriteNothing() throws IOException {
        Map<Path, String> before = files();

        planForTheNight();

        assertThat(cli.run("install", "--check"))
                .isEqualTo(cli.run("doctor"))
                .extracting(Cli.Run::exit)
                .isEqualTo(1);
        assertThat(cli.run("status").out()).contains("not installed in this home. Run `dreamlog install`.");
        assertThat(files()).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7})
    void anInterruptedInstallIsFinishedByTheNextAndUndoneByUninstall(int stepsDone) throws IOException {
        home.write("scripts/dream-precheck.py", "old gate");
        home.write("skills/dreaming/SKILL.md", "old skill");
        home.write("skills/memory/dreaming/SKILL.md", "older skill");
        Map<Path, String> before = files();
        AtomicInteger done = new AtomicInteger();
        assertThatThrownBy(() -> installer().run(false, step -> {
                    if (done.incrementAndGet() == stepsDone) {
                        throw new IllegalStateException("stopped");
                    }
                }))
                .hasMessage("stopped");

        install();
        Map<Path, String> installed = files();
        install();

        assertThat(files()).isEqualTo(installed);
        assertThat(cli.json("doctor").path("problems").asInt()).isZero();
        assertThat(cli.run("uninstall").exit()).isZero();
        assertThat(files()).isEqualTo(before);
    }

    @Test
    void theOnlyPersonIsOnRecordAsTheOwnerBeforeAnyNight() {
        home.sessions().row(home.sessions().session("noor", "telegram", "111"), "user", "Good morning", Cli.day(0));
        install();
        home.sessions().row(home.sessions().session("tom", "telegram", "222"), "user", "Hello", Cli.day(0));

        List<String> owners = new Dreamlog(cli.context(cli.now, point -> {})).ask(present -> {
            People people = present.ledger().accounts().people();
            return people.voices().stream()
                    .filter(people::isOwner)
                    .map(Voice::chat)
                    .toList();
        });

        assertThat(owners).containsExactly("telegram:111");
    }

    @Test
    void anUpgradeKeepsOnlyTheReleaseBeforeIt() throws IOException {
        for (String release : List.of("first", "second", "third")) {
            program = build(release);
            install();
        }

        assertThat(files().values()).contains("second", "third").doesNotContain("first");
        assertThat(at.program().orElseThrow().resolve("lib/library.jar")).hasContent("third");
    }

    @Test
    void anArchivesOwnRuntimeGoesIntoTheHome() throws IOException {
        Path java = Files.createDirectories(scratch.resolve("runtime/bin")).resolve("java");
        Disk.writeScript(java, "a runtime");
        program = new Program(program.jar(), scratch.resolve("runtime"));

        install();
        Disk.delete(scratch.resolve("runtime"));

        assertThat(at.program().orElseThrow().resolve("runtime/bin/java")).hasContent("a runtime");
        assertThat(cli.json("doctor").path("problems").asInt()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"install", "night"})
    void whatARestoreOpenedToOthersIsNamedAndClosed(String mender) throws IOException {
        install();
        cli.json("night");
        Path keys = at.home().log().resolve("keys.db");
        for (Path file : List.of(keys, at.launcher())) {
            Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
        }
        assertThat(cli.run("doctor").out()).contains("keys.db is open to other users", "is not executable");

        if (mender.equals("install")) {
            install();
            assertThat(at.launcher()).isExecutable();
        } else {
            cli.json("night");
        }

        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(keys)))
                .isEqualTo("rw-------");
    }

    @Test
    void aGateThatSomeoneReplacedSinceNeedsUpgrade() {
        install();
        home.write("scripts/dream-precheck.py", "mine");

        assertThat(install())
                .filteredOn(step -> step.outcome() == Outcome.PROBLEM)
                .singleElement()
                .extracting(Step::message)
                .asString()
                .contains("--upgrade");
        assertThat(at.gate(Role.NIGHT)).hasContent("mine");
        install("--upgrade");
        assertThat(at.gate(Role.NIGHT)).hasContent(Shipped.gate()).isExecutable();
    }

    @Test
    void whatTheAgentIsToldGoesWithThePlugin() {
        home.configure("\"recall\": {\"enabled\": true}");
        install();
        cli.json("night");
        assertThat(at.home().recall()).exists();

        cli.json("uninstall");
        assertThat(at.home().recall()).doesNotExist();
    }

    @Test
    void theUnitNamesThisHomeAndTheLogGoesOnlyOnRequest() {
        install();
        cli.json("night");
        Path unit = Disk.list(scratch.resolve("config/systemd/user")).get(0);
        assertThat(unit).content().contains("ExecStart=/bin/sh \"" + at.launcher() + "\" tail");

        cli.json("uninstall");
        assertThat(unit).doesNotExist();
        assertThat(at.home().log()).isNotEmptyDirectory();
        cli.json("uninstall", "--delete-log");
        assertThat(at.home().log()).doesNotExist();
    }

    @Test
    void aStockPromptIsUpgradedAndOneSpaceMoreMakesItCustom() {
        home.write(
                "skills/dreaming/scripts/cron-prompt-history.json",
                "{\"DREAM_PROMPT\": {\"" + Fingerprints.hex("SHA-256", "Old.", 64) + "\": \"abc\"}}");

        night(job -> job.put("prompt", "Old."));
        assertThat(planForTheNight())
                .singleElement()
                .satisfies(step -> assertThat(step.path("prompt_diff").asText()).startsWith("-Old.\n+"));
        night(job -> job.put("prompt", "Old. "));
        assertThat(planForTheNight())
                .singleElement()
                .satisfies(step -> assertThat(step.path("action").asText()).isEqualTo("custom-preserved"));
    }

    @Test
    void settingsChangeOnlyWhenGivenWithUpdateExisting() {
        night(job -> job.put("model", "small"));

        assertThat(planForTheNight("--dream-schedule", "5 4 * * *").toString())
                .contains("--update-existing")
                .doesNotContain("fields");
        assertThat(planForTheNight("--dream-schedule", "5 4 * * *", "--update-existing", "--inherit-model")
                        .get(0)
                        .path("fields"))
                .hasToString("{\"schedule\":\"5 4 * * *\",\"model\":null}");
    }

    @Test
    void duplicatesAreReportedAndNeedAnId() {
        SampleJobs.write(
                home,
                Cli.night(1),
                SampleJobs.job("n1", Role.NIGHT, Cli.night(1)),
                SampleJobs.job("n2", Role.NIGHT, Cli.night(1)));

        assertThat(planForTheNight().toString()).contains("2 night jobs (n1, n2)");
        assertThat(planForTheNight("--job-id", "n2").toString()).contains("n2 is up to date");
        assertThat(cli.run("doctor").out()).contains("✗ jobs: There are 2 night jobs");
    }

    @Test
    void aLaterInstallRebindsOnlyWhenAsked() {
        install();
        night(job -> job.set("skills", Json.strings(List.of("notes", "agent-plugin-hermes-dreaming-1a2b:dreaming"))));

        assertThat(planForTheNight().get(0).path("action").asText()).isEqualTo("rebind-required");
        assertThat(planForTheNight("--rebind").get(0).path("fields"))
                .hasToString("{\"skills\":[\"notes\",\"dreaming\"]}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--dream-schedule=nightly",
                "--deliver=my phone",
                "--inherit-model",
                "--force;--rebind",
                "--job-id=none"
            })
    void badFlagsStopItBeforeAnyWrite(String flags) {
        assertThatThrownBy(() -> install(flags.split(";", -1))).isInstanceOf(BadUsage.class);
        assertThat(at.folder()).doesNotExist();
    }

    @Test
    void withoutHermesTheFilesGoInAndTheJobsAreReported() throws IOException {
        Files.delete(home.root().resolve("cron/jobs.json"));

        assertThat(install()).last().extracting(Step::message).asString().contains("--hermes-python");
        assertThat(at.gate(Role.SWEEP)).exists();
        assertThat(home.root().resolve("cron/jobs.json")).doesNotExist();
    }

    @Test
    void aNightThatHasNotFiredForFiveDaysIsOverdue() {
        install();
        home.store().add("Noor rents a pottery studio on Alder Street", Cli.day(0));
        cli.json("night");
        assertThat(cli.json("status").path("waiting_for").toString()).contains("answer to night 1");
        assertThat(cli.run("night", "--nightly-status").exit()).isZero();

        Cli.Run status = cli.at(Cli.night(6)).run("status");

        assertThat(status.exit()).isOne();
        assertThat(status.out())
                .contains("is overdue", "The last good night was number 1, at 2026-11-02 03:00", "hermes cron status");
        assertThat(cli.run("night", "--nightly-status").exit()).isOne();
    }

    @ParameterizedTest
    @CsvSource({
        "state, paused, is paused",
        "state, completed, has finished",
        "last_status, error, failed on its last run",
        "next_run_at, , has no next run"
    })
    void nightlyStatusNamesWhyTheJobWillNotRun(String field, String value, String cause) {
        night(job -> job.put(field, value));

        assertThat(cli.run("night", "--nightly-status"))
                .satisfies(run -> assertThat(run.out()).contains(cause))
                .extracting(Cli.Run::exit)
                .isEqualTo(1);
        home.configure("\"cron\": {\"expected_roles\": []}");
        assertThat(cli.run("night", "--nightly-status").exit()).isZero();
    }

    @Test
    void doctorReportsSettingsThatTheJobsWouldMisread() {
        home.configure("\"trust_private_chats\": \"false\"");
        cli.environment.put("DREAM_MIN_SCORE", "0.4");

        assertThat(cli.run("doctor").out())
                .contains(
                        "! config: dreaming.json, line 1: trust_private_chats",
                        "Private chats do not count",
                        "DREAM_MIN_SCORE is set only in this shell");
    }

    @Test
    void doctorSaysWhatTheJudgeMaySendAndNeverAKey() {
        home.sessions().say("Noor", "Good morning", Cli.day(0));
        home.configure(
                "\"judge\": {\"mode\": \"shadow\", \"providers\": [\"openai\"], \"send_sources\": [\"telegram\"], \"send_from\": [\""
                        + SampleSessions.GROUP + "\"]}");
        assertThat(cli.run("doctor").out()).contains("✗ judge: They go to openai", "no key was found");

        home.write(".env", "OPENAI_API_KEY=made-up-value");

        assertThat(cli.run("status").out())
                .containsPattern("that covers .*" + SampleSessions.GROUP)
                .contains("OPENAI_API_KEY in .env")
                .doesNotContain("made-up");
    }

    @Test
    void doctorNoticesThatTheDefaultModelChangedUnderAJob() {
        home.write("config.yaml", "model: {default: large}");
        night(job -> job.put("model_snapshot", "small"));
        assertThat(cli.run("doctor").out()).contains("--update-existing --model large");

        night(job -> job.put("model_snapshot", "small").put("model", "large"));
        assertThat(cli.run("doctor").out()).doesNotContain("another default");
    }

    @ParameterizedTest
    @CsvSource({"refuses_changed_model, '', ✗", "'', '', !", "'', Skipped to prevent unintended spend: …, ✗"})
    void aChangedDefaultIsAProblemOnlyWhereHermesRefusesTheJob(String trait, String lastError, String sign) {
        hermesWith(trait);
        home.write("config.yaml", "model: {default: small, provider: nous}");
        night(job -> job.put("model_snapshot", "small")
                .put("provider_snapshot", "openrouter")
                .put("last_error", lastError));

        assertThat(cli.run("doctor").out())
                .contains(sign + " jobs: The night job n1 was made under", "--update-existing --provider nous`");
    }

    @Test
    void aJobGainsNoMcpServerAndDoctorNamesWhatDisarmsIt() {
        night(job -> job.set("enabled_toolsets", Json.strings(List.of("memory"))));
        home.write("config.yaml", "agent: {disabled_toolsets: [web, memory]}");

        assertThat(cli.run("doctor").out())
                .contains("n1 gets the tools of every MCP server", "✗ jobs: The night job n1 has no memory tools");
        assertThat(planForTheNight().get(0).path("fields"))
                .hasToString("{\"enabled_toolsets\":[\"memory\",\"no_mcp\"]}");
    }

    @Test
    void beforeTheFirstInstallDoctorSaysOnceToRunIt() throws IOException {
        Cli fresh = new Cli(Files.createDirectory(scratch.resolve("fresh")));

        Cli.Run run = fresh.run("doctor");

        assertThat(run.exit()).isOne();
        assertThat(run.out()).containsOnlyOnce("dreamlog install").contains("not installed", "1 problem.");
        assertThat(fresh.run("doctor", "--json").out()).contains("dream-precheck.py is missing");
    }

    @Test
    void aHomeWhereNobodyHasSpokenIsNotAskedForItsOwner() {
        install();

        assertThat(cli.run("doctor").out()).contains("✓ program").doesNotContain("Several accounts");
    }

    @Test
    void oneWhoAlsoSpeaksInASharedSessionIsListedOnce() {
        home.sessions().say("Noor", "Good morning", Cli.day(0));
        home.sessions().say("Ilya", "Morning", Cli.day(0));
        home.sessions().row(home.sessions().member("Noor", "5501"), "user", "Hello again", Cli.day(0));

        SeenChats seen = new Dreamlog(cli.context(Cli.night(1), point -> {}))
                .ask(present -> SeenChats.in(
                        present.ledger(),
                        present.texts(),
                        cli.context(Cli.night(1), point -> {}).settings()));

        assertThat(seen.accounts()).hasSize(3);
        assertThat(seen.people())
                .extracting(account -> account.name() + " " + account.id())
                .containsExactlyInAnyOrder("Noor telegram:5501", "Ilya ");
    }

    @Test
    void doctorSaysThatHolographicWouldReplaceAnotherProvider() {
        home.write("config.yaml", "memory: {provider: honcho}");

        assertThat(cli.run("doctor").out()).contains("--reader on` needs no store", "replaces honcho");
    }

    /** Hermes's index of skills cuts a description there. */
    @Test
    void theSkillsFirst57CharactersSayWhenToUseIt() {
        String description = Shipped.skillFile("SKILL.md").split("description: ", 2)[1];

        assertThat(description.substring(0, 57)).contains("report", "D-7", "forget");
    }

    @Test
    void aBrokenProfileHidesNoOther() {
        install();
        home.write("profiles/work/dreaming.json", "{");

        Cli.Run run = cli.run(
                "doctor",
                "--all-profiles",
                "--json",
                "--home",
                home.root().resolve("profiles/work").toString());

        assertThat(run.exit()).isOne();
        assertThat(Settings.json(run.out()).orElseThrow().findValuesAsText("ok"))
                .containsExactly("true", "false");
    }

    @Test
    void anUnstampedCheckoutIsNoOldRelease() {
        hermesWith("");
        install();

        assertThat(at.cronHasTools()).isTrue();
        assertThat(cli.run("doctor").out()).contains("✓ hermes: A checkout without a version");
    }

    @Test
    void aRefusedPluginIsNamedWithItsCauseAndTheRestIsInstalled() {
        hermesWith("");

        assertThat(install())
                .filteredOn(step -> step.outcome() == Outcome.PROBLEM)
                .singleElement()
                .extracting(Step::message)
                .asString()
                .contains("The plugin is not enabled", "no Python could be downloaded", "hermes plugins list");
        assertThat(scratch.resolve("config/systemd/user")).isNotEmptyDirectory();
    }

    @Test
    void aNoteGoesOutBareWhereHermesOffersThat() {
        home.configure("\"apply\": {\"mode\": \"auto\"}");
        night(job -> job.put("no_agent", true));
        hermesWith("");
        assertThat(planForTheNight().toString()).doesNotContain("wrap_response");

        hermesWith("wrap_response");
        assertThat(planForTheNight().toString()).contains("\"wrap_response\":false");
        night(job -> job.put("no_agent", true).put("wrap_response", true));
        assertThat(planForTheNight().toString()).doesNotContain("wrap_response");
    }

    @Test
    void anEnvironmentThatAnUpdateLeftBehindGivesWayToTheNewCommand() {
        hermesWith("");
        install();
        Path command = home.root().resolve("hermes-agent/.hermes/bin/hermes");
        Disk.writeScript(command, """
                #!/bin/sh
                case $* in
                  --print-runtime-command) echo '["/bin/sh", "-c", "read -r request; echo {}", "runpy.run_module("]' ;;
                  "--profile default dreamlog-bridge") read -r request; echo '{"dreamlog": {"updated": true}}' ;;
                esac
                """);

        try (Bridge bridge = new BridgeProcess(cli.context(cli.now, point -> {}))) {
            assertThat(bridge.call(Json.object(), Duration.ofMinutes(1)).has("updated"))
                    .as("before any new install")
                    .isTrue();
        }
        assertThat(HermesPython.find(at.home(), Map.of(), null).map(HermesPython::executable))
                .contains(command);
    }

    @Test
    void aMissingJobIsAProblemUnlessItWasSkipped() {
        install();
        home.write("cron/jobs.json", "{\"jobs\": []}");
        install("--sweep-schedule", "");

        assertThat(cli.run("doctor").out())
                .contains("✗ jobs: The night job is missing", "! jobs: The sweep job is missing");
    }

    @Test
    void doctorWritesInAScratchHomeAndNamesWhatHermesWouldNotDo() throws IOException {
        install();
        home.write("memories/USER.md", "Likes tea");
        SampleBridge.serve(home);
        Map<Path, String> before = files();
        assertThat(cli.run("doctor").out()).contains("✓ bridge: Hermes added, changed and removed an entry");
        assertThat(files()).isEqualTo(before);

        Path command = BridgeProcess.commandFile(at.home());
        String agreeing = "while read -r request; do echo '{\"dreamlog\": {\"success\": true}}'; done";
        Disk.write(command, Json.line(Json.strings(List.of("/bin/sh", "-c", agreeing))));
        assertThat(cli.run("doctor").out()).contains("✗ bridge: Hermes did not add an entry");

        Disk.write(command, "[\"false\"]");
        assertThat(cli.run("doctor").out()).contains("✗ bridge: It is failing");
    }
}
