package dreamlog.ops.ui;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.ops.Cli;
import dreamlog.ops.cli.Shell;
import dreamlog.ops.main.Main;
import dreamlog.projections.settings.Settings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The real {@code dreamlog ui} on a thread of this process, and a client that sends exactly the headers it is given. */
final class RunningPage implements AutoCloseable {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private final Thread command;
    final URI address;

    record Reply(int status, String headers, String body) {
        JsonNode json() {
            assertThat(status).as(body).isEqualTo(200);
            return Settings.json(body).orElseThrow();
        }
    }

    RunningPage(Cli cli) {
        Shell shell = new Shell(
                cli.environment,
                ((InstantSource) () -> cli.now).withZone(ZoneOffset.UTC),
                InputStream.nullInputStream(),
                new PrintStream(out, true, UTF_8),
                new PrintStream(err, true, UTF_8),
                false);
        command = new Thread(() -> Main.run(shell, "ui", "--json"));
        command.start();
        await().atMost(Duration.ofMinutes(1)).until(() -> out.toString(UTF_8).endsWith("\n") || !command.isAlive());
        address = URI.create(Settings.json(out.toString(UTF_8))
                .orElseThrow(() -> new AssertionError(warnings()))
                .path("url")
                .asText());
    }

    String warnings() {
        return err.toString(UTF_8);
    }

    String ownHost() {
        return "Host: " + address.getAuthority();
    }

    String ownOrigin() {
        return "Origin: http://" + address.getAuthority();
    }

    /** The parameters are names and values in turn. */
    Reply get(String call, Object... parameters) {
        return send("GET " + address.getPath() + "api/" + call + "?" + encoded(parameters), "", ownHost());
    }

    Reply post(String call, Object... parameters) {
        return send("POST " + address.getPath() + "api/" + call, encoded(parameters), ownHost(), ownOrigin());
    }

    private static String encoded(Object... parameters) {
        return IntStream.range(0, parameters.length / 2)
                .mapToObj(i -> parameters[2 * i] + "=" + URLEncoder.encode(parameters[2 * i + 1].toString(), UTF_8))
                .collect(Collectors.joining("&"));
    }

    Reply send(String methodAndPath, String body, String... headers) {
        List<String> lines = new ArrayList<>(
                List.of(methodAndPath + " HTTP/1.1", "Connection: close", "Content-Length: " + body.length()));
        lines.addAll(List.of(headers));
        try (Socket socket = new Socket(address.getHost(), address.getPort())) {
            socket.getOutputStream().write((String.join("\r\n", lines) + "\r\n\r\n" + body).getBytes(UTF_8));
            String[] reply = new String(socket.getInputStream().readAllBytes(), UTF_8).split("\r\n\r\n", 2);
            return new Reply(Integer.parseInt(reply[0].split(" ", 3)[1]), reply[0], reply[1]);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        command.interrupt();
        await().atMost(Duration.ofMinutes(1)).until(() -> !command.isAlive());
    }
}
