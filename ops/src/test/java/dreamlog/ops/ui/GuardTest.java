package dreamlog.ops.ui;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Who is refused. Every request goes to the test's own server; only its headers name others. */
class GuardTest extends PageTest {
    private static final String ANSWER = "proposal=D-1&answer=no";

    @Test
    void withoutTheTokenNothingIsServed() {
        liveTwoNights();
        serve();
        String token = page.address.getPath();
        String nearly = token.substring(0, token.length() - 2) + "x/";

        for (String path : List.of(
                "/",
                "/app.js",
                "/api/nights",
                "/api/pulse",
                nearly,
                nearly + "api/nights",
                token.substring(0, 20),
                "/x" + token)) {
            assertRefused(page.send("GET " + path, "", page.ownHost()));
        }
        assertRefused(page.send("POST /api/answer", ANSWER, page.ownHost(), page.ownOrigin()));

        assertThat(events("ProposalAnswered")).isEmpty();
        assertThat(page.send("GET " + token, "", page.ownHost()).body()).contains("<title>Dreamlog");
    }

    @Test
    void aForeignHostOrOriginIsRefusedEvenWithTheToken() {
        liveTwoNights();
        serve();
        int port = page.address.getPort();
        String read = "GET " + page.address.getPath() + "api/nights";
        String write = "POST " + page.address.getPath() + "api/answer";

        assertRefused(page.send(read, ""));
        assertRefused(page.send(read, "", page.ownHost(), "Host: other.example"));
        assertRefused(page.send(write, ANSWER, page.ownHost()));
        for (String other : List.of(
                "other.example:" + port, "127.0.0.1.other.example:" + port, "127.0.0.1", "127.0.0.1:" + (port - 1))) {
            assertRefused(page.send(read, "", "Host: " + other));
            assertRefused(page.send(read, "", page.ownHost(), "Origin: http://" + other));
            assertRefused(page.send(write, ANSWER, page.ownHost(), "Origin: http://" + other));
            assertRefused(page.send(write, ANSWER, "Host: " + other, "Origin: http://" + other));
        }
        assertRefused(page.send(write, ANSWER, page.ownHost(), "Origin: null"));
        assertThat(page.get("answer", "proposal", "D-1", "answer", "no").status())
                .isEqualTo(404);
        assertThat(events("ProposalAnswered")).isEmpty();

        page.send(write, ANSWER, "Host: localhost:" + port, "Origin: http://localhost:" + port)
                .json();
        assertThat(events("ProposalAnswered")).hasSize(1);
    }

    @Test
    void everyReplyForbidsCachingAndOutsideContent() {
        serve();
        String token = page.address.getPath();

        for (String path : List.of(
                "/", token, token + "views/fact.js", token + "api/pulse", token + "api/nights", token + "none")) {
            assertThat(page.send("GET " + path, "", page.ownHost()).headers())
                    .containsIgnoringCase("Cache-Control: no-store")
                    .contains("default-src 'none'", "frame-ancestors 'none'", "nosniff")
                    .doesNotContain("unsafe-")
                    .doesNotContainIgnoringCase("Access-Control");
        }
    }

    @Test
    void onlyThePagesOwnFilesAreServed() {
        serve();

        for (String name :
                List.of("UiCommand.class", "../demo/month.txt", "%2e%2e/install/gate.py", "views/", "absent.js")) {
            assertThat(page.send("GET " + page.address.getPath() + name, "", page.ownHost())
                            .status())
                    .isEqualTo(404);
        }
    }

    @Test
    void eachStartIsOnLoopbackWithATokenOfItsOwn() {
        serve();
        try (RunningPage other = new RunningPage(cli)) {
            assertThat(List.of(page.address, other.address))
                    .map(URI::toString)
                    .allMatch(url -> url.matches("http://127\\.0\\.0\\.1:\\d+/[0-9a-f]{48}/"));
            assertRefused(page.send("GET " + other.address.getPath(), "", page.ownHost()));
        }
    }

    private static void assertRefused(RunningPage.Reply reply) {
        assertThat(reply.status()).isEqualTo(403);
        assertThat(reply.body()).startsWith("Refused.");
    }
}
