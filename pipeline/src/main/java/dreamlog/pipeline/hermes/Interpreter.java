package dreamlog.pipeline.hermes;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.TextNode;
import dreamlog.events.Failure;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Settings;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Runs Python where Hermes can be imported.
 *
 * @param executable a Python, or the command {@code hermes} of an install that manages its own and has no virtual environment
 */
public record Interpreter(Path executable, Map<String, String> environment) {
    /** What follows a Python to make it the command {@code hermes}. */
    public static final List<String> AS_HERMES = List.of("-I", "-m", "hermes_cli.main");

    private static final String BOOTSTRAP_END = "runpy.run_module(";
    private static final int LIMIT_SECONDS = 120;

    /** {@code hermes update} may leave a checkout's virtual environment behind, beside the command that replaces it. */
    public static Optional<Path> successorOf(Path python) {
        return Optional.ofNullable(python.getParent())
                .map(Path::getParent)
                .filter(venv -> venv.endsWith("venv") || venv.endsWith(".venv"))
                .map(venv -> venv.resolveSibling(".hermes/bin/hermes"))
                .filter(Files::isExecutable);
    }

    public boolean managed() {
        return executable.endsWith("hermes");
    }

    /** A managed Python moves with each update, and finds Hermes only through the bootstrap that Hermes prints for it. */
    public List<String> commandFor(String script) {
        if (!managed()) {
            // Isolated, so that no module in the working folder can stand in for one of Hermes's.
            return List.of(executable.toString(), "-I", "-c", script);
        }
        List<String> command = run(List.of(executable.toString(), "--print-runtime-command"), "")
                .lines()
                .flatMap(line -> Settings.json(line).stream())
                .map(Settings::strings)
                .filter(words -> words.size() > 1 && words.get(words.size() - 1).contains(BOOTSTRAP_END))
                .findFirst()
                .map(ArrayList::new)
                .orElseThrow(() -> new Failure(executable + " does not name its Python. Check `hermes doctor`."));
        String bootstrap = command.remove(command.size() - 1);
        // A JSON string is a Python string too, and one expression fits wherever that ending stood.
        command.add(bootstrap.substring(0, bootstrap.lastIndexOf(BOOTSTRAP_END)) + "exec("
                + Json.line(TextNode.valueOf(script)) + ", {'__name__': '__main__'})");
        return command;
    }

    /** Its errors are dropped: Hermes's own messages could quote a prompt or a key. */
    ProcessBuilder builder(List<String> command) {
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().clear();
        environment.forEach((name, value) -> builder.environment().put(name, value.replace("\0", "")));
        return builder;
    }

    /** What the command prints. */
    public String run(List<String> command, String input) {
        try {
            Process process = builder(command).start();
            CompletableFuture<?> limit = process.onExit()
                    .orTimeout(LIMIT_SECONDS, TimeUnit.SECONDS)
                    .exceptionally(late -> process.destroyForcibly());
            try (OutputStream in = process.getOutputStream()) {
                in.write(input.getBytes(UTF_8));
            }
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            limit.join();
            return output;
        } catch (IOException e) {
            throw Failure.ofFile("run", executable, e);
        }
    }
}
