package dreamlog.ops.judge;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.JudgeEvent.ImportedVerdict;
import dreamlog.events.JudgeEvent.Opinion;
import dreamlog.events.JudgeEvent.VerdictsImported;
import dreamlog.ops.Cli;
import dreamlog.ops.sample.SampleSessions;
import dreamlog.pipeline.journal.Journal;
import dreamlog.pipeline.judge.JudgeTimes;
import dreamlog.pipeline.judge.ModelJudge;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.text.Fingerprints;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whole nights against a provider on loopback: modes, caps, fallback, coverage, health and the cache. */
class JudgeNightTest extends JudgeFixture {
    private static final String SURE = FakeProvider.jev("C", 0.85, 0.04, 0.06, 0.9);

    @Test
    void nothingIsSentWhenOffMisconfiguredUnlistedOrRehearsed() {
        home.confirmed(2);
        assertThat(home.configure("'mode':'off'").stats().isMissingNode()).isTrue();
        has(home.configure("'tau':'0.5'").stats(), "'mode':'off'");
        has(home.configure("'send_from':[],'send_sources':[]").stats(), "'blocked':{'source':2},'effective':'veto'");
        has(home.configure("").night(true, home.judge(null, null)).at("/stats/judge"), "'eligible':2,'judged':0");

        home.hermes.write(
                "replay.jsonl",
                ("garbage\n{'provider':'jev','fact':'" + JudgedHome.BEES + "','words':'" + JudgedHome.SAID
                                + "','response':" + SURE + "}\n")
                        .replace('\'', '"'));
        has(
                home.night(false, home.judge(null, home.hermes.root().resolve("replay.jsonl")))
                        .at("/stats/judge"),
                "'vetoes':2");
        assertThat(provider.received).isEmpty();
        assertThat(home.cli.json("judge", "sent")).isEmpty();
    }

    @Test
    void vetoTakesAPromotionThatShadowKeepsAndEveryModeReplaysWithTheProviderGone() {
        home.confirmed(4);
        List<JsonNode> reports = Stream.of("veto", "shadow", "off")
                .map(mode -> home.configure("'mode':'" + mode + "'").night())
                .toList();
        provider.close();

        assertThat(reports)
                .extracting(report -> Cli.ids(report, "promotions"))
                .containsExactly(List.of(), List.of(1L), List.of(1L));
        has(
                reports.get(0).at("/stats/judge"),
                "'sent':4,'attempts':4,'vetoes':4,'outcomes':{'jev':{'ok':4}},'coverage':{'confirm':1.0,'promotion':1.0},'stop_reason':null");
        has(reports.get(1).at("/stats/judge"), "'sent':0,'cache_hits':4,'vetoes':4");
        for (int night = 1; night <= reports.size(); night++) {
            assertThat(home.cli.run("replay", String.valueOf(night), "--json").out())
                    .isEqualTo(Json.pretty(reports.get(night - 1)));
        }
        has(home.cli.json("audit"), "'ok':true");
    }

    @ParameterizedTest
    @CsvSource({"C,0.5,0.2,0.7,1", "C,0.4,0.3,0.6,0", "A,0.85,0.9,0.0,0"})
    void aVetoNeedsAnotherLabelAndConfidenceOfAtLeastTau(
            String letter, double confidence, double a, double c, int vetoes) {
        provider.always(200, FakeProvider.jev(letter, confidence, a, 0.1, c));

        has(
                home.confirmed(1).configure("'providers':['jev','openai']").stats(),
                "'attempts':1,'judged':1,'vetoes':" + vetoes);
    }

    @Test
    void theCapsHoldWithRetriesIncluded() {
        home.confirmed(8);
        has(home.configure("'max_attempts':0").stats(), "'attempts':0,'stop_reason':'attempts'");
        has(home.configure("'max_cost_usd':0").stats(), "'attempts':0,'stop_reason':'cost'");
        has(
                home.configure("")
                        .night(false, home.judge(Instant.now().plusSeconds(60), null))
                        .at("/stats/judge"),
                "'attempts':0,'stop_reason':'deadline'");
        provider.always(503, "");
        has(
                home.configure("'max_attempts':2").stats(),
                "'attempts':2,'sent':1,'stop_reason':'attempts','outcomes':{'jev':{'fail_net':1}}");
        provider.always(200, SURE.replace("0.000016", "0.01"));
        has(home.configure("'max_cost_usd':0.025").stats(), "'attempts':3,'cost_usd':0.03,'stop_reason':'cost'");
        assertThat(home.requests()).isEqualTo(5);
    }

    @Test
    void underHalfAppliesNoVetoAndExactlyHalfDoes() {
        home.confirmed(8);
        JsonNode thin = home.configure("'max_attempts':3").night();

        has(thin.at("/stats/judge"), "'judged':3,'vetoes':3,'effective':'degraded'");
        assertThat(thin.at("/promotions/0/mentions").asInt()).isEqualTo(8);
        has(home.configure("'max_attempts':1").stats(), "'judged':4,'cache_hits':3,'effective':'veto'");
    }

    @Test
    void pairsThatCouldChangeTheReportGoFirst() {
        home.confirmed(1).hermes.store().add("Mara plays the cello", Cli.day(0));
        IntStream.rangeClosed(2, 6)
                .forEach(day -> home.hermes.sessions().say("Mara", "I play the cello", Cli.day(day)));

        home.configure("'max_attempts':5").night();

        assertThat(provider.received)
                .hasSize(5)
                .allMatch(request -> request.body().contains("cello"));
    }

    @ParameterizedTest
    @CsvSource({
        "503,,6,fail_net,2",
        "401,,1,fail_auth,1",
        "403,,2,fail_auth,2",
        "402,,1,no_credit,1",
        "429,3600,1,fail_net,1",
        "200,,5,unknown,5"
    })
    void aFailingProviderGivesWayToTheNext(int status, String retryAfter, int tried, String outcome, int pairs) {
        provider.script = (request, exchange) -> {
            boolean first = request.path().equals("/jev");
            FakeProvider.send(
                    exchange,
                    first ? status : 200,
                    first ? "" : FakeProvider.answer(request, "C"),
                    "Retry-After",
                    String.valueOf(retryAfter));
        };

        has(
                home.confirmed(5).configure("'providers':['jev','openai']").stats(),
                "'attempts':" + (tried + 5) + ",'effective':'veto','outcomes':{'jev':{'" + outcome + "':" + pairs
                        + "},'openai':{'ok':5}}");
        assertThat(home.warnings).anyMatch(warning -> warning.contains("provider jev failed"));
    }

    @Test
    void onceAProviderHasAnsweredSeveralPairsAreAskedAtOnce() {
        CountDownLatch together = new CountDownLatch(4);
        provider.script = (request, exchange) -> {
            if (home.requests() > 1) {
                together.countDown();
                together.await();
            }
            FakeProvider.send(exchange, 200, SURE);
        };

        has(home.confirmed(5).stats(), "'attempts':5,'judged':5");
    }

    @Test
    void aRetryWaitsAsItIsToldAndNotAsItWould() {
        home.pace = new JudgeTimes(
                Duration.ofSeconds(20), Duration.ofSeconds(10), Duration.ofSeconds(10), Duration.ofHours(1));
        provider.script = (request, exchange) ->
                FakeProvider.send(exchange, home.requests() == 1 ? 429 : 200, SURE, "retry-after-ms", "150");

        has(home.confirmed(1).stats(), "'attempts':2,'judged':1");
        assertThat(Duration.ofNanos(provider.received.get(1).nanos()
                        - provider.received.get(0).nanos()))
                .isGreaterThanOrEqualTo(Duration.ofMillis(150));
    }

    @Test
    void withoutAKeyEvenAFullCacheIsDegradedAndTheThirdSuchNightAlerts() {
        home.confirmed(2).night();
        home.environment.clear();

        has(
                home.stats(),
                "'judged':2,'effective':'degraded','stop_reason':'providers_off','outcomes':{'jev':{'no_key':1}}");
        assertThat(home.night().path("alerts")).isEmpty();
        has(home.night().at("/alerts/0"), "'kind':'judge_degraded','nights':3");
        assertThat(home.night().path("alerts")).isEmpty();
    }

    @Test
    void anUnexpectedExceptionCostsTheVerdictsAndNotTheNight() {
        JsonNode report = home.confirmed(4).night(false, ModelJudge.standIn(question -> {
            throw new IllegalStateException(question.text());
        }));

        has(
                report.at("/stats/judge"),
                "'stop_reason':'error: IllegalStateException','judged':0,'effective':'degraded'");
        assertThat(Cli.ids(report, "promotions")).containsExactly(1L);
        assertThat(home.warnings.toString()).doesNotContain("bees");
    }

    @Test
    void theCacheMissesAfterAnEditADelistingAnotherModelOr90Days() {
        String wide = "'windows':{'corroboration_days':200},";
        home.confirmed(1).configure("", wide).night();
        home.hermes.write("dreamlog/checkpoint", "corrupt");
        has(home.stats(), "'cache_hits':1");
        has(home.configure("'providers':['openai']", wide).stats(), "'sent':1");
        has(home.configure("'jev':{'model':'typesafe/jev-1.16'}", wide).stats(), "'sent':1");
        home.hermes.store().change(1, JudgedHome.BEES + ".", Cli.day(0));
        has(home.stats(), "'sent':1");
        home.day += 89;
        has(home.stats(), "'cache_hits':1");
        has(home.stats(), "'cache_hits':0,'sent':1");
    }

    @Test
    void anImportedVerdictAnswersOnAMissButIsNeverSampled() {
        home.hermes.store().db().run("UPDATE facts SET fact_id = 7, content = 'Mara keeps bees'");
        home.hermes.store().db().run("DELETE FROM fact_versions");
        String session = home.hermes.sessions().session("s1", "telegram", SampleSessions.GROUP);
        home.hermes
                .sessions()
                .row(session, "user", "[Mara] I keep bees", Cli.day(1).plusMillis(500));
        String message = hash("s1", Cli.day(1).getEpochSecond() + ".5", "[Mara] I keep bees");
        String key = hash("7", message, "1") + ":" + hash("1", "Mara keeps bees", "I keep bees");
        try (Journal journal = Journal.open(home.context())) {
            Opinion opinion =
                    new Opinion("unrelated", 0.85, Map.of("confirms", 0.04, "contradicts", 0.06, "unrelated", 0.9));
            journal.append(new VerdictsImported(
                    List.of(new ImportedVerdict(journal.log().digests().of(key), "7", "jev", opinion, Cli.day(2)))));
        }

        has(home.stats(), "'cache_hits':1,'sent':0,'vetoes':1");
        assertThat(home.cli.run("judge", "score").exit()).isEqualTo(1);
        has(home.configure("'providers':['openai']").stats(), "'cache_hits':0,'sent':1");
    }

    private static String hash(String... parts) {
        return Fingerprints.hex("SHA-256", String.join("\u001f", parts), 32);
    }
}
