package dreamlog.ops.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dreamlog.events.EventJson;
import dreamlog.events.Failure;
import dreamlog.ops.install.Shipped;
import dreamlog.ops.recall.FirstTurn;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;

/** What recall adds to a turn. The plugin's own Python does the work, as it would inside Hermes. */
record RecallBench(BenchHome home, Figures figures) {
    void run(int facts) throws IOException, InterruptedException {
        try (CountingModel model = new CountingModel()) {
            home.files.configure(model.settings() + ", \"recall\": {\"enabled\": true}");
            home.grow(new Shape(0, 0, 1, 0, 0)).tell(facts).playNight();
        }
        Path root = home.files.root();
        figures.add(
                "facts that can be recalled",
                EventJson.mapper()
                        .readTree(root.resolve("cache/dream-recall.json").toFile())
                        .at("/c /lines")
                        .asInt(),
                "");
        for (String name : FirstTurn.MODULES) {
            home.files.write("plugin/" + name + ".py", Shipped.text("plugin/" + name + ".py"));
        }
        Process python = new ProcessBuilder("python3", "-c", Shipped.text("/dreamlog/ops/bench/time_recall.py"))
                .directory(root.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        double[] all = python.inputReader(UTF_8)
                .lines()
                .mapToDouble(Double::parseDouble)
                .toArray();
        if (python.waitFor() != 0) {
            throw new Failure("The plugin's recall did not run. It needs Python 3.10 or later as `python3`.");
        }
        figures.add("the first turn, with loading the plugin", all[0], "ms");
        double[] times = Arrays.stream(all).skip(1).sorted().toArray();
        figures.add("a turn's recall, median", times[times.length / 2], "ms");
        figures.add("a turn's recall, slowest", times[times.length - 1], "ms");
    }
}
