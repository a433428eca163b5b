package dreamlog.ops.ui;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** After a forget, nothing that the server can still reach holds the text: no cache, and no library's buffer. */
class HeapTest extends PageTest {
    @Test
    void aForgetByAnotherProcessLeavesNothingInTheServersLiveHeap() throws IOException, InterruptedException {
        liveTwoNights();
        home.configure("\"recall\": {\"enabled\": true}");
        Process server = cli.process(List.of(), "ui")
                .redirectError(scratch.resolve("warnings").toFile())
                .start();
        try {
            String address = server.inputReader(UTF_8).readLine();
            // Like a browser, this client keeps its connection open if it may.
            HttpClient client = HttpClient.newBuilder()
                    .version(HttpClient.Version.HTTP_1_1)
                    .proxy(HttpClient.Builder.NO_PROXY)
                    .build();
            for (String call : List.of(
                    "near-misses?night=2&fact=" + bees,
                    "facts?filter=all&page=0&query=noor",
                    "night?night=2",
                    "told-where?fact=" + bees,
                    "fact?night=2&fact=" + bees)) {
                assertThat(client.send(
                                        HttpRequest.newBuilder(URI.create(address + "api/" + call))
                                                .build(),
                                        HttpResponse.BodyHandlers.discarding())
                                .statusCode())
                        .isEqualTo(200);
            }
            HttpRequest told = HttpRequest.newBuilder(URI.create(address + "api/told"))
                    .header("Origin", "http://" + URI.create(address).getAuthority())
                    .POST(HttpRequest.BodyPublishers.ofString("message=bees"))
                    .build();
            assertThat(client.send(told, HttpResponse.BodyHandlers.ofString()).body())
                    .contains("behind the garage");
            assertThat(wordsInHeap(server)).containsExactly("behind the garage", "swarmed");

            cli.json("forget", Long.toString(bees));

            // Shorter than the 30 seconds after which the JDK closes an idle connection by itself.
            await().atMost(Duration.ofSeconds(25))
                    .untilAsserted(() -> assertThat(wordsInHeap(server)).isEmpty());
        } finally {
            server.destroyForcibly().waitFor();
        }
    }

    private List<String> wordsInHeap(Process server) throws IOException, InterruptedException {
        Path dump = scratch.resolve("heap.hprof");
        Files.deleteIfExists(dump);
        output(new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "jcmd").toString(),
                Long.toString(server.pid()),
                "GC.heap_dump",
                dump.toString()));
        // Without its zero bytes, UTF-16 reads as Latin-1.
        String heap = Files.readString(dump, ISO_8859_1).replace("\0", "");
        return Stream.of("behind the garage", "swarmed").filter(heap::contains).toList();
    }
}
