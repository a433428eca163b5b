package dreamlog.ops.judge;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.Chat;
import dreamlog.ops.Cli;
import dreamlog.ops.sample.HermesHome;
import dreamlog.ops.sample.SampleSessions;
import dreamlog.pipeline.journal.Journal;
import dreamlog.pipeline.judge.JudgeStatus;
import dreamlog.pipeline.judge.providers.Question;
import dreamlog.projections.settings.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What may leave, and what never does. */
class JudgePrivacyTest extends JudgeFixture {
    private static final String SAID = JudgedHome.SAID;
    private static final String SECRET = "my password is Zq81xKv93!pW";

    private void sayIn(String source, String chat, int day) {
        home.hermes
                .sessions()
                .row(
                        home.hermes.sessions().session(source + chat, source, chat),
                        "user",
                        "[Mara] " + SAID,
                        Cli.day(day));
    }

    private List<String> wordsSent() {
        return provider.received.stream()
                .map(request -> Question.from(Settings.json(request.body())
                                .orElseThrow()
                                .path("state")
                                .asText())
                        .words())
                .toList();
    }

    @Test
    void aPairStaysHomeForTheFirstReasonThatApplies() {
        SampleSessions sessions = home.hermes.sessions();
        sessions.say("Mara", SAID + ". " + SECRET + ". " + "la ".repeat(300), Cli.day(1));
        sessions.reply("Mara", SECRET, SAID, Cli.day(2));
        sessions.say("Mara", SAID + ". " + "🐝".repeat(600 - SAID.length() - 1), Cli.day(3));
        sessions.say("Mara", SAID + ". " + "🐝".repeat(600 - SAID.length() - 2), Cli.day(4));
        sessions.say("Mara", SAID + ".\n[Replying to: a ] tail]", Cli.day(5));
        sessions.row(
                sessions.group(),
                "assistant",
                "Do you still keep bees in the orchard?",
                Cli.day(6).minusSeconds(9));
        sessions.say("Mara", "Yes", Cli.day(6));

        has(home.configure("'send_sources':['slack'],'send_from':[]").stats(), "'blocked':{'source':6}");
        has(home.configure("'send_from':[42]").stats(), "'blocked':{'chat':6}");
        has(
                home.configure("'send_from':[" + SampleSessions.GROUP + "]").stats(),
                "'blocked':{'answer':1,'length':1,'quote':1,'unsafe':2},'sent':1");
        has(home.configure("'send_from':[]").stats(), "'blocked':{'chat':6},'cache_hits':0,'vetoes':0");
        has(home.configure("'excerpts':true").stats(), "'blocked':{'answer':1,'quote':1,'unsafe':2},'sent':2");
        assertThat(wordsSent().subList(1, 3)).containsOnly(SAID + ".");
    }

    @Test
    void sessionsWithoutAChatNeedTheirOwnSwitch() {
        home.hermes.sessions().row(home.hermes.sessions().session("terminal", "cli", null), "user", SAID, Cli.day(1));
        home.hermes.sessions().row(home.hermes.sessions().session("nameless", "", null), "user", SAID, Cli.day(2));
        home.hermes.sessions().row(home.hermes.sessions().session("typed", "telegram", null), "user", SAID, Cli.day(3));
        home.hermes.sessions().db().run("UPDATE sessions SET chat_type = 'dm' WHERE id = 'typed'");
        String trust = "'trust_private_chats':true,'trust_sessions_without_chat':true,";

        has(home.configure("'send_sources':['cli','telegram']", trust).stats(), "'blocked':{'chat':2,'origin':1}");
        has(
                home.configure("'send_sources':['cli','telegram'],'send_no_chat_sessions':true", trust)
                        .stats(),
                "'blocked':{'chat':1,'origin':1},'sent':1");
    }

    @Test
    void aChatsOwnStoreAndItsChatMustBothBeListed() throws IOException {
        try (HermesHome other = new HermesHome(folder.resolve("other"))) {
            other.store().add(JudgedHome.BEES, Cli.day(0));
        }
        Files.copy(
                folder.resolve("other/memory_store.db"),
                Files.createDirectory(home.hermes.root().resolve("holographic-chats"))
                        .resolve("telegram--77.db"));
        sayIn("telegram", "-77", 1);
        String promoted = "'chat_stores':{'promote_from':['telegram:-77']},";

        has(home.configure("'send_sources':[]", promoted).stats(), "'blocked':{'fact_store':1}");
        has(home.configure("'send_fact_stores':['telegram:-77']", promoted).stats(), "'blocked':{'chat':1}");
        has(
                home.configure("'send_fact_stores':['telegram:-77'],'send_from':[-77]", promoted)
                        .stats(),
                "'sent':1,'judged':1");
    }

    @Test
    void aFactForgottenInMidNightIsSentNoMoreAndItsRequestIsErased() {
        provider.script = (request, exchange) -> {
            home.hermes.store().forget(1, Cli.day(10));
            FakeProvider.send(exchange, 200, FakeProvider.answer(request, "A"));
        };
        JsonNode report = home.confirmed(4).night();

        has(report.at("/stats/judge"), "'attempts':1,'judged':0,'blocked':{'tombstone':4}");
        has(home.cli.json("judge", "sent").path(0), "'withheld':true,'words':null,'provider':'jev'");
        assertThat(report + home.cli.run("log", "--text").out()).doesNotContain("orchard");
        try (Journal journal = Journal.open(home.context())) {
            assertThat(JudgeStatus.of(home.context(), journal.ledger()).cachedVerdicts())
                    .isZero();
        }
    }

    @Test
    void aKeyFromDotEnvThatIsEchoedBackIsInNoOutputAndNoFile() throws IOException {
        home.environment.clear();
        home.hermes.write(".env", "export DREAMLOG_OPENROUTER_API_KEY=\"" + JudgedHome.KEY + "\"\r\n");
        provider.always(401, "{'model':'" + JudgedHome.KEY + "','error':{'message':'Bad key " + JudgedHome.KEY + "'}}");
        JsonNode report = home.confirmed(1).night();

        assertThat(provider.received)
                .extracting(FakeProvider.Received::authorization)
                .containsExactly("Bearer " + JudgedHome.KEY);
        try (Journal journal = Journal.open(home.context())) {
            JudgeStatus status = JudgeStatus.of(home.context(), journal.ledger());
            assertThat(status.recipients().get(0).keyFound()).isEqualTo("DREAMLOG_OPENROUTER_API_KEY in .env");
            assertThat(status.chats()).extracting(Chat::id).containsExactly(SampleSessions.GROUP);
            assertThat(status.toString()
                            + report
                            + home.warnings
                            + home.cli.run("log", "--text").out())
                    .doesNotContain(JudgedHome.KEY);
        }
        try (Stream<Path> files = Files.walk(home.hermes.root())) {
            for (Path file : files.filter(Files::isRegularFile)
                    .filter(one -> !one.endsWith(".env"))
                    .toList()) {
                try (InputStream in = Files.newInputStream(file)) {
                    assertThat(new String(in.readNBytes(1 << 22), StandardCharsets.ISO_8859_1).contains(JudgedHome.KEY))
                            .as("%s", file)
                            .isFalse();
                }
            }
        }
    }

    /** Everything that must stay is marked with "zq" or made of digits, and the words that may leave have neither. */
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void noQuoteLinkSenderIdTimeSecretOrUnlistedChatReachesARequest(long seed) {
        Random random = new Random(seed);
        List<String> before = List.of(
                "",
                "[Replying to: \"zq one\"]\n\n",
                "[Replying to: \"zq ] zq [zq\nzq\"]\n\n",
                "[Replying to Zq: \"a\"] zq\"]\n\n");
        List<String> after = List.of(
                "",
                " https://zq.invalid/4?zq=[zq]zq",
                " WWW.zq.invalid",
                " zq.invalid/zq",
                " zq.рф/zq",
                " zq.invalid:81/zq",
                " zq+ssh://zq",
                " mailto:zq@zq.invalid",
                " [zq [zq] zq]",
                " [zq](http://zq.invalid)",
                " [see http://zq.invalid/zq]",
                ". " + SECRET,
                "\n[Replying to: \"zq ] zq\"]",
                ". Lovely weather.");
        SampleSessions sessions = home.hermes.sessions();
        for (int i = 0; i < 40; i++) {
            boolean listed = random.nextInt(4) > 0;
            String content = before.get(random.nextInt(before.size())) + "[Mara|zq" + random.nextInt(999) + "] " + SAID
                    + (listed ? "" : " zq") + after.get(random.nextInt(after.size()))
                    + after.get(random.nextInt(after.size()));
            sessions.row(
                    listed ? sessions.group() : sessions.session("zq", "telegram", "555"),
                    "user",
                    content,
                    Cli.day(1).plusSeconds(random.nextInt(700_000)));
        }

        home.configure(
                        "'send_from':[" + SampleSessions.GROUP + "],'excerpts':" + (seed == 3),
                        "'trust_private_chats':true,")
                .night();

        assertThat(wordsSent()).hasSizeGreaterThan(5).noneMatch(words -> words.contains("Mara"));
        assertThat(provider.received)
                .allSatisfy(request -> assertThat(request.body().replace("jev-1.14", ""))
                        .doesNotContainPattern("(?i)zq|\\d|http|password"));
    }
}
