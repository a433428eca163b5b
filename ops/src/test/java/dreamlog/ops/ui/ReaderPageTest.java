package dreamlog.ops.ui;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpServer;
import dreamlog.ops.Cli;
import dreamlog.projections.rendering.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The reader's place on the page, with a scripted model on loopback. */
class ReaderPageTest extends InBrowser {
    private static final String CYCLES = "Noor cycles to work";

    /** It confirms the studio in words that the rules miss, learns one fact, and makes up a quote and a number. */
    private static final String ANSWER = """
            {"known": [{"fact": "f1", "message": "m1", "reading": "confirms", "quote": "Back at my usual spot"}],
             "new": [{"text": "Noor cycles to work", "about": "Noor", "evidence": [{"message": "m2", "quote": "I go by bike"}]},
                     {"text": "Noor owns 7 bikes", "about": "Noor", "evidence": [{"message": "m2", "quote": "I go by bike"}]},
                     {"text": "Noor sails", "about": "Noor", "evidence": [{"message": "m2", "quote": "I sail"}]}]}""";

    private HttpServer model;

    @BeforeEach
    void startModel() throws IOException {
        ObjectNode reply = Json.object();
        reply.putArray("choices").addObject().putObject("message").put("content", ANSWER);
        reply.putObject("usage").put("prompt_tokens", 1200).put("completion_tokens", 34);
        byte[] body = Json.line(reply).getBytes(UTF_8);
        model = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        model.createContext("/", exchange -> {
            try (exchange) {
                exchange.getRequestBody().readAllBytes();
                exchange.sendResponseHeaders(200, body.length);
                exchange.getResponseBody().write(body);
            }
        });
        model.start();
    }

    @AfterEach
    void stopModel() {
        model.stop(0);
    }

    private void configure(String mode, int tokens) {
        home.configure("""
                "reader": {"mode": "%s", "max_tokens_per_night": %s, "provider": "local",
                           "local": {"url": "http://127.0.0.1:%s", "model": "scripted"}}""".formatted(mode, tokens, model.getAddress().getPort()));
    }

    private void read(String mode, int tokens) {
        read(mode, tokens, "Back at my usual spot");
    }

    private void read(String mode, int tokens, String first) {
        configure(mode, tokens);
        studio = fact(STUDIO);
        String chat = home.sessions().session("dm", "telegram", "5501");
        home.sessions().db().run("UPDATE sessions SET display_name = 'Noor'");
        Stream.of(first, "I go by bike, every day", STILL)
                .forEach(words -> home.sessions().row(chat, "user", words, Cli.day(1)));
        night(1);
    }

    @Test
    void aNightShowsWhatWasLearnedWhatWasDroppedAndWhatItCost() {
        read("on", 100_000);
        open("nights");
        browser.shows("#reader", "On", "Messages unread\n0", "Tokens this month\n1,234");
        browser.click(".rows", "1 learned");
        browser.shows("main", "Learned by the reader", CYCLES);

        open("reader");
        browser.shows(
                "#read-1",
                "3 messages read",
                "2 readings kept",
                "1,234 tokens",
                CYCLES,
                "Its quote is not in the message\n1",
                "that nobody said\n1");
        browser.lacks("main", "sails", "7 bikes");
        JsonNode sent = cli.json("sent").path(0);
        JsonNode shown = page.get("reader").json().at("/nights/0");
        List.of("night", "tokens", "readings", "dropped")
                .forEach(key -> assertThat(shown.get(key)).isNotNull().isEqualTo(sent.get(key)));

        browser.click("#read-1", CYCLES);
        browser.shows("main", "kept by Dreamlog", "I go by bike", "Scripted read it so");
        cli.json("forget", "L1");
        open("reader");
        browser.shows("#read-1", "Forgotten since");
        assertThat(browser.source()).doesNotContain("cycles");
    }

    @Test
    void compareSetsTheReaderInShadowAgainstTheRules() {
        read("shadow", 100_000);
        open("compare");

        browser.click("main", "Reader against rules");
        browser.shows("#read-differently", STUDIO, "Back at my usual spot", "Confirms", "Sees nothing");
        browser.reload();
        browser.shows("#days", CYCLES, "Learned by the reader");
        assertThat(page.get("reader-comparison", "night", 1).json()).isEqualTo(cli.json("diff", "1", "--reader"));

        browser.click("#days", CYCLES);
        browser.shows("main", "learned in shadow");
        browser.shows(".timeline", "I go by bike");
        assertThat(cli.run("why", "L1").out()).contains("I go by bike", "learned in shadow");
        open("nights");
        browser.shows(".legend", "1\nConfirmations", "2\nRead in shadow");

        configure("on", 100_000);
        night(2);
        browser.shows(".legend", "3\nConfirmations");
    }

    @Test
    void aMessageThatTheReaderCountedIsNoNearMiss() {
        read("on", 100_000, "Back at my usual spot. Does anyone know a pottery studio that takes beginners?");

        open("facts/" + studio);

        browser.shows(".timeline", "Back at my usual spot");
        browser.shows("main", "No other message came close");
        assertThat(page.get("near-misses", "fact", studio, "night", 1).json())
                .as("what the rules alone make of it")
                .hasSize(1);
        assertThat(cli.json("why", Long.toString(studio)).path("near_misses")).isEmpty();
    }

    @Test
    void aReaderThatIsBehindSaysWhyAndItsNightIsNotQuiet() {
        read("on", 10);
        open("nights");

        browser.shows("#reader", "Behind", "its tokens were spent", "Messages unread\n3");
        browser.click(".rows", "3 unread");
        browser.shows("main", "3 messages still waited");
        browser.lacks("main", "quiet", "Confirmations");
    }
}
