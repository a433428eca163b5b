package dreamlog.ops.judge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.pipeline.judge.providers.Provider;
import dreamlog.pipeline.judge.providers.Question;
import dreamlog.pipeline.judge.providers.Reply;
import dreamlog.pipeline.models.Outcome;
import dreamlog.projections.settings.Settings;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** Single attempts over real HTTP: what each response means. */
class JudgeProvidersTest extends JudgeFixture {
    private static final Question QUESTION = new Question("Mara keeps bees", "My bees swarmed 🐝");
    private static final String JEV = FakeProvider.jev("C", 0.85, 0.04, 0.06, 0.9);
    private static final String OPENAI = FakeProvider.openAi("unrelated", 0.04, 0.06, 0.9);
    private static final String CHAT =
            "{'choices':[{'message':{'content':'C'},'logprobs':{'content':[{'token':'C','top_logprobs':["
                    + "{'token':'C','logprob':-0.3},{'token':' A','logprob':-2.3},{'token':'B','logprob':-3.0}]}]}}]}";

    private final Map<String, Provider> made = new HashMap<>();

    private Provider named(String name) {
        return made.computeIfAbsent(name, key -> {
            home.configure(name.matches("jev|openai") ? "'providers':['" + name + "']" : home.local(name));
            return home.providers().of(home.context()).get(0);
        });
    }

    private Reply reply(String name, int status, String body, String... headers) {
        provider.always(status, body, headers);
        return named(name).ask(QUESTION, Duration.ofSeconds(10));
    }

    private String meaning(String name, int status, String body, String... headers) {
        Reply reply = reply(name, status, body, headers);
        return reply.outcome().code() + " " + reply.ending().next();
    }

    @Test
    void eachProviderGetsItsOwnShapeAndOnlyItsOwnKey() {
        assertThat(reply("jev", 200, JEV).model()).isEqualTo("typesafe/jev-1.14-20261014");
        assertThat(reply("openai", 200, OPENAI).costUsd()).isCloseTo(0.000021, within(1e-12));
        assertThat(reply("systemone", 200, JEV).costUsd()).isZero();
        assertThat(reply("chat", 200, CHAT).opinion().confidence()).isCloseTo(0.7474, within(1e-4));

        assertThat(provider.received)
                .extracting(request -> request.path() + " " + request.authorization())
                .containsExactly(
                        "/jev Bearer " + JudgedHome.KEY,
                        "/openai Bearer sk-openai-test",
                        "/v1/systemone null",
                        "/v1/chat/completions null");
        List<JsonNode> bodies = provider.received.stream()
                .map(request -> Settings.json(request.body()).orElseThrow())
                .toList();
        assertThat(List.of(
                        bodies.get(0).at("/state"),
                        bodies.get(1).at("/input"),
                        bodies.get(2).at("/state"),
                        bodies.get(3).at("/messages/1/content")))
                .extracting(JsonNode::asText)
                .containsOnly("Fact: Mara keeps bees\nMessage: My bees swarmed 🐝");
        assertThat(bodies.get(0).at("/questions/rel/criteria").fieldNames())
                .toIterable()
                .containsExactly("A", "B", "C");
        assertThat(bodies.get(1).findValuesAsText("value")).containsExactly("confirms", "contradicts", "unrelated");
        has(bodies.get(3), "'max_tokens':1,'logprobs':true,'model':'small'");
    }

    @Test
    void everyStatusHasItsMeaning() {
        Map.of(
                        "fail_net RETRY",
                        List.of(408, 429, 500, 501, 502, 503, 504, 524, 529),
                        "fail_net DONE",
                        List.of(301, 307),
                        "fail_auth OFF",
                        List.of(401),
                        "fail_auth OFF_IF_REPEATED",
                        List.of(403),
                        "no_credit OFF",
                        List.of(402),
                        "fail_request OFF",
                        List.of(400, 404, 409, 413))
                .forEach((meant, statuses) -> statuses.forEach(status -> {
                    assertThat(meaning("jev", status, "<html>Oops</html>"))
                            .as("HTTP %d", status)
                            .isEqualTo(meant);
                    assertThat(meaning("jev", 200, "{'error':{'code':" + status + "}}"))
                            .as("%d in a 200", status)
                            .isEqualTo(meant);
                }));
        assertThat(meaning("jev", 402, "", "Retry-After", "1")).isEqualTo("fail_net RETRY");
        assertThat(meaning("openai", 409, "")).isEqualTo("fail_net RETRY");
        assertThat(meaning("openai", 400, "", "x-should-retry", "true")).isEqualTo("fail_net RETRY");
        assertThat(meaning("openai", 500, "", "x-should-retry", "false")).isEqualTo("fail_net DONE");
        assertThat(meaning("openai", 429, "{'error':{'code':'insufficient_quota'}}"))
                .isEqualTo("no_credit OFF");
        assertThat(meaning("systemone", 501, "")).isEqualTo("fail_request OFF");
    }

    @Test
    void retryAfterIsReadInEveryForm() {
        assertThat(reply("jev", 429, "", "Retry-After", "3").ending().pause()).hasSeconds(3);
        assertThat(reply("jev", 429, "", "Retry-After", "3", "retry-after-ms", "250")
                        .ending()
                        .pause())
                .hasMillis(250);
        assertThat(reply("jev", 429, "", "Retry-After", "Thu, 01 Jan 2015 00:00:00 GMT")
                        .ending()
                        .pause())
                .isZero();
        assertThat(reply("jev", 429, "", "Retry-After", "Fri, 01 Jan 2100 00:00:00 GMT")
                        .ending()
                        .pause())
                .hasDays(1);
        assertThat(reply("jev", 429, "", "Retry-After", "9".repeat(40)).ending().pause())
                .hasDays(1);
        assertThat(reply("jev", 429, "", "Retry-After", "soon").ending().pause())
                .isNull();
    }

    @Test
    void anAnswerThatIsNotWholeAndConsistentIsUnknown() {
        Map.of(
                        "jev",
                                List.of(
                                        "",
                                        "<html>",
                                        JEV + "x",
                                        "{'answers':{}}",
                                        JEV.replace("{'rel'", "{'other':{},'rel'"),
                                        JEV.replace("'choice','choice'", "'refusal','choice'"),
                                        JEV.replace(":'C'", ":['C']"),
                                        JEV.replace(":'C'", ":true"),
                                        JEV.replace(":'C'", ":'A'"),
                                        JEV.replace("0.9", "NaN"),
                                        JEV.replace("0.9", "'0.9'"),
                                        JEV.replace("0.9", "0.87"),
                                        JEV.replace("0.85", "1.5"),
                                        JEV.replace("'B'", "'A'"),
                                        JEV.replace(",'B':0.06", ""),
                                        JEV.replace("'B'", "'D':0,'B'"),
                                        JEV.replace("{'A':0.04,'B':0.06,'C':0.9}", "[0.04,0.06,0.9]"),
                                        JEV.replace("probabilities", "other")),
                        "openai",
                                List.of(
                                        "{'answers':[{'type':'refusal','name':'rel'}]}",
                                        "{'answers':[]}",
                                        OPENAI.replace("]}]", "]},{}]"),
                                        OPENAI.replace("'rel'", "'other'"),
                                        OPENAI.replace("contradicts", "confirms"),
                                        OPENAI.replace("'confidence':0.85,", "")),
                        "chat",
                                List.of(
                                        "{'choices':[{'message':{'content':'C'},'logprobs':null}]}",
                                        CHAT.replace("'content':'C'", "'content':'','reasoning':'C'"),
                                        CHAT.replace("-0.3", "-2")))
                .forEach((name, bodies) -> bodies.forEach(
                        body -> assertThat(meaning(name, 200, body)).as(body).isEqualTo("unknown DONE")));
        assertThat(meaning("jev", 200, JEV.replace("0.9", "0.89"))).isEqualTo("ok DONE");
        assertThat(meaning("jev", 200, FakeProvider.jev("C", 0.25, 0.5, 0, 0.5)))
                .isEqualTo("ok DONE");
    }

    @Test
    void confidenceIsReportedInTheCloudAndComputedLocally() {
        String byEntropy = FakeProvider.jev("C", 0.27, 0.1, 0.2, 0.7);

        assertThat(reply("jev", 200, byEntropy).opinion().confidence()).isEqualTo(0.27);
        assertThat(reply("jev", 200, byEntropy.replace("'confidence':0.27,", ""))
                        .opinion()
                        .confidence())
                .isCloseTo(0.55, within(1e-9));
        assertThat(reply("systemone", 200, byEntropy).opinion().confidence()).isCloseTo(0.55, within(1e-9));
    }

    @Test
    void anAttemptWithoutAPriceIsChargedAllTheSame() {
        assertThat(reply("jev", 200, JEV.replace("usage", "other")))
                .extracting(Reply::outcome, Reply::costUsd)
                .containsExactly(Outcome.OK, 0.0002);
        assertThat(reply("jev", 200, JEV.replace("0.000016", "-1")).costUsd()).isEqualTo(0.0002);
        assertThat(reply("jev", 500, "").costUsd()).isEqualTo(0.0002);
    }

    @Test
    void aBodyMayHave65536Bytes() {
        assertThat(meaning("jev", 200, JEV + " ".repeat(65_536 - JEV.length()))).isEqualTo("ok DONE");
        assertThat(meaning("jev", 200, JEV + " ".repeat(65_537 - JEV.length()))).isEqualTo("unknown DONE");
    }

    @Test
    void aHangADripACutAndARefusedConnectionAreNetworkFailures() {
        List<FakeProvider.Script> troubles = List.of(
                (request, exchange) -> new CountDownLatch(1).await(),
                (request, exchange) -> {
                    exchange.sendResponseHeaders(200, 0);
                    while (!new CountDownLatch(1).await(20, TimeUnit.MILLISECONDS)) {
                        exchange.getResponseBody().write(' ');
                        exchange.getResponseBody().flush();
                    }
                },
                (request, exchange) -> {
                    exchange.sendResponseHeaders(200, 500);
                    exchange.getResponseBody().write('{');
                });
        for (FakeProvider.Script trouble : troubles) {
            provider.script = trouble;
            assertThat(named("jev").ask(QUESTION, Duration.ofMillis(200)).outcome())
                    .isEqualTo(Outcome.FAIL_NET);
        }
        provider.close();
        assertThat(meaning("jev", 200, JEV)).isEqualTo("fail_net RETRY");
    }

    @Test
    void neitherARedirectNorAProxyIsFollowed() {
        try (FakeProvider elsewhere = new FakeProvider()) {
            System.setProperty("http.proxyHost", "127.0.0.1");
            System.setProperty(
                    "http.proxyPort", String.valueOf(elsewhere.address("").getPort()));
            System.setProperty("http.nonProxyHosts", "");

            assertThat(meaning(
                            "jev",
                            307,
                            "",
                            "Location",
                            elsewhere.address("/jev").toString()))
                    .isEqualTo("fail_net DONE");
            assertThat(elsewhere.received).isEmpty();
        } finally {
            List.of("http.proxyHost", "http.proxyPort", "http.nonProxyHosts").forEach(System::clearProperty);
        }
    }

    @Test
    void anAddressOffThisMachineOrACloudModelTurnsTheJudgeOff() {
        for (String url : List.of(
                "",
                "http://models.invalid",
                "http://127.0.0.1.invalid",
                "http://127.0.0.1@models.invalid",
                "http://localhost:99999",
                "ftp://localhost")) {
            assertThat(home.configure("'providers':['local'],'local':{'url':'" + url + "'}")
                            .context()
                            .settings()
                            .judgeProblem())
                    .get()
                    .asString()
                    .contains("loopback");
        }
        for (String url :
                List.of("http://localhost:11434/v1", "http://[::1]:8080/", "http://127.0.0.1:1234/v1/systemone")) {
            assertThat(home.configure("'providers':['local'],'local':{'url':'" + url + "'}")
                            .context()
                            .settings()
                            .judgeProblem())
                    .isEmpty();
        }
        JsonNode stats = home.confirmed(1)
                .configure(home.local("chat").replace("small", "gpt-oss:120b-cloud"))
                .stats();
        has(stats, "'mode':'off'");
        assertThat(stats.path("problem").asText()).contains("cloud model");

        provider.models = "{'models':[{'name':'small:latest','remote_host':'https://cloud.invalid'}]}";
        has(
                home.configure(home.local("chat")).stats(),
                "'outcomes':{'local':{'cloud_model':1}},'effective':'degraded'");
        assertThat(provider.received).isEmpty();
    }
}
