package dreamlog.pipeline.sources.chats;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import com.code_intelligence.jazzer.mutation.annotation.NotNull;
import dreamlog.pipeline.home.TextFiles;
import java.util.List;
import org.junit.jupiter.params.provider.ValueSource;

/** Any stored message can be peeled, and what Hermes wrapped around it never counts as a person's words. */
class DecorationsFuzzTest {
    private static final String RECALLED = "\uE000";

    @ValueSource(
            strings = {
                "[Mon 2026-11-02 10:00:00 UTC] [Replying to: \"Still there?\"]\n\n[Noor|42] yes [screenshot]",
                "[The user sent a voice message~ Here's what they said: \"hi\"]\n\n[Noor] and more",
                "[The user sent an image~ a kiln]\n[If you need a closer look, use it]\n\n\"spoken\"\n\n[Noor] 😀",
                "[Content of a.txt]:\nx\n\n[Noor] read it\n\n[New message]\n[Thread context]\n[End of thread context] hi",
                "Chat metadata:\n```\n{}\n```\n[Forwarded from Ilya] <memory-context>x</memory-context> (The user sent a message with no text content)",
                "\0json:[{\"text\":\"[Noor] hi\"},\"there\"]",
                "[CONTEXT COMPACTION] x --- END OF CONTEXT SUMMARY --- [PRIOR CONTEXT] y [END OF PRIOR CONTEXT] [Your active task list was preserved",
                "[IMPORTANT: The user has invoked the x skill bundle, y]\nUser instruction: go\n\n[Loaded as part of the z"
            })
    @FuzzTest
    void peelingInventsNothingAndLetsNoRecallThrough(@NotNull String text) {

        for (boolean shared : List.of(true, false)) {
            Decorations.peel(text, "telegram", shared).ifPresent(spoken -> {
                assertThat(spoken.words()).isNotBlank().isEqualTo(TextFiles.wellFormed(spoken.words()));
                assertThat(spoken.words().length()).isLessThanOrEqualTo(text.length());
                assertThat(shared || spoken.speaker() == null).isTrue();
            });
            if (!text.contains(RECALLED)) {
                Decorations.peel(
                                "[Noor] <memory-context>" + text + RECALLED + "</memory-context> hi",
                                "telegram",
                                shared)
                        .ifPresent(spoken -> assertThat(spoken.words()).doesNotContain(RECALLED));
            }
            // Hermes escapes nothing, so a quote that holds this very mark cannot be told from a spoken reply.
            if (!text.contains(RECALLED) && !text.contains("\"]\n\n[The user sent a voice message~")) {
                Decorations.peel("[Replying to: \"" + text + RECALLED + "\"]\n\n[Noor] hi", "telegram", shared)
                        .ifPresent(spoken -> assertThat(spoken.words()).doesNotContain(RECALLED));
            }
        }
        MessageCopier.closingQuestion(text)
                .ifPresent(question -> assertThat(question).hasSizeBetween(1, 301));
    }
}
