package dreamlog.pipeline.sources.exports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.entry;

import dreamlog.events.Failure;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExportFilesTest extends Given {
    private static final byte[] NEVER_OPENED = json("{ broken, and with a phone number");

    @Test
    void everyPartAtAnyDepthIsReadAndNoNeighbourIsOpened() throws IOException {
        byte[] export = zip(Map.of(
                "conversations-000.json", json("[" + saying("one") + "]"),
                "deep/er/conversations-001.json", json("{'version': 2, 'conversations': [" + saying("two") + "]}"),
                "inner.zip", zip(Map.of("conversations.json", json(saying("three")), "user.json", NEVER_OPENED)),
                "file-upload.zip", zip(Map.of("conversations.json", json(saying("somebody else")))),
                "shared_conversations.json", NEVER_OPENED,
                "conversation_asset_file_names.json", NEVER_OPENED,
                "__MACOSX/._conversations-000.json", NEVER_OPENED,
                "user.json", NEVER_OPENED,
                "file-1.dat", NEVER_OPENED));

        assertThat(words(survey(file("download", export)))).containsExactlyInAnyOrder("one", "two", "three");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aFileIsKnownByItsContentWhateverItsNameAndMark(String charset) throws IOException {
        byte[] saved =
                ("\uFEFF\r\n[\r\n" + saying("Привет").replace('\'', '"') + "\r\n]").getBytes(Charset.forName(charset));

        assertThat(words(survey(file("conversations (1).txt", saved)))).containsExactly("Привет");
    }

    private void refused(String name, byte[] content, String cause) throws IOException {
        Path file = file(name, content);
        assertThatThrownBy(() -> survey(file))
                .isInstanceOf(Failure.class)
                .hasMessageContainingAll(name, cause)
                .hasMessageNotContaining("Quillibet");
    }

    /** With a field of the first entry changed in the archive's index. */
    private static byte[] patched(byte[] zip, int offset, int value) {
        byte[] copy = zip.clone();
        ByteBuffer.wrap(copy)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putShort(new String(zip, StandardCharsets.ISO_8859_1).indexOf("PK\1\2") + offset, (short) value);
        return copy;
    }

    @Test
    void aBrokenEncryptedOrForeignFileIsRefusedWithItsCause() throws IOException {
        byte[] chats = json("[" + saying("Quillibet") + "]");
        byte[] sound = zip(Map.of("conversations.json", chats));

        refused("cut.zip", Arrays.copyOf(sound, sound.length / 2), "damaged or incomplete");
        refused("flipped.zip", patched(sound, 16, 7), "damaged or incomplete");
        refused("locked.zip", patched(sound, 8, 1), "encrypted");
        refused("lzma.zip", patched(sound, 10, 14), "method");
        refused("photos.zip", zip(Map.of("cat.jpg", NEVER_OPENED)), "no export");
        refused(
                "other.zip",
                zip(Map.of("conversations.json", json("[{'messages': ['Quillibet']}]"))),
                "no conversation of ChatGPT or Claude");
        refused("cut.json", Arrays.copyOf(chats, chats.length - 9), "cut off");
        refused("wrong.json", json("[{'mapping': Quillibet}]"), "line 1");
        refused("export.tgz", new byte[] {0x1f, (byte) 0x8b, 8}, "not a ZIP");
        refused("chat.html", json("<!DOCTYPE html>Quillibet"), "neither an export nor plain text");
        refused("expired.zip", json("Link expired"), "Download the export again");
        refused("empty.md", new byte[0], "empty");
    }

    @Test
    void whatIsPastALimitIsRefused() throws IOException {
        byte[] nested = zip(Map.of("conversations.json", json("[]")));
        refused("swollen.zip", patched(nested, 26, 0x7fff), "unpacks to more than the limit");
        for (int i = 0; i < 3; i++) {
            nested = zip(Map.of("inner.zip", nested));
        }
        refused("nested.zip", nested, "limit of 3 deep");
        refused("deep.json", json("[".repeat(100_000)), "more than 200 deep");
        refused("many.json", json("[" + "{},".repeat(1_000_001) + "{}]"), "a million conversations");
    }

    @Test
    void aConversationTooLargeToHoldIsCountedAndTheRestIsRead() throws IOException {
        Survey survey = survey("{'chat_messages': [" + "{},".repeat(600_000) + "{}]}", saying("small"));

        assertThat(words(survey)).containsExactly("small");
        assertThat(survey.skipped()).containsExactly(entry(Skip.TOO_LARGE, 1));
    }

    @Test
    void noDamageGivesAnythingButAResultOrAMessage() throws IOException {
        byte[] chats = json("["
                + chatGpt(
                        "'current_node': 'b',",
                        node("a", "root", "user", NEW_YEAR, "Quillibet"),
                        node("b", "a", "assistant", "null", "Who?"))
                + "]");
        List<byte[]> sound = List.of(
                chats,
                zip(Map.of("conversations.json", chats)),
                zip(Map.of("a.zip", zip(Map.of("conversations.json", chats)))),
                json("# Me\n- [2025-01-02] - **Cat:** Quillibet\n  - old\n"));
        Random random = new Random(1);
        for (int round = 0; round < 1200; round++) {
            byte[] damaged = sound.get(round % sound.size()).clone();
            for (int i = 0; i <= round % 3; i++) {
                damaged[random.nextInt(damaged.length)] = (byte) random.nextInt(256);
            }
            Path file = file("damaged", damaged);
            Throwable fault = catchThrowable(() -> said(survey(file)));
            if (fault != null) {
                assertThat(fault)
                        .as("round " + round)
                        .isInstanceOf(Failure.class)
                        .hasMessageNotContaining("Quillibet");
            }
        }
    }
}
