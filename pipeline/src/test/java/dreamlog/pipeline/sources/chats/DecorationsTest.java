package dreamlog.pipeline.sources.chats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class DecorationsTest {
    static Stream<String> wrappedHello() {
        return Stream.of(
                "hello",
                "\"hello\"",
                "\0json:[{\"type\":\"text\",\"text\":\"hello\"},{\"type\":\"image_url\"}]",
                "hello\n[screenshot]",
                "hello\n\n[Cron delivery: morning note]\nstudio",
                "hello\n/dream forget the studio",
                "[/learn] The user wants you to learn.\n\nTHE REQUEST:\nhello\n\nThe request is open-ended and studio",
                "[/plan — plan mode]\n\nRules of the studio.\nTask to plan:\nhello\n\nHow to plan a studio.",
                "hello\n\n--- Context Warnings ---\n- studio\n\n--- Attached Context ---\n\nstudio",
                "hello\n\n--- Attached Context ---\n\nfile\n\n[New message]\nstudio",
                "[Quoted message]:\nI rent\n\na studio\n\nhello",
                "[Quoted message]: (image)\n\nhello",
                "[Replying to: \"x\"]\n\n[The user sent a voice message~ Here's what they said: \"studio\"]\n\nhello",
                "[Replying to: \"x\"]\n\n[The user sent a voice message~ Here's what they said: \"studio\"] more\"]\n\nhello",
                "[Sat 2026-03-14 09:15:00 CET] [2026-03-14T09:15:00+0100] hello",
                "[Replying to: \"a ] and \"]\n\n more\"]\n\nhello",
                "[Replying to your previous message: \"x\"]\n\n[The user sent a voice message~ Here's what they said: \"hello\"]",
                "[Replying to your previous message: \"a ] studio\"]\n\n\"hello\"",
                "[Replying to an earlier scheduled cron delivery: \"1] studio\n\nD-1\"]\n\nhello",
                "[Replying to an earlier scheduled cron delivery: 1] studio]\n\nhello",
                "hello\n/hermes dream forget the studio",
                "[Triggering message id: 5 via the discord tools.]\n\nhello",
                "[The user sent an image~ Here's what I can see:\na ] studio]\n[If you need a closer look, use vision_analyze with image_url: /a ~]\n\nhello",
                "[The user sent a document: 'a [1].pdf'. Saved.]\n\n[User sent a video: /b]\n\nhello",
                "hello\n\n[The user sent an audio file attachment: /c]",
                "[Recent channel messages]\n[Ilya] I rent a studio\n\n[New message]\nhello",
                "[Thread context — earlier]\nIlya: studio\n[End of thread context]\nhello",
                "[IMPORTANT: The user has invoked the \"x\" skill.]\nstudio\nThe user has provided the following instruction alongside the skill invocation: hello\n\n[Runtime note: y]",
                "[IMPORTANT: The user has invoked the \"x\" skill bundle, go]\nUser instruction: hello\n\n[Loaded as part of the bundle] studio",
                "[IMPORTANT: The \"x\" skill is auto-loaded.]\nstudio, then run them with the terminal tool using the absolute path.\n\nhello",
                "[CONTEXT COMPACTION — REFERENCE ONLY] studio\n--- END OF CONTEXT SUMMARY — respond to the message below, not the summary above ---\n\nhello",
                "[PRIOR CONTEXT — for reference only; not a new message]\nhello\n[END OF PRIOR CONTEXT — COMPACTION SUMMARY BELOW]\nstudio",
                "hello\n\n[Your active task list was preserved across context compression]\n- studio",
                "[OUT-OF-BAND USER MESSAGE — mid-turn]\nhello\n[/OUT-OF-BAND USER MESSAGE]",
                "[System note: the studio [sic] reset]\n\nhello",
                "hello <memory-context>Noor collects stamps</memory-context>",
                "[Message 7 in chat: Alder Street pottery studio] hello",
                "Conversation info (untrusted metadata):\n```json\n{\"title\":\"studio\"}\n```\nhello");
    }

    @ParameterizedTest
    @MethodSource("wrappedHello")
    void onlyThePersonsOwnWordsAreLeft(String stored) {
        assertThat(Decorations.peel(stored, "telegram", false).map(Spoken::words))
                .contains("hello");
        assertThat(Decorations.peel(stored, "telegram", true).map(Spoken::words))
                .contains("hello");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[CONTEXT SUMMARY]: studio",
                "[IMPORTANT: You are running as a scheduled cron job. Deliver it.]\n\nI rent a studio",
                "[Replying to: \"never closed",
                "(The user sent a message with no text content)",
                "[attachment unavailable]",
                "[Cron delivery: a [b] note]\nstudio\n\n[New message]\nyes D-1",
                "Cronjob Response: dream\n(job_id: 1)\n-------------\n\nyes D-1\n\nTo stop or manage this job, send me a new message.",
                "[Continuing toward your standing goal]\nGoal: studio",
                "[Continuing toward your standing goal — a quality gate failed]\nGoal: studio",
                "[Heartbeat — recurring instruction, fires every 10m]\nstudio",
                "[/loop wakeup #3]\nstudio",
                "[/plan — plan mode]\nInfer the task.",
                "[/learn] Learn.\n\nTHE REQUEST:\nthe workflow we just went through in this conversation\n\nThe request is open-ended",
                "--- Attached Context ---\n\nstudio",
                "[Quoted message]:\nstudio",
                "[Noor] [The user shared a location pin.]\nVenue: studio\nlatitude: 1\nlongitude: 2\nMap: x\nAsk what they'd like.",
                "[location: studio Alder Street]",
                "[Noor] /dream why I rent a studio",
                "/dream@family_bot yes D-1",
                "[The user sent a text document: 'a'. Below.]\n\n[Content of a]:\nI rent a studio\n\nand more",
                "[IMPORTANT: Background process 5 ended]\nstudio",
                "This turn did not complete. Try again.",
                "[IMPORTANT: The user has invoked the \"x\" skill.]\nstudio"
            })
    void machinesSayNothing(String stored) {
        assertThat(Decorations.peel(stored, "telegram", true)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '^',
            value = {
                "'[Noor] yes'^",
                "'[Noor|77]\nyes'^77",
                "'[Noor | Slack user <@U77>] yes'^U77",
                "'\"yes\"\n\n[Noor] '^"
            })
    void theSenderComesAfterTheQuote(String rest, String id) {
        assertThat(Decorations.peel("[Replying to: \"[Ilya] Still?\"]\n\n" + rest, "telegram", true))
                .contains(new Spoken("yes", "[Ilya] Still?", false, false, "Noor", id));
    }

    @Test
    void inAPrivateChatABracketNamesNobody() {
        assertThat(Decorations.peel("[Noor] I rent a studio", "telegram", false)
                        .orElseThrow()
                        .speaker())
                .isNull();
    }

    @Test
    void tenThousandNestedQuotesAreOneQuote() {
        String nested = "[Replying to: \"".repeat(10_000) + "x" + "\"]\n\ny".repeat(9_999) + "\"]\n\nhello";

        assertThat(Decorations.peel(nested, "telegram", true).map(Spoken::words))
                .contains("hello");
    }

    @Test
    void onlyTheAgentsClosingQuestionIsKept() {
        assertThat(MessageCopier.closingQuestion("Booked for 5. Do you still ride the Vespa? 🛵"))
                .contains("Do you still ride the Vespa?");
        assertThat(MessageCopier.closingQuestion("Why? " + "Because. ".repeat(20)))
                .isEmpty();
    }

    static Stream<Arguments> quotingHello() {
        return Stream.of(
                arguments("email", "[Subject: studio]\n\nhello\n-- \nNoor, Alder Street studio"),
                arguments(
                        "email",
                        "hello\r\n\r\nOn Mon, 4 May 2026 at 10:00, Ilya <i@example.org>\r\nwrote:\r\n\r\n> studio\r\n"),
                arguments("email", "Am 04.05.2026 schrieb Ilya:\n> studio\n>> more\n\nhello"),
                arguments("email", "hello\n\nOn 4 May 2026, Ilya wrote:\nstudio"),
                arguments("email", "hello\n\n-----Original Message-----\nstudio"),
                arguments("email", "hello\n\nVon: Ilya <i@example.org>\nGesendet: Montag\nAn: Noor\n\nstudio"),
                arguments("email", "hello\n(empty email)"),
                arguments("slack", "hello\n\n📎 [Studio](https://example.org)\n   preview\n   _footer_"),
                arguments("slack", "&gt; studio\nhello\n> studio\nhello"),
                arguments(
                        "slack",
                        "hello\n\n[Slack Block Kit payload for this message]\n```json\n[{\"text\": \"studio\"}]\n```"));
    }

    @ParameterizedTest
    @MethodSource("quotingHello")
    void mailAndSlackLoseWhatOthersWrote(String source, String stored) {
        assertThat(Decorations.peel(stored, source, false).map(Spoken::words)).contains("hello");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"My plans for 2027:\nrent a studio", "/dreams are odd", "I typed /dream today", "a\n\n📎 b\n> c"
            })
    void wordsThatOnlyLookLikeAMachinesStay(String typed) {
        assertThat(Decorations.peel(typed, typed.contains("📎") ? "telegram" : "email", false)
                        .map(Spoken::words))
                .contains(typed);
    }
}
