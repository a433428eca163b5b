package dreamlog.pipeline.sessions;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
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
                "[Sat 2026-03-14 09:15:00 CET] [2026-03-14T09:15:00+0100] hello",
                "[Replying to: \"a ] and \"]\n\n more\"]\n\nhello",
                "[Replying to your previous message: \"x\"]\n\n[The user sent a voice message~ Here's what they said: \"hello\"]",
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
        assertThat(Decorations.peel(stored, false).map(Spoken::words)).contains("hello");
        assertThat(Decorations.peel(stored, true).map(Spoken::words)).contains("hello");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[CONTEXT SUMMARY]: studio",
                "[Replying to: \"never closed",
                "(The user sent a message with no text content)",
                "[attachment unavailable]",
                "[The user sent a text document: 'a'. Below.]\n\n[Content of a]:\nI rent a studio\n\nand more",
                "[IMPORTANT: Background process 5 ended]\nstudio",
                "This turn did not complete. Try again.",
                "[IMPORTANT: The user has invoked the \"x\" skill.]\nstudio"
            })
    void machinesSayNothing(String stored) {
        assertThat(Decorations.peel(stored, true)).isEmpty();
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
        assertThat(Decorations.peel("[Replying to: \"[Ilya] Still?\"]\n\n" + rest, true))
                .contains(new Spoken("yes", "[Ilya] Still?", false, false, "Noor", id));
    }

    @Test
    void inAPrivateChatABracketNamesNobody() {
        assertThat(Decorations.peel("[Noor] I rent a studio", false)
                        .orElseThrow()
                        .speaker())
                .isNull();
    }

    @Test
    void tenThousandNestedQuotesAreOneQuote() {
        String nested = "[Replying to: \"".repeat(10_000) + "x" + "\"]\n\ny".repeat(9_999) + "\"]\n\nhello";

        assertThat(Decorations.peel(nested, true).map(Spoken::words)).contains("hello");
    }

    @Test
    void onlyTheAgentsClosingQuestionIsKept() {
        assertThat(MessageCopier.closingQuestion("Booked for 5. Do you still ride the Vespa? 🛵"))
                .contains("Do you still ride the Vespa?");
        assertThat(MessageCopier.closingQuestion("Why? " + "Because. ".repeat(20)))
                .isEmpty();
    }

    @Test
    void aPatternThatBacktracksBadlyStillAnswers() {
        List<String> warnings = new ArrayList<>();
        ExcludePatterns patterns =
                new ExcludePatterns(List.of("(.*a){25}b", "(?P<one_word>ПРИВЕТ) (?P=one_word)\\Z", "("), warnings::add);

        assertThat(patterns.match("a".repeat(200))).isFalse();
        assertThat(patterns.match("привет привет")).isTrue();
        assertThat(warnings).singleElement().asString().contains("Entry 3");
    }
}
