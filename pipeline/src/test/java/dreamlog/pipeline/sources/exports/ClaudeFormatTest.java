package dreamlog.pipeline.sources.exports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClaudeFormatTest extends Given {
    private static final String ROOT = ", 'parent_message_uuid': '00000000-0000-4000-8000-000000000000'";

    private static String message(String id, String sender, int minute, String text, String more) {
        return "{'uuid': '%s', 'sender': '%s', 'created_at': '2026-03-01T23:%02d:00.123456Z', 'text': '%s'%s}"
                .formatted(id, sender, minute, text, more);
    }

    private static String after(String parent) {
        return ", 'parent_message_uuid': '" + parent + "'";
    }

    private static String chat(String fields, String... messages) {
        return "{'uuid': 'c', 'summary': 'Generated', " + fields + " 'chat_messages': [" + String.join(",", messages)
                + "]}";
    }

    @Test
    void aPersonsWordsAreTheTextBlocksOrElseTheFlatTextAndNeverAnAttachment() throws IOException {
        Survey survey = survey(
                chat(
                        "",
                        message(
                                "a",
                                "human",
                                1,
                                "flat copy",
                                ", 'content': [{'type': 'text', 'text': 'I keep bees'}], 'attachments': [{'extracted_content': 'I am a CV'}]"),
                        message(
                                "b",
                                "assistant",
                                2,
                                "Thinking? How many?",
                                ", 'content': [{'type': 'text', 'text': 'How many hives?'}, {'type': 'thinking', 'text': 'Hm?'}, {'type': 'tool_use'}]"),
                        message("c", "human", 3, "Four", ", 'content': []"),
                        message("d", "assistant", 4, "", ""),
                        message("e", "human", 5, "", ", 'files': [{'file_name': 'a.png'}]"),
                        message("f", "robot", 6, "beep", "")),
                chat(""));

        assertThat(said(survey))
                .extracting(Said::words, Said::question)
                .containsExactly(tuple("I keep bees", ""), tuple("Four", "How many hives?"));
        assertThat(days(survey)).containsOnly("2026-03-01");
        assertThat(survey.sources()).containsExactly("Claude");
        assertThat(survey.skipped())
                .containsOnly(entry(Skip.NOTHING_TYPED, 1), entry(Skip.UNKNOWN, 1), entry(Skip.EMPTY, 1));
    }

    @Test
    void withoutParentsTheLastOfARunIsTheEdit() throws IOException {
        Survey survey = survey(chat(
                "",
                message("a", "human", 1, "I am 43", ""),
                message("b", "human", 2, "I am 34", ""),
                message("c", "assistant", 3, "Ok", "")));

        assertThat(words(survey)).containsExactly("I am 34");
        assertThat(survey.skipped()).containsExactly(entry(Skip.EDITED_AWAY, 1));
    }

    @Test
    void withParentsTheCurrentLeafOrElseTheNewestEndsTheBranch() throws IOException {
        String[] tree = {
            message("a", "human", 1, "first", ROOT), message("b", "assistant", 2, "Ok", after("a")),
            message("c", "human", 3, "second", ROOT), message("d", "human", 4, "third", after("c"))
        };

        assertThat(words(survey(chat("'current_leaf_message_uuid': 'b',", tree))))
                .containsExactly("first");
        assertThat(words(survey(chat("'current_leaf_message_uuid': 'gone',", tree))))
                .containsExactly("second", "third");
    }

    @Test
    void aTeamsExportNeedsTheOwnersAccount() throws IOException {
        String[] team = {
            chat("'account': {'uuid': 'ann'},", message("a", "human", 1, "I am Ann", "")),
            chat("'account': {'uuid': 'bob'},", message("b", "human", 1, "I am Bob", "")),
            "{'account_uuid': 'ann', 'conversations_memory': 'Ann sings.'}"
        };
        assertThatThrownBy(() -> survey(team)).hasMessageContainingAll("2 accounts", "--account", "ann", "bob");

        selection = new Selection(Instant.EPOCH, NOW, "bob", false, text -> false);
        assertThat(words(survey(team))).containsExactly("I am Bob");
        assertThat(survey(team).memories()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"%s", "[%s]"})
    void theMemoryFileIsAnObjectOrAnArrayOfOne(String form) throws IOException {
        String memory =
                "{'conversations_memory': '**Work context**\\n\\nAnn is a vet.', 'project_memories': {'p': 'The clinic runs on Linux.'},"
                        + " 'memory_files': [{'path': '/a.md', 'content': '---\\nname: a\\n---\\n- Ann has a very old horse', 'updated_at': '2026-09-01T00:00:00Z'}]}";
        Survey survey = survey(file("memories-000.zip", zip(Map.of("memories/1f.json", json(form.formatted(memory))))));

        assertThat(memories(survey))
                .containsExactly("Ann is a vet.", "The clinic runs on Linux.", "Ann has a very old horse");
        assertThat(survey.memories()).allMatch(Survey.Memory::alone);
    }

    @Test
    void eachPartIsReadThoughAllHaveTheSameInnerName() throws IOException {
        for (String part : List.of("000", "001")) {
            file(
                    "conversations-" + part + ".zip",
                    zip(Map.of("conversations.json", json("[" + chat("", message(part, "human", 1, part, "")) + "]"))));
        }
        file("light_metadata-000.zip", json("never opened"));

        assertThat(words(survey(folder))).containsExactly("000", "001");
    }

    @Test
    void aManifestAloneSaysToDownloadTheFiles() throws IOException {
        Path manifest = file(
                "manifest-1.json",
                json("{'data_files': [{'category': 'conversations', 'export_url': 'https://example.invalid/once'}]}"));

        assertThatThrownBy(() -> survey(manifest)).hasMessageContaining("Download them in your browser");
        assertThat(words(survey(manifest, file("c.json", json(chat("", message("a", "human", 1, "hi", "")))))))
                .containsExactly("hi");
        assertThat(warnings).hasSize(1);
    }
}
