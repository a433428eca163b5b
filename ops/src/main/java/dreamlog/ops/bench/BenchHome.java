package dreamlog.ops.bench;

import static java.util.Objects.requireNonNull;

import dreamlog.ops.cli.Judges;
import dreamlog.ops.sample.HermesHome;
import dreamlog.pipeline.app.Dreamlog;
import dreamlog.pipeline.home.Config;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.Home;
import dreamlog.projections.rendering.Json;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/** A seeded home that grows by shapes. It measures cost, never accuracy. */
final class BenchHome implements AutoCloseable {
    private static final int MANY_FACTS = 10_000;
    private static final int MEMORY_ENTRIES = 12;
    private static final int SPEAKERS = 4;

    final HermesHome files;

    private final Random random = new Random(1);
    private final Babble russian = Babble.russian(random);
    private final Babble english = Babble.english(random);
    private final List<String> facts = new ArrayList<>();
    private final List<String> told = new ArrayList<>();
    private final Set<String> distinct = new HashSet<>();
    private final Map<Babble, List<String>> templates = new HashMap<>();
    private Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);

    BenchHome(Path root) {
        files = new HermesHome(root);
        files.sessions().db().run("CREATE INDEX idx_messages_timestamp ON messages(timestamp)");
        for (Babble language : List.of(russian, english)) {
            templates.put(
                    language,
                    Stream.generate(() -> language.phrase(5)).limit(12).toList());
        }
    }

    /** The time up to which the home has been filled. */
    Instant now() {
        return now;
    }

    /** Adds the shape's facts and messages over as many more days as it has. */
    BenchHome grow(Shape shape) {
        Instant start = now;
        Duration span = Duration.ofDays(shape.days());
        now = now.plus(span);
        boolean first = facts.isEmpty();
        files.store().db().transaction(() -> {
            for (int goal = facts.size() + shape.facts(); facts.size() < goal; ) {
                addFact(shape, start.plusSeconds(random.nextLong(span.toSeconds())));
            }
        });
        if (first) {
            files.memory(facts.subList(0, Math.min(MEMORY_ENTRIES, facts.size())));
        }
        files.sessions().db().transaction(() -> {
            for (int i = 0; i < shape.messages(); i++) {
                addMessage(shape, start.plus(span.dividedBy(shape.messages()).multipliedBy(i)));
            }
        });
        return this;
    }

    /** In the last day, people tell the reader so many new facts, and as many again that they have told before. */
    BenchHome tell(int newFacts) {
        files.sessions().db().transaction(() -> {
            for (int i = 0; i < newFacts; i++) {
                Babble language = language();
                String fresh = language.name(SPEAKERS) + " " + language.phrase(3 + random.nextInt(5)) + ".";
                told.add(fresh);
                for (String fact : List.of(fresh, any(told))) {
                    files.sessions()
                            .say(
                                    fact.substring(0, fact.indexOf(' ')),
                                    CountingModel.CUE + fact,
                                    now.minusSeconds(1 + random.nextInt(80_000)));
                }
            }
        });
        return this;
    }

    /** A large store is full of facts that look alike, a few of them retold or changed in one value. */
    private void addFact(Shape shape, Instant at) {
        Babble language = language();
        String name = language.name(Math.max(SPEAKERS, shape.facts() / 100));
        boolean alike = shape.facts() > MANY_FACTS && random.nextDouble() < 0.7;
        String body = alike
                ? any(requireNonNull(templates.get(language))) + " " + language.word()
                : language.phrase(3 + random.nextInt(5));
        int number = 1 + random.nextInt(9000);
        store(name + " " + body + (alike || random.nextDouble() < 0.3 ? " " + number + "." : "."), at);
        double roll = random.nextDouble();
        if (roll < 0.05) {
            store(name + " " + body + " " + language.word() + " " + number + ".", at);
        } else if (roll < 0.1 && alike) {
            store(name + " " + body + " " + (number + 1) + ".", at);
        }
    }

    private void store(String fact, Instant at) {
        if (distinct.add(fact)) {
            facts.add(fact);
            files.store().add(fact, at);
        }
    }

    private void addMessage(Shape shape, Instant at) {
        Babble language = language();
        boolean paste = random.nextInt(shape.messages()) < shape.pastes();
        String words = (random.nextDouble() < 0.08 ? any(facts) + " " : "")
                + language.text(paste ? random.nextInt(17_000, 95_000) : random.nextInt(10, 90));
        if (random.nextDouble() < shape.quoted()) {
            files.sessions().reply(language.name(SPEAKERS), any(facts) + " " + language.text(450), words, at);
        } else {
            files.sessions().say(language.name(SPEAKERS), words, at);
        }
    }

    private Babble language() {
        return random.nextDouble() < 0.6 ? russian : english;
    }

    private String any(List<String> texts) {
        return texts.get(random.nextInt(texts.size()));
    }

    /** Runs a night in this process, unmeasured, and answers its report. */
    void playNight() {
        Home home = new Home(files.root());
        Context context = new Context(
                home,
                Config.read(home, Map.of(), Config.Flags.NONE, warning -> {}),
                Clock.fixed(now, ZoneOffset.UTC),
                warning -> {},
                Context.USUAL_PATIENCE,
                2,
                point -> {});
        new Dreamlog(context)
                .night(false, Judges.forNight(null, null), (result, texts) -> Optional.ofNullable(result.payload()))
                .ifPresent(payload -> files.sessions().cronRun(Json.line(payload), "Done.", now));
    }

    @Override
    public void close() {
        files.close();
    }
}
