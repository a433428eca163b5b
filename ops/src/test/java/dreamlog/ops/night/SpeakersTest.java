package dreamlog.ops.night;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.ops.Cli;
import dreamlog.ops.HomeTest;
import dreamlog.ops.sample.SampleSessions;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Who is taken to have spoken: never a machine, and in a group the right member. */
class SpeakersTest extends HomeTest {
    @ParameterizedTest
    @ValueSource(strings = {"[Cron delivery: morning note]\n" + STILL, "[Noor] /dream " + STILL})
    void aJobOrACommandIsNoEvidenceAndNothingToExtract(String stored) {
        home.configure("\"extract\": {\"min_messages\": 1}");
        fact(STUDIO);
        IntStream.rangeClosed(1, 3)
                .forEach(day -> home.sessions().row(home.sessions().group(), "user", stored, Cli.day(day)));

        assertThat(night(4).path("promotions")).isEmpty();
        assertThat(cli.json("mentions")).isEmpty();
        assertThat(cli.json("gate", "extract").path("messages")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[Cron delivery: dream]\nyes D-1",
                "[Cron delivery: dream]\nCronjob Response: dream\n(job_id: 1)\n-------------\n\nyes D-1\n\nTo stop or manage this job, send me a new message (e.g. \"stop reminder dream\").",
                "Cronjob Response: d\n\nyes D-1"
            })
    void aMirroredCopyOfOurQuestionAnswersNothing(String stored) {
        fact(STUDIO);
        fact("Noor rents the pottery studio on Alder Street");
        assertThat(answeredGate(1).at("/duplicate_pairs/0/proposal").asText()).isEqualTo("D-1");

        home.sessions().row(home.sessions().group(), "user", stored, Cli.day(2));
        night(2);
        assertThat(events("ProposalAnswered")).isEmpty();

        saidAtTheTerminal("yes D-1", 3);
        night(3);
        assertThat(events("ProposalAnswered")).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({
        "whatsapp, 351900000001@s.whatsapp.net, :351900000002, , Noor",
        "signal, +351900000001, :5f1c-uuid, , Noor",
        "feishu, ou_1, :t1:on_1, t1, Noor",
        "feishu, ou_1, :t1, t1, ",
        "signal, +351900000001, '', , "
    })
    void aMembersOwnGroupSessionKeepsItsSpeaker(
            String source, String user, String keyEnd, String thread, String speaker) {
        home.configure("\"extract\": {\"min_messages\": 1}");
        home.sessions()
                .db()
                .run(
                        "INSERT INTO sessions (id, source, user_id, session_key, chat_id, chat_type, thread_id, origin_json) VALUES ('s', ?, ?, ?, ?, 'group', ?, '{\"user_name\": \"Noor\"}')",
                        source,
                        user,
                        "agent:main:" + source + ":group:" + SampleSessions.GROUP + keyEnd,
                        SampleSessions.GROUP,
                        thread);
        home.sessions().row("s", "user", STILL, Cli.day(1));

        String handedOver =
                cli.at(Cli.night(1)).json("gate", "extract").path("messages").toString();
        assertThat(handedOver).contains(STILL);
        assertThat(handedOver.contains("Noor")).isEqualTo(speaker != null);
    }
}
