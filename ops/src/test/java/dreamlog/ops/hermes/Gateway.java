package dreamlog.ops.hermes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.ops.install.Role;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** Hermes's real gateway, running on a home, with a chat platform that the test speaks through. */
final class Gateway implements AutoCloseable {
    static final String PLATFORM =
            "approvals: {destructive_slash_confirm: false}\nplatforms: {testchat: {enabled: true, gateway_restart_notification: false}}\n";
    static final String CONFIG = PLATFORM + "plugins: {enabled: [dreamlog]}\n";
    static final String GROUP = "-100";
    static final String NOOR = "5501";
    static final String ILYA = "5502";

    private final Process process;
    private final Path errors;

    record Message(String chat, String user, String text) {}

    Gateway(RealHermes hermes) throws IOException {
        hermes.write(".env", "TESTCHAT_ALLOWED_USERS=" + NOOR + "," + ILYA + "\nTESTCHAT_HOME_CHANNEL=" + NOOR + "\n");
        errors = hermes.home.resolveSibling("gateway.txt");
        process = hermes.programs
                .builder(
                        RealHermes.PYTHON,
                        "-B",
                        Path.of("src/test/resources/dreamlog/ops/hermes/run_gateway.py")
                                .toAbsolutePath())
                .redirectError(errors.toFile())
                .start();
        // A test's own timeout cannot interrupt the wait for a line.
        process.onExit().orTimeout(5, TimeUnit.MINUTES).exceptionally(late -> process.destroyForcibly());
    }

    /** All that came back, in any chat. */
    String say(String chat, String user, String text) {
        return String.join("\n", together(new Message(chat, user, text)).values());
    }

    /** What was sent, by chat. */
    Map<String, String> together(Message... messages) {
        return exchange(Json.array(
                List.of(messages),
                message -> Json.object()
                        .put("chat", message.chat())
                        .put("user", message.user())
                        .put("name", Map.of(NOOR, "Noor", ILYA, "Ilya").getOrDefault(message.user(), "Sam"))
                        .put("text", message.text())));
    }

    /** Has the scheduler run a job. */
    Map<String, String> tick(Role job) {
        return exchange(Json.object().put("tick", job.script()));
    }

    private Map<String, String> exchange(JsonNode request) {
        try {
            process.outputWriter(UTF_8).append(Json.line(request)).append('\n').flush();
            Optional<String> line = process.inputReader(UTF_8)
                    .lines()
                    .filter(one -> one.startsWith("{\"sent\""))
                    .findFirst();
            assertThat(line).as(Files.readString(errors)).isPresent();
            return line.flatMap(Settings::json)
                    .orElseThrow()
                    .path("sent")
                    .valueStream()
                    .collect(Collectors.groupingBy(
                            one -> one.path("chat").asText(),
                            Collectors.mapping(one -> one.path("text").asText(), Collectors.joining("\n"))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
