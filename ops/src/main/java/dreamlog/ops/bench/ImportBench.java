package dreamlog.ops.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dreamlog.ops.sample.SampleExport;
import dreamlog.projections.rendering.Json;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A made-up ChatGPT export, under a small heap. */
record ImportBench(BenchHome home, Figures figures) {
    private static final String HEAP = "-Xmx256m -Xms256m";
    private static final int TURNS = 5;
    private static final int TEXTS = 500;
    private static final int CONVERSATIONS_A_FACT = 10;

    /** Twenty thousand come to three years. */
    private static final Duration APART = Duration.ofMinutes(79);

    /** Also a quarter of it, to show how the time grows. */
    void dryRuns(int conversations) throws IOException, InterruptedException {
        Path root = home.files.root();
        String file = root.resolve("export.zip").toString();
        for (int size : List.of(conversations / 4, conversations)) {
            String name = String.format(Locale.ROOT, "%,d conversations", size);
            figures.add(name + ", unpacked", write(Path.of(file), size) / 1e6, "MB");
            figures.add(name + ", dry run", Child.run(HEAP, root, "import", file, "--dry-run"));
        }
    }

    void whole(int conversations) throws IOException, InterruptedException {
        Path root = home.files.root();
        String file = root.resolve("export.zip").toString();
        figures.add("unpacked", write(Path.of(file), conversations) / 1e6, "MB");

        try (CountingModel model = new CountingModel()) {
            home.files.configure(model.settings() + ", \"recall\": {\"enabled\": true}");
            figures.add("whole import", Child.run(HEAP, root, "import", file, "--yes"));
            figures.add("tokens sent", model.take().getSum() / 1e6, "million");
            figures.add("the same file again", Child.run(HEAP, root, "import", file, "--yes"));
            figures.add("first night after it", Child.run(HEAP, root, "night"));
            figures.add("facts", Child.run(HEAP, root, "facts"));
            figures.add("undo", Child.run(HEAP, root, "import", "--undo"));
        }
    }

    /** Returns its size unpacked. */
    private long write(Path file, int conversations) throws IOException {
        Random random = new Random(1);
        Babble babble = Babble.english(random);
        List<String> texts = Stream.generate(() -> babble.text(500 + random.nextInt(11_400)))
                .limit(TEXTS)
                .toList();
        long bytes = 0;
        try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
            zip.setLevel(Deflater.BEST_SPEED);
            zip.putNextEntry(new ZipEntry("conversations.json"));
            for (int i = 0; i < conversations; i++) {
                Instant at = home.now().minus(APART.multipliedBy(i + 1L));
                SampleExport chat = new SampleExport(new UUID(random.nextLong(), random.nextLong()).toString(), at);
                for (int turn = 0; turn < TURNS; turn++, at = at.plusSeconds(60)) {
                    boolean tells = turn == 0 && i % CONVERSATIONS_A_FACT == 0;
                    chat.user(
                            tells
                                    ? CountingModel.CUE + "User " + babble.phrase(4) + "."
                                    : babble.text(20 + random.nextInt(200)),
                            at);
                    if (turn % 3 == 0) {
                        chat.tool(texts.get(random.nextInt(TEXTS)), at);
                    }
                    chat.assistant(texts.get(random.nextInt(TEXTS)) + (turn % 2 == 0 ? " Shall I go on?" : ""), at);
                }
                byte[] json = ((i == 0 ? "[" : ",") + Json.line(chat.json())).getBytes(UTF_8);
                zip.write(json);
                bytes += json.length;
            }
            zip.write(']');
        }
        return bytes;
    }
}
