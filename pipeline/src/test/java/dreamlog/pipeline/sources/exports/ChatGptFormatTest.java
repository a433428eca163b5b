package dreamlog.pipeline.sources.exports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChatGptFormatTest extends Given {
    @Test
    void onlyTheBranchOnScreenCounts() throws IOException {
        Survey survey = survey(chatGpt(
                "'current_node': 'c',",
                node("a", "root", "user", NEW_YEAR + 9, "I have two kids"),
                node("b", "root", "user", NEW_YEAR + 5, "I have three kids"),
                node("c", "b", "assistant", NEW_YEAR + 6, "Lovely")));

        assertThat(words(survey)).containsExactly("I have three kids");
        assertThat(survey.skipped()).containsExactly(entry(Skip.EDITED_AWAY, 1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "'current_node': null,", "'current_node': 'nowhere',"})
    void withoutACurrentNodeTheNewestLeafEndsTheBranch(String current) throws IOException {
        assertThat(words(survey(chatGpt(
                        current,
                        node("b", "root", "user", NEW_YEAR + 5, "newer"),
                        node("c", "b", "assistant", "null", "ok"),
                        node("a", "root", "user", NEW_YEAR + 1, "older")))))
                .containsExactly("newer");
    }

    @Test
    void aCycleEnds() throws IOException {
        assertThat(words(survey(chatGpt(
                        "'current_node': 'b',",
                        node("a", "b", "user", NEW_YEAR, "one"),
                        node("b", "a", "user", NEW_YEAR + 1, "two")))))
                .containsExactly("one", "two");
    }

    @Test
    void theStructureGivesTheOrderAndTheStampsOnlyTheDay() throws IOException {
        Survey survey = survey(chatGpt(
                "",
                node("a", "root", "user", "null", "undated"),
                node("b", "a", "user", NEW_YEAR + 40 * DAY + ".75", "question"),
                node("c", "b", "assistant", NEW_YEAR + 40 * DAY - 5, "Do you cycle?"),
                node("d", "c", "user", NEW_YEAR + 40 * DAY - 2, "yes"),
                node("e", "d", "assistant", NEW_YEAR + 90 * DAY, "Fine."),
                node("f", "e", "user", "null", "months later"),
                node("g", "f", "user", NEW_YEAR + 9000 * DAY, "from the future")));

        assertThat(words(survey)).containsExactly("undated", "question", "yes", "months later");
        assertThat(days(survey)).containsExactly("2026-01-01", "2026-02-10", "2026-02-10", "2026-04-01");
        assertThat(said(survey)).extracting(Said::question).containsExactly("", "", "Do you cycle?", "");
    }

    @Test
    void aMessageWithNoTimeAnywhereIsNeverDatedByTheImport() throws IOException {
        Survey survey = survey("{'mapping': {" + node("a", "", "user", "null", "when?") + "}}");

        assertThat(survey.skipped()).containsExactly(entry(Skip.UNDATED, 1));
    }

    @Test
    void theRoleUserDoesNotProveAPerson() throws IOException {
        String text = "{'content_type': 'text', 'parts': ['not mine']}";
        Survey survey = survey(chatGpt(
                "",
                node(
                        "a",
                        "root",
                        "user",
                        NEW_YEAR,
                        text,
                        ", 'metadata': {'is_visually_hidden_from_conversation': true}"),
                node("b", "a", "user", NEW_YEAR, text, ", 'metadata': {'is_user_system_message': true}"),
                node("c", "b", "user", NEW_YEAR, "{'content_type': 'hologram', 'parts': ['new']}", ""),
                node("d", "c", "system", NEW_YEAR, "You are ChatGPT"),
                node(
                        "e",
                        "d",
                        "assistant",
                        NEW_YEAR,
                        "{'content_type': 'text', 'parts': ['Is it Rex【4:0†source】\\ue200cite\\ue202turn0\\ue201?']}",
                        ", 'recipient': null"),
                node(
                        "f",
                        "e",
                        "assistant",
                        NEW_YEAR,
                        "{'content_type': 'text', 'parts': ['Search what?']}",
                        ", 'recipient': 'web'"),
                node(
                        "g",
                        "f",
                        "assistant",
                        NEW_YEAR,
                        "{'content_type': 'thoughts', 'thoughts': [{'content': 'Hm?'}]}",
                        ""),
                node("h", "g", "tool", NEW_YEAR, "{'content_type': 'execution_output', 'text': 'I am 4'}", ""),
                node(
                        "i",
                        "h",
                        "user",
                        NEW_YEAR,
                        "{'content_type': 'multimodal_text', 'parts': [{'content_type': 'image_asset_pointer', 'text': 'no'}, "
                                + "'Yes, my dog', {'content_type': 'audio_transcription', 'text': 'a beagle'}]}",
                        ", 'novelty': [1]")));

        assertThat(said(survey))
                .extracting(Said::words, Said::question)
                .containsExactly(tuple("Yes, my dog\na beagle", "Is it Rex?"));
        assertThat(survey.skipped()).containsOnly(entry(Skip.MACHINE, 6), entry(Skip.UNKNOWN, 1));
    }

    @Test
    void pastesAndQuotesAreNotThePersonsWords() throws IOException {
        Survey survey = survey(chatGpt(
                "",
                node("a", "root", "user", NEW_YEAR, "Fix my bot:\\n```\\nI am a teapot\\n```\\n> I am quoted\\nThanks"),
                node(
                        "b",
                        "a",
                        "user",
                        NEW_YEAR,
                        "Summarise this:\\n" + "I was born in Paris. ".repeat(100_000) + "\\nIt is for my class"),
                node("c", "b", "user", NEW_YEAR, "```only code```"),
                node("d", "c", "user", NEW_YEAR, "half \\ud83d a smile")));

        assertThat(words(survey))
                .containsExactly("Fix my bot:\n\nThanks", "Summarise this:\n[…]\nIt is for my class", "half ? a smile");
        assertThat(survey.skipped()).containsExactly(entry(Skip.NOTHING_TYPED, 1));
    }

    @Test
    void aBranchedChatNeverGivesASecondDay() throws IOException {
        Survey survey = survey(
                chatGpt(
                        "",
                        node("a", "root", "user", NEW_YEAR + 9 * DAY, "I run"),
                        node("x", "a", "user", NEW_YEAR + 9 * DAY, "and swim")),
                chatGpt("", node("a", "root", "user", NEW_YEAR, "I run")),
                chatGpt("", node("copy", "root", "user", NEW_YEAR, "I run")));

        assertThat(words(survey)).containsExactly("I run", "and swim");
        assertThat(days(survey)).containsExactly("2026-01-01", "2026-01-10");
        assertThat(survey.skipped()).containsExactly(entry(Skip.REPEATED, 2));
    }

    @Test
    void chatsKeptOutOfMemoryAndRolePlayAreSkippedButProjectsAreNot() throws IOException {
        String[] records = {
            chatGpt(
                    "'is_do_not_remember': true,",
                    node("a", "root", "user", NEW_YEAR, "secret"),
                    bio("b", "a", NEW_YEAR, "Has a secret")),
            chatGpt("'gizmo_id': 'g-dungeon',", node("c", "root", "user", NEW_YEAR, "I am an elf")),
            chatGpt("'gizmo_id': 'g-p-123',", node("d", "root", "user", NEW_YEAR + 1, "my thesis")),
            "{'title': 'Empty', 'create_time': 1}",
            "{'shape': 'new'}",
            "null"
        };
        Survey survey = survey(records);

        assertThat(words(survey)).containsExactly("my thesis");
        assertThat(survey.memories()).isEmpty();
        assertThat(survey.skipped())
                .containsOnly(
                        entry(Skip.NOT_TO_REMEMBER, 1),
                        entry(Skip.CUSTOM_GPT, 1),
                        entry(Skip.EMPTY, 1),
                        entry(Skip.UNKNOWN, 2));

        selection = new Selection(Instant.EPOCH, NOW, "", true, text -> false);
        assertThat(words(survey(records))).containsExactly("I am an elf", "my thesis");
    }

    private static String bio(String id, String parent, long time, String text) {
        return node(
                id,
                parent,
                "assistant",
                time,
                "{'content_type': 'text', 'parts': ['" + text + "']}",
                ", 'recipient': 'bio'");
    }

    private static String instructions(long began, String about) {
        return "{'create_time': " + began + ", 'mapping': {"
                + node(
                        "i",
                        "",
                        "user",
                        "null",
                        "{'content_type': 'user_editable_context', 'user_profile': 'Boilerplate ```" + about + "```'}",
                        ", 'metadata': {'user_context_message_data': {'about_user_message': '" + about
                                + "', 'about_model_message': 'Be brief'}}")
                + "}}";
    }

    @Test
    void theNewestInstructionsAndMemoryAreOfferedAndAreNoEvidence() throws IOException {
        Survey survey = survey(
                instructions(NEW_YEAR + DAY, "I am a nurse"),
                instructions(NEW_YEAR, "I am a student"),
                chatGpt(
                        "",
                        bio("a", "root", NEW_YEAR, "Deleted since"),
                        bio("b", "a", NEW_YEAR + 9 * DAY, "Has a cat")),
                chatGpt(
                        "",
                        node(
                                "m",
                                "root",
                                "assistant",
                                NEW_YEAR + 5 * DAY,
                                "{'content_type': 'model_editable_context', 'model_set_context': '1. [2025-03-04]. Lives in Leeds.'}",
                                "")));

        assertThat(survey.messages()).isEmpty();
        assertThat(memories(survey)).containsExactly("I am a nurse", "Be brief", "Has a cat", "Lives in Leeds.");
        assertThat(survey.memories().get(3).at()).isEqualTo("2025-03-04T00:00:00Z");
        assertThat(survey.memories()).noneMatch(Survey.Memory::alone);
    }
}
