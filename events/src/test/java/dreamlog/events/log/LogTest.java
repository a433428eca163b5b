package dreamlog.events.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dreamlog.events.Event;
import dreamlog.events.EventJson;
import dreamlog.events.Failure;
import dreamlog.events.SessionEvent.SpeakerNamed;
import dreamlog.events.TextId;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class LogTest {
    private static final Instant NOW = Instant.parse("2026-12-01T03:00:00Z");

    @TempDir
    Path home;

    private Path folder() {
        return home.resolve("dreamlog");
    }

    private List<TextId> write(Consumer<WritePoint> watcher, String... names) {
        try (LogWriter log = LogWriter.open(folder(), NOW, watcher);
                WritableLog.Turn turn = log.takeTurn()) {
            log.readNew(recorded -> {});
            List<TextId> ids = new ArrayList<>();
            for (String name : names) {
                ids.add(((SpeakerNamed) log.add(sealer -> new SpeakerNamed("d", sealer.seal(name)))
                                .event())
                        .name());
            }
            log.flush();
            return ids;
        }
    }

    private List<TextId> write(String... names) {
        return write(point -> {}, names);
    }

    private List<String> names() {
        try (LogReader log = LogReader.open(folder())) {
            List<String> names = new ArrayList<>();
            log.read(Position.START, recorded -> {
                if (recorded.event() instanceof SpeakerNamed named) {
                    names.add(log.texts().find(named.name()).orElse("-"));
                }
            });
            return names;
        }
    }

    private Path queueFile() {
        return FrameQueue.fileIn(folder().resolve("queue"));
    }

    private String latin(Path file) throws IOException {
        return Files.readString(file, StandardCharsets.ISO_8859_1);
    }

    private static String[] many(int count) {
        return IntStream.range(0, count).mapToObj(n -> "name " + n).toArray(String[]::new);
    }

    @Test
    void everyEventTypeHasAStoredName() {
        List<String> types = Arrays.stream(Event.class.getPermittedSubclasses())
                .flatMap(family -> Arrays.stream(family.getPermittedSubclasses()))
                .map(Class::getSimpleName)
                .toList();

        assertThat(EventJson.typeNames()).containsExactlyInAnyOrderElementsOf(types);
    }

    @Test
    void textsComeBackButAreInNoFileAndFilesAreOwnerOnly() throws IOException {
        write("Quillibet", "Пётр 小岚");

        assertThat(names()).containsExactly("Quillibet", "Пётр 小岚");
        try (Stream<Path> tree = Files.walk(folder())) {
            for (Path path : tree.toList()) {
                assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                        .endsWith("------");
                assertThat(Files.isDirectory(path) ? "" : latin(path)).doesNotContain("Quillibet");
            }
        }
    }

    @Test
    void aPayloadLargerThanARecordSpansSeveral() {
        String large = "x".repeat(11 << 20);
        write("before", large, "after");

        assertThat(names().equals(List.of("before", large, "after"))).isTrue();
    }

    @Test
    void textsAreFoundInAnyOrder() {
        List<TextId> ids = write(many(3000));

        try (LogReader log = LogReader.open(folder())) {
            for (int n : new int[] {2999, 0, 1500, 1499, 64, 2000}) {
                assertThat(log.texts().find(ids.get(n))).contains("name " + n);
            }
        }
    }

    @Test
    void aDestroyedKeyIsInNoFileAndTheChainStillHolds() throws IOException {
        TextId gone = write("gone", "stays").get(0);
        byte[] key;
        try (LogWriter log = LogWriter.open(folder(), NOW, point -> {});
                KeyFile keys = KeyFile.open(folder())) {
            key = keys.keysBetween(gone.seq(), gone.seq()).get(gone);
            log.destroyKeys(List.of(gone));
        }

        assertThat(names()).containsExactly("-", "stays");
        assertThat(latin(folder().resolve("keys.db"))).doesNotContain(new String(key, StandardCharsets.ISO_8859_1));
    }

    @ParameterizedTest
    @EnumSource(names = {"KEYS_COMMITTED", "RECORD_APPENDED", "HEAD_ADVANCED"})
    void aCrashInMidWriteLeavesALogThatJustWorks(WritePoint crashAt) {
        write("first");
        Consumer<WritePoint> crash = point -> {
            if (point == crashAt) {
                throw new IllegalStateException("crash");
            }
        };
        assertThatThrownBy(() -> write(crash, "y".repeat(1 << 20))).hasMessage("crash");

        write("next");

        assertThat(names())
                .hasSize(crashAt == WritePoint.HEAD_ADVANCED ? 3 : 2)
                .startsWith("first")
                .endsWith("next");
    }

    @ParameterizedTest
    @ValueSource(strings = {"flipped", "dropped", "length", "truncated", "emptied", "deleted"})
    void damageIsDetectedAndRepairKeepsTheGoodRecords(String damage) throws IOException {
        write(many(200));
        String stored = latin(queueFile());
        int type = stored.indexOf("SpeakerNamed", stored.indexOf("SpeakerNamed") + 12_000);
        try (RandomAccessFile file = new RandomAccessFile(queueFile().toFile(), "rw")) {
            switch (damage) {
                case "flipped" -> flip(file, type + 30, 1);
                case "dropped" -> flip(file, type - 12, 0x40); // Chronicle's flag for its own bookkeeping records
                case "length" -> flip(file, type - 14, 0x10);
                case "truncated" -> file.setLength(type);
                case "emptied" -> file.setLength(0);
                default -> Files.delete(queueFile());
            }
        }
        assertThatThrownBy(this::names).isInstanceOf(LogDamaged.class);
        assertThatThrownBy(() -> write("more")).isInstanceOf(LogDamaged.class);

        LogRepair.Outcome outcome = LogRepair.run(folder(), NOW);
        write("after");

        assertThat(outcome.keptRecords() + outcome.lostRecords()).isEqualTo(201);
        assertThat(outcome.keptRecords()).isGreaterThan(damage.equals("emptied") || damage.equals("deleted") ? 0 : 50);
        if (List.of("flipped", "dropped", "length").contains(damage)) {
            assertThat(outcome.lostRecords()).isEqualTo(damage.equals("flipped") ? 1 : 0);
        }
        assertThat(names())
                .hasSize((int) outcome.keptRecords())
                .endsWith("after")
                .doesNotContain("-");
    }

    @Test
    void aQueueThatIsCutShortIsNeverReadPastItsEnd() throws IOException {
        write(many(200));
        int page = latin(queueFile()).lastIndexOf("SpeakerNamed") / 4096 * 4096;
        try (RandomAccessFile file = new RandomAccessFile(queueFile().toFile(), "rw")) {
            file.setLength(page);
        }

        assertThatThrownBy(() -> LogReader.open(folder()).close()).hasMessageContaining("cut short");
        assertThat(LogRepair.run(folder(), NOW).keptRecords()).isBetween(150L, 200L);
    }

    @Test
    void aWriteThatWouldFillTheDiskIsRefusedByName() {
        assertThatThrownBy(() -> LogWriter.requireSpace(home, home.toFile().getTotalSpace()))
                .isInstanceOf(Failure.class)
                .hasMessageContaining("is nearly full");
    }

    private static void flip(RandomAccessFile file, int at, int bit) throws IOException {
        file.seek(at);
        int old = file.read();
        file.seek(at);
        file.write(old ^ bit);
    }

    @Test
    void aLostKeyFileLosesTextsButNotDigests() throws IOException {
        write("lost");
        String digest;
        try (LogReader log = LogReader.open(folder())) {
            digest = log.digests().of("text");
        }
        Files.delete(folder().resolve("keys.db"));
        assertThatThrownBy(this::names).hasMessageContaining("key file is missing");

        assertThat(LogRepair.run(folder(), NOW).keysLost()).isTrue();

        assertThat(names()).containsExactly("-");
        try (LogReader log = LogReader.open(folder())) {
            assertThat(log.digests().of("text")).isEqualTo(digest);
        }
    }
}
