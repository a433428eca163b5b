package dreamlog.ops.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dreamlog.events.Failure;
import java.io.BufferedReader;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Random;

/** How soon a message is in the log, and what a tail costs while nobody writes. */
record TailBench(BenchHome home, Figures figures) {
    private static final int MESSAGES = 300;
    private static final int LONGEST_PAUSE_MS = 300;
    private static final Duration IDLE = Duration.ofSeconds(60);

    void run() throws IOException, InterruptedException {
        home.grow(Shape.FAMILY).playNight();
        Child.run(home.files.root(), "tail", "--once", "--now", home.now().toString());
        try (Child tail = Child.start(
                        home.files.root(),
                        ProcessBuilder.Redirect.PIPE,
                        "tail",
                        "--now",
                        home.now().toString());
                BufferedReader lines = tail.process.inputReader(UTF_8)) {
            // The first message waits for the tail to start.
            delayOfOneMessage(lines, 0);
            Random random = new Random(1);
            double[] delays = new double[MESSAGES];
            for (int i = 0; i < MESSAGES; i++) {
                Thread.sleep(random.nextInt(LONGEST_PAUSE_MS));
                delays[i] = delayOfOneMessage(lines, i + 1);
            }
            Arrays.sort(delays);
            figures.add("message to log, median", delays[MESSAGES / 2], "s");
            figures.add("message to log, 99th percentile", delays[MESSAGES * 99 / 100], "s");
            idle(tail, "first");
            idle(tail, "second");
        }
    }

    /** A tail prints an event only once it is on disk. */
    private double delayOfOneMessage(BufferedReader lines, int number) throws IOException {
        home.files.sessions().say("Noor", "This is message " + number, home.now());
        long sent = System.nanoTime();
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            if (line.contains("MessageReceived")) {
                return (System.nanoTime() - sent) / 1e9;
            }
        }
        throw new Failure("The benchmark's tail has stopped. Check the free space and memory.");
    }

    private void idle(Child tail, String minute) throws InterruptedException {
        Duration before = tail.processorTime();
        Thread.sleep(IDLE.toMillis());
        figures.add(
                minute + " idle minute, share of a core",
                100.0 * tail.processorTime().minus(before).toMillis() / IDLE.toMillis(),
                "%");
        figures.add(minute + " idle minute, memory", (double) tail.megabytes("VmRSS"), "MB");
    }
}
