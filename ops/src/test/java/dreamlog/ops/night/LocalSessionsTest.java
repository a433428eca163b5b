package dreamlog.ops.night;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.events.Chat;
import dreamlog.events.EventJson;
import dreamlog.events.SessionEvent.MessageReceived;
import dreamlog.events.SessionEvent.Speech;
import dreamlog.events.Voice;
import dreamlog.ops.Cli;
import dreamlog.ops.memory.WritingHome;
import dreamlog.ops.reader.ScriptedModel;
import dreamlog.pipeline.journal.Journal;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The terminal is the owner, however Hermes stores its sessions, and a job's session is nobody. */
class LocalSessionsTest extends WritingHome {
    @BeforeEach
    void onePerson() {
        home.write("dreaming.json", "{\"apply\": {\"mode\": \"auto\"}}");
        deliverTo(NOOR);
        fact(STUDIO);
        saidInPrivate(NOOR, "Good morning", 0);
    }

    private void typed(String session, int day) {
        home.sessions().row(session, "user", STILL, Cli.day(day));
    }

    @ParameterizedTest
    @ValueSource(strings = {"old", "cli", "tui", "gui", "acp", "local"})
    void onePersonAtTheTerminalAndOnTelegramIsOnePerson(String source) {
        for (int day = 1; day <= 2; day++) {
            typed(
                    source.equals("old")
                            ? home.sessions().session("s" + day, "cli", null)
                            : home.sessions().local("local-a" + day, source),
                    day);
        }

        assertThat(note(2)).contains("Remembered: " + STUDIO + " (said on 2 days)");
        assertThat(dream(NOOR, "why pottery")).contains(STILL);
        assertThat(cli.run("doctor").out()).doesNotContain("Several accounts");
    }

    @Test
    void aSourceThatHermesRewritesCopiesNothingAgain() {
        typed(home.sessions().local("local-a1", "tui"), 1);
        note(1);
        home.sessions().db().run("UPDATE sessions SET source = 'local' WHERE source = 'tui'");
        note(2);

        assertThat(events("MessageReceived")).hasSize(2);
        assertThat(events("MessageWithdrawn")).isEmpty();
    }

    @Test
    void whatAnEarlierReleaseLoggedAsAChatIsTheTerminalAndIsNotCopiedAgain() throws IOException {
        long row = home.sessions().row(home.sessions().local("local-a1", "local"), "user", STILL, Cli.day(1));
        String chat = "{\"source\": \"tui\", \"id\": \"local-a1\", \"type\": \"dm\"}";
        Chat stored = EventJson.mapper().readValue(chat, Chat.class);
        try (Journal journal = Journal.open(cli.context(Cli.night(1), point -> {}))) {
            String digest = journal.log()
                    .digests()
                    .of("tui:local-a1:\nlocal-owner\n" + Cli.day(1).toEpochMilli() + "\n" + STILL);
            journal.write(() -> journal.add(sealer -> new MessageReceived(
                    1,
                    row,
                    Cli.day(1),
                    digest,
                    stored,
                    "local-owner",
                    new Speech(sealer.seal(STILL), null, null, null, false, false, null))));
        }
        saidInPrivate(NOOR, STILL, 2);

        assertThat(note(2)).contains("Remembered: " + STUDIO + " (said on 2 days)");
        assertThat(events("MessageReceived")).hasSize(3);
        assertThat(events("MessageWithdrawn")).isEmpty();
        assertThat(new Voice("tui:local-a1", false, "tui:local-owner")).isEqualTo(Voice.TERMINAL);
    }

    @ParameterizedTest
    @CsvSource({"cli, local, false", "cli, gui, false", "tui, tui, false", "local-a1, cli, false", "5502, cli, true"})
    void anExcludedTerminalIsNotSent(String excluded, String source, boolean sent) throws IOException {
        try (ScriptedModel model = new ScriptedModel()) {
            model.script = ScriptedModel.finding(Map.of());
            home.configure("\"reader\": {\"mode\": \"on\", \"exclude_chats\": [\"" + excluded + "\"], "
                    + model.settings() + "}");
            home.sessions().row(home.sessions().local("local-a1", source), "user", "I take up the cello", Cli.day(1));
            night(1);

            assertThat(model.requests.toString().contains("cello")).isEqualTo(sent);
        }
    }

    @ParameterizedTest
    @CsvSource({"cron, cron", "local, cron", "'', ''", "local, subagent", "acp, acp"})
    void aJobOrADistrustedSurfaceIsNoEvidence(String source, String created) {
        home.configure("\"untrusted_sources\": [\"acp\"]");
        home.sessions().db().run("ALTER TABLE sessions ADD COLUMN created_source TEXT");
        typed(home.sessions().local("local-c0", source), 1);
        home.sessions().db().run("UPDATE sessions SET created_source = ? WHERE id = 'local-c0'", created);
        night(1);

        assertThat(cli.json("mentions")).isEmpty();
    }
}
