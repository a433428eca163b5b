package dreamlog.ops.bench;

import dreamlog.pipeline.home.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.Stream;

/** What nights and the commands around them cost. */
record NightBench(BenchHome home, Figures figures) {
    private static final int REPEATS = 3;
    private static final Shape QUIET_DAY = new Shape(0, Shape.DAY.messages(), 1, 0, Shape.DAY.quoted());

    /** The first night starts with no log. */
    void nights(Shape shape) throws IOException, InterruptedException {
        home.grow(shape);
        figures.add("first night", run("night"));
        figures.add("next night", nextNight(Shape.DAY));
        // A sweep is idle only once it has seen the files at rest.
        run("gate", "sweep");
        run("gate", "sweep");
        figures.add("idle sweep", run("gate", "sweep").seconds(), "s");
        figures.add(
                "replay last", Child.run(home.files.root(), "replay", "last").seconds(), "s");
        figures.add("why", Child.run(home.files.root(), "why", "20").seconds(), "s");
        figures.add("/dream why", run("chat", "why", "#20").seconds(), "s");
        figures.add("forget", run("forget", "20", "--yes").seconds(), "s");
        withTheReader();
    }

    /** Our share of the time, and all that is sent. A real model's answers and its time come on top. */
    private void withTheReader() throws IOException, InterruptedException {
        try (CountingModel model = new CountingModel()) {
            home.files.configure(model.settings());
            figures.add("reader: first night", run("night").seconds(), "s");
            IntSummaryStatistics first = model.take();
            figures.add("reader: first night, sent", (double) first.getSum(), "tokens");
            figures.add("reader: next night", nextNight(QUIET_DAY).seconds(), "s");
            IntSummaryStatistics next = model.take();
            figures.add("reader: next night, sent", (double) next.getSum() / REPEATS, "tokens");
            figures.add("reader: largest request", Math.max(first.getMax(), next.getMax()), "tokens");
        }
    }

    /** A family whose log grows night by night, for so many days. */
    void history(int days) throws IOException, InterruptedException {
        home.grow(new Shape(Shape.FAMILY.facts(), 0, 1, 0, 0));
        for (int day = 1; day <= days; day++) {
            home.grow(QUIET_DAY).playNight();
            if (day == Shape.FAMILY.days() || day == days) {
                figures.add("next night after " + day + " days", nextNight(QUIET_DAY));
            }
            if (day == 365) {
                figures.add("audit of 365 nights", Child.run(home.files.root(), "audit", "1..365"));
                figures.add("log of 365 nights", megabytesIn(new Home(home.files.root()).log()), "MB");
            }
        }
    }

    /** A family that has had the reader on for a year, night by night, and has recall on. */
    void readersYear(int factsADay) throws IOException, InterruptedException {
        try (CountingModel model = new CountingModel()) {
            home.files.configure(model.settings());
            home.grow(new Shape(Shape.FAMILY.facts(), 0, 1, 0, 0));
            for (int daysLeft = 365; daysLeft > 0; daysLeft--) {
                // Each night replaces the recall file whole, so the earlier ones are spared it.
                if (daysLeft == REPEATS) {
                    home.files.configure(model.settings() + ", \"recall\": {\"enabled\": true}");
                }
                home.grow(QUIET_DAY).tell(factsADay).playNight();
            }
            figures.add("next night", nextNight(() -> home.grow(QUIET_DAY).tell(factsADay)));
            figures.add("/dream why", run("chat", "why", "L20"));
        }
    }

    /** A night copies only its window, so the log is filled by nights that lie less than a window apart. */
    void fullLog(Shape shape) throws IOException, InterruptedException {
        int steps = shape.days() / 50;
        for (int step = 0; step < steps; step++) {
            home.grow(new Shape(step == 0 ? shape.facts() : 0, shape.messages() / steps + 1, 50, 0, 0))
                    .playNight();
        }
        figures.add("next night", nextNight(Shape.DAY));
        figures.add("forget", run("forget", "20", "--yes"));
        figures.add("night after the forget", run("night"));
    }

    private Child.Cost nextNight(Shape day) throws IOException, InterruptedException {
        return nextNight(() -> home.grow(day));
    }

    /** The median of a few days running. */
    private Child.Cost nextNight(Runnable day) throws IOException, InterruptedException {
        List<Child.Cost> costs = new ArrayList<>();
        for (int i = 0; i < REPEATS; i++) {
            day.run();
            costs.add(run("night"));
        }
        costs.sort(Comparator.comparingDouble(Child.Cost::seconds));
        return costs.get(REPEATS / 2);
    }

    private Child.Cost run(String... arguments) throws IOException, InterruptedException {
        return Child.run(
                home.files.root(),
                Stream.concat(
                                Stream.of(arguments),
                                Stream.of("--now", home.now().toString()))
                        .toArray(String[]::new));
    }

    private static double megabytesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.mapToLong(file -> file.toFile().length()).sum() / 1e6;
        }
    }
}
