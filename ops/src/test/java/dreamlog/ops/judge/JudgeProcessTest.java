package dreamlog.ops.judge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dreamlog.ops.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** What only a process of its own can show. */
class JudgeProcessTest extends JudgeFixture {
    private Process night(String... jvmOptions) throws IOException {
        return home.cli
                .process(List.of(jvmOptions), "night", "--now", Cli.night(10).toString())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("output").toFile())
                .start();
    }

    @Test
    void withTheJudgeOffNoneOfItsCodeAndNoHttpClientIsLoaded() throws IOException, InterruptedException {
        home.confirmed(3).configure("'mode':'off'");

        assertThat(night("-verbose:class").waitFor()).isZero();
        // Chronicle names the abstract HttpURLConnection, and the JDK's ciphers parse an http URL. Neither is a client.
        assertThat(Files.readAllLines(folder.resolve("output")))
                .anyMatch(line -> line.contains("dreamlog.projections.report.deciding.Decider "))
                .noneMatch(Pattern.compile(
                                "dreamlog\\.\\w+\\.judge\\.(?!Judge )|resilience4j|\\.net\\.http\\.|sun\\.net\\.www\\.(http\\.|protocol\\.http\\.Http)")
                        .asPredicate());
    }

    @Test
    void aNightKilledAfterSendingDoesNotPayAgainForItsVerdicts() throws IOException, InterruptedException {
        home.confirmed(5).configure(home.local("systemone"));
        provider.script = (request, exchange) -> {
            if (home.requests() == 4) {
                new CountDownLatch(1).await();
            }
            FakeProvider.send(exchange, 200, FakeProvider.answer(request, "C"));
        };
        Process night = night();
        try {
            await().atMost(Duration.ofMinutes(2)).until(() -> home.requests() == 4);
        } finally {
            night.destroyForcibly().waitFor();
        }

        assertThat(home.cli.json("judge", "sent").findValuesAsText("outcome"))
                .containsExactly("ok", "ok", "ok", "unanswered");
        has(home.stats(), "'cache_hits':3,'sent':2,'judged':5");
    }
}
