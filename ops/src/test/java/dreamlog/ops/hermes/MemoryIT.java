package dreamlog.ops.hermes;

import static dreamlog.ops.hermes.Gateway.NOOR;
import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.ops.HomeTest;
import dreamlog.ops.install.Job;
import dreamlog.ops.install.Role;
import dreamlog.ops.reader.ScriptedModel;
import dreamlog.pipeline.hermes.BridgeProcess;
import dreamlog.pipeline.home.Home;
import dreamlog.projections.rendering.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** From a chat to the agent's prompt, through the packaged program and Hermes's own gateway, scheduler and memory tool. */
@Tag("hermes")
@Timeout(300)
class MemoryIT {
    private static final String STUDIO = HomeTest.STUDIO;

    @TempDir
    Path scratch;

    RealHermes hermes;

    @BeforeEach
    void start() throws IOException {
        hermes = new RealHermes(scratch);
    }

    @AfterEach
    void close() {
        hermes.close();
    }

    private void install(String... flags) throws IOException {
        hermes.programs.succeed(Stream.concat(
                        Stream.of(
                                hermes.programs.unpackInto(scratch.resolve("download")),
                                "install",
                                "--deliver",
                                "testchat:" + NOOR),
                        Stream.of(flags))
                .toArray());
    }

    private void confirmed(String fact, String words) {
        hermes.drive("add_fact", fact);
        hermes.drive("say_on", words, "3", "2");
    }

    private String answer(String... words) {
        return hermes.dreamlog(Stream.concat(Stream.of("answer", "--json"), Stream.of(words))
                        .toArray(String[]::new))
                .json()
                .path("status")
                .asText();
    }

    private List<String> statuses() {
        return hermes.dreamlog("proposals", "--json").json().findValuesAsText("status");
    }

    @Test
    void aConfirmedFactIsWrittenToldPromptedAndUndone() throws IOException {
        hermes.configure(Gateway.CONFIG + "memory: {provider: holographic}");
        hermes.write("memories/USER.md", "Likes tea");
        confirmed(STUDIO, HomeTest.STILL);
        install("--apply", "auto", "--owner", NOOR);
        try (Gateway gateway = new Gateway(hermes)) {
            assertThat(gateway.tick(Role.NIGHT).get(NOOR)).contains("Remembered: " + STUDIO);
            assertThat(hermes.model.requests).isEmpty();
            gateway.say(NOOR, NOOR, "Hello");
            assertThat(hermes.model.heard("system")).contains(STUDIO);

            assertThat(answer("D-1", "undo")).isEqualTo("undone");
            assertThat(gateway.tick(Role.NIGHT)).isEmpty();
            assertThat(hermes.memory()).isEqualTo("Likes tea");
        }
    }

    @Test
    void aStagedWriteIsStagedOnceAndItsReviewIsNoticed() throws IOException {
        hermes.configure(Gateway.CONFIG + "memory: {provider: holographic, write_approval: true}");
        confirmed(STUDIO, HomeTest.STILL);
        install("--apply", "auto", "--owner", NOOR);
        try (Gateway gateway = new Gateway(hermes)) {
            assertThat(gateway.tick(Role.NIGHT).get(NOOR)).contains("Waiting for /memory approve");
            assertThat(gateway.tick(Role.NIGHT)).isEmpty();
            assertThat(hermes.home.resolve("pending/memory").toFile().list()).hasSize(1);
            gateway.say(NOOR, NOOR, "/memory reject all");
            gateway.tick(Role.SWEEP);
            assertThat(statuses()).containsExactly("declined");

            assertThat(answer("D-1", "yes")).isEqualTo("staged");
            gateway.say(NOOR, NOOR, "/memory approve all");
            gateway.tick(Role.SWEEP);
            assertThat(statuses()).containsExactly("applied");
            assertThat(hermes.memory()).isEqualTo(STUDIO);
        }
    }

    @Test
    void whatHermesWouldNotTakeWaitsAndNothingIsOverwritten() throws IOException {
        hermes.configure(
                "plugins: {enabled: [dreamlog]}\nmemory: {provider: holographic, memory_enabled: false, user_profile_enabled: false}");
        confirmed(STUDIO, HomeTest.STILL);
        install("--apply", "auto", "--owner", NOOR);
        assertThat(hermes.dreamlog("gate", "night").out()).contains("is switched off");
        assertThat(hermes.memory()).isEmpty();

        hermes.configure("plugins: {enabled: [dreamlog]}\nmemory: {provider: holographic}");
        hermes.write("memories/USER.md", "x".repeat(1360));
        assertThat(hermes.dreamlog("gate", "night").out()).contains("no room");
        assertThat(hermes.memory()).hasSize(1360);

        hermes.write("memories/USER.md", "");
        assertThat(answer("D-1", "yes", "--text", "Noor's family: 👩\u200d👧")).isEqualTo("refused");
        assertThat(answer("D-1", "yes", "--text", STUDIO)).isEqualTo("applied");

        hermes.write("memories/USER.md", STUDIO + ", second floor");
        hermes.dreamlog("answer", "D-1", "undo");
        assertThat(hermes.memory()).isEqualTo(STUDIO + ", second floor");

        hermes.drive("say", "0", "I don't rent the pottery studio on Alder Street any more");
        String question = hermes.dreamlog("gate", "night").out().replaceFirst("(?s).*Remove “.*?(D-\\d+).*", "$1");
        hermes.write("memories/USER.md", STUDIO + ", third floor");
        assertThat(answer(question, "yes")).isEqualTo("changed_since");
        assertThat(hermes.memory()).isEqualTo(STUDIO + ", third floor");
    }

    @Test
    void aKillBeforeAndAfterTheWriteLeavesOneEntry() throws IOException {
        confirmed(STUDIO, HomeTest.STILL);
        install("--apply", "auto", "--owner", NOOR);
        Path command = BridgeProcess.commandFile(new Home(hermes.home));
        String real = Files.readString(command);
        for (String when : List.of("before", "after")) {
            Files.writeString(
                    command,
                    Json.line(Json.strings(List.of(
                            RealHermes.PYTHON.toString(),
                            Path.of("src/test/resources/dreamlog/ops/hermes/drive.py")
                                    .toAbsolutePath()
                                    .toString(),
                            "killing_bridge",
                            when))));
            assertThat(hermes.dreamlog("gate", "night").exit())
                    .as("killed %s the write", when)
                    .isEqualTo(128 + 9);
            assertThat(hermes.memory()).isEqualTo(when.equals("after") ? STUDIO : "");
        }
        Files.writeString(command, real);
        assertThat(hermes.dreamlog("gate", "night").out()).contains("Remembered: " + STUDIO);
        assertThat(hermes.memory()).isEqualTo(STUDIO);
        assertThat(answer("D-1", "undo")).isEqualTo("undone");
        assertThat(hermes.memory()).isEmpty();
    }

    @Test
    void aDefaultHomeLearnsInOneNightAndNoOtherProviderSeesTheChats() throws IOException {
        hermes.configure("");
        hermes.drive("say_on", "No meat for me, I am vegetarian", "3", "2");
        hermes.model.reader = ScriptedModel.finding(Map.of("No meat", "User is vegetarian"));
        try (StandInModel second = new StandInModel()) {
            hermes.write(".env", "DEEPSEEK_API_KEY=sk-second-provider\nDEEPSEEK_BASE_URL=" + second.url() + "\n");
            install("--apply", "auto", "--reader", "on");
            assertThat(hermes.jobs()).extracting(Job::role).containsExactly(Role.NIGHT, Role.SWEEP);
            assertThat(hermes.model.requests).isEmpty();

            hermes.model.refusing = true;
            hermes.model.status = 429;
            hermes.tick(Role.NIGHT);
            assertThat(hermes.model.requests).isNotEmpty();
            assertThat(hermes.memory()).isEmpty();

            hermes.model.refusing = false;
            hermes.tick(Role.NIGHT);
            assertThat(hermes.home.resolve("memories/USER.md")).hasContent("User is vegetarian");
            assertThat(second.requests).isEmpty();
        }
        assertThat(hermes.dreamlog("doctor").out()).contains("The chats go to stand-in at 127.0.0.1", "0 problems");
    }

    /** What `install` prints to a person who types these lines. */
    private String interview(Path program, String typed) throws IOException {
        Path answers = Files.writeString(scratch.resolve("typed.txt"), typed);
        return hermes.programs
                .succeed(
                        "sh",
                        "-c",
                        "DREAMLOG_JAVA_OPTS=-Ddreamlog.terminal=true \"$0\" install <\"$1\" 2>&1",
                        program,
                        answers)
                .out();
    }

    @Test
    void atATerminalNothingIsSentWithoutAYesAndAYesShowsWhatWasLearned() throws IOException {
        hermes.configure("");
        hermes.drive("say_on", "No meat for me, I am vegetarian", "3", "2");
        hermes.model.reader = ScriptedModel.finding(Map.of("No meat", "User is vegetarian"));
        Path program = hermes.programs.unpackInto(scratch.resolve("download"));

        assertThat(interview(program, "\n\n\n\n")).contains("Send them each night to stand-in at 127.0.0.1");
        assertThat(hermes.model.requests).isEmpty();
        assertThat(hermes.dreamlog("status").out()).contains("--reader on");

        Files.delete(hermes.home.resolve("dreaming.json"));
        assertThat(interview(program, "y\n2\ny\ny\ny\n")).contains("User is vegetarian");
        assertThat(hermes.dreamlog("gate", "night").out()).contains("Remembered: User is vegetarian");
    }
}
