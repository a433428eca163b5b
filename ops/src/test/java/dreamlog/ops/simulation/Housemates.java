package dreamlog.ops.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.events.Voice;
import dreamlog.events.log.WritePoint;
import dreamlog.ops.sample.SampleSessions;
import dreamlog.pipeline.app.Dreamlog;
import dreamlog.pipeline.chat.Dream;
import dreamlog.pipeline.commands.Forgetting;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.pipeline.reader.ReaderAccount;
import dreamlog.projections.ledger.Fact;
import dreamlog.replay.audit.Audit;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * Two people in a home where the reader learns and memory is written. They talk in a group and in private, and use
 * {@code /dream}; the model has outages, and any command may be killed.
 */
final class Housemates implements AutoCloseable {
    private static final int STEPS = 60;
    private static final Map<String, String> ACCOUNTS = Map.of("Noor", "5501", "Ilya", "5502");

    final World world;
    /** What each chat has been sent, by chat id. */
    final Map<String, StringBuilder> shown = new TreeMap<>();
    /** Markers that a group has heard, or that their teller has let into memory. */
    final Set<Topic> released = new HashSet<>();

    private final Dice dice;
    private final ScriptedHermes hermes;
    private final List<Invariant> invariants;
    private final Set<Topic> forgotten = new HashSet<>();
    private final List<Topic> spoken = new ArrayList<>();

    Housemates(long seed, Path folder) {
        dice = new Dice(seed);
        world = new World(folder, true, true);
        hermes = new ScriptedHermes(world, dice);
        world.hermes.configure("""
            "owner": "Noor", "people": [{"name": "Noor", "ids": ["5501"]}, {"name": "Ilya", "ids": ["5502"]}], "recall": {"enabled": true},
            "apply": {"mode": "%s"}, "reader": {"mode": "on"}""".formatted(dice.oneIn(3) ? "ask" : "auto"));
        world.hermes.write(
                "cron/jobs.json",
                "{\"jobs\": [{\"script\": \"dream-precheck.py\", \"deliver\": \"telegram:" + SampleSessions.GROUP
                        + "\"}]}");
        world.hermes.write("config.yaml", "timezone: UTC\nmemory: {write_approval: " + dice.oneIn(4) + "}\n");
        world.hermes.memory(NoEntryIsLostOrDoubled.THEIR_OWN);
        invariants = List.of(new PrivateStaysPrivate(this, hermes), new NoEntryIsLostOrDoubled(world, hermes));
    }

    void run() {
        List<Runnable> steps = List.of(
                this::talk,
                this::talk,
                this::talk,
                this::talk,
                this::talk,
                this::talk,
                this::night,
                this::night,
                this::answer,
                this::answer,
                this::look,
                this::order,
                this::order,
                this::sweep,
                () -> hermes.review(!dice.oneIn(3)),
                hermes::changeMood,
                this::armCrash,
                this::armCrash);
        for (int step = 0; step < STEPS; step++) {
            world.clock.move(Duration.ofMinutes(1 + dice.below(900)));
            dice.among(steps).run();
            invariants.forEach(Invariant::afterCommand);
        }
        world.crashes.disarm();
        hermes.recover();
        world.clock.move(Duration.ofDays(1));
        night();
        invariants.forEach(Invariant::afterCommand);
        invariants.forEach(Invariant::inDepth);
        checkTheLog();
    }

    private void checkTheLog() {
        assertThat(Audit.of(world.home, null, 1, warning -> {}).ok())
                .as("the audit")
                .isTrue();
        try (Journal journal = Journal.rehearse(world.context())) {
            assertThat(ReaderAccount.status(journal.ledger(), world.context().settings(), world.clock.instant())
                            .path("backlog")
                            .asInt())
                    .as("the backlog once the model is back")
                    .isZero();
            assertThat(journal.ledger().facts().live().stream().map(Fact::fingerprint))
                    .as("the learned facts")
                    .doesNotHaveDuplicates();
            journal.log()
                    .forEachText(
                            bytes -> true,
                            (id, text) -> assertThat(forgotten)
                                    .as("forgotten, but in record %d", id.seq())
                                    .noneMatch(topic -> topic.isIn(text)));
        }
    }

    private Optional<Topic> anyTopic() {
        return dice.anyOf(Topic.ALL.stream()
                .filter(topic -> ACCOUNTS.containsKey(topic.speaker()) && !forgotten.contains(topic)));
    }

    /** Every other topic is mostly kept to the teller's own chat. */
    private void talk() {
        anyTopic().ifPresent(topic -> {
            spoken.add(topic);
            boolean denies = dice.oneIn(8);
            boolean inGroup = !denies && dice.oneIn(Topic.ALL.indexOf(topic) % 2 == 0 ? 1 : 12);
            String words = denies ? topic.denial() : topic.confirmation();
            SampleSessions sessions = world.hermes.sessions();
            String account = ACCOUNTS.get(topic.speaker());
            if (inGroup) {
                released.add(topic);
                sessions.say(topic.speaker(), words, world.clock.instant());
            } else {
                sessions.row(
                        sessions.session("dm" + account, "telegram", account), "user", words, world.clock.instant());
            }
            world.note(topic.speaker() + (inGroup ? " in the group: " : " in private: ") + words);
        });
    }

    private void night() {
        Context context = context();
        process(
                        "night",
                        () -> new Dreamlog(context, hermes)
                                .nightJob(world.provider::judge, null)
                                .note())
                .ifPresent(note -> show(SampleSessions.GROUP, note));
    }

    private void sweep() {
        process("sweep", () -> new Dreamlog(context(), hermes).sweep(false));
    }

    private void look() {
        anyTopic()
                .ifPresent(topic -> dream(
                        dice.among(List.of("Noor", "Ilya")),
                        dice.oneIn(2),
                        dice.among(List.of("", "list", "why " + topic.marker()))));
    }

    /** Anybody tries any number; only a yes to what they were shown in their own chat releases a secret. */
    private void answer() {
        String person = dice.among(List.of("Noor", "Ilya"));
        boolean inGroup = dice.oneIn(2);
        String word = dice.among(List.of("yes", "yes", "yes", "no", "undo"));
        String name = "D-" + (1 + dice.below(5));
        String question = dream(person, inGroup, "")
                .lines()
                .filter(line -> line.endsWith(name))
                .findAny()
                .orElse("");
        if (question.isEmpty() && word.equals("yes") && !inGroup) {
            return;
        }
        Topic.ALL.stream()
                .filter(topic -> word.equals("yes") && topic.isIn(question))
                .forEach(released::add);
        dream(person, inGroup, word + " " + name);
    }

    private void order() {
        dice.anyOf(spoken.stream().filter(topic -> !forgotten.contains(topic))).ifPresent(topic -> {
            switch (dice.below(4)) {
                case 0 -> dream(topic.speaker(), false, "holds " + topic.marker());
                case 1 -> dream(topic.speaker(), false, "misread " + topic.marker());
                case 2 ->
                    dream(
                            topic.speaker(),
                            false,
                            "fix " + topic.marker() + " = " + topic.wordings().get(2));
                default -> forget(topic);
            }
        });
    }

    private void forget(Topic topic) {
        world.crashes.disarm();
        process(
                "forget " + topic.marker(),
                () -> new Dreamlog(context(), hermes).run(Forgetting.phrase(topic.marker())));
        forgotten.add(topic);
    }

    private String dream(String person, boolean inGroup, String words) {
        String account = ACCOUNTS.get(person);
        String chat = inGroup ? SampleSessions.GROUP : account;
        String reply = process(
                        person + " in " + chat + ": /dream " + words,
                        () -> new Dreamlog(context(), hermes)
                                .chat(new Dream(
                                        new Voice("telegram:" + chat, inGroup, "telegram:" + account), words, false)))
                .orElse("");
        show(chat, reply);
        return reply;
    }

    private void show(String chat, String text) {
        shown.computeIfAbsent(chat, first -> new StringBuilder()).append(text).append('\n');
        text.lines().forEach(line -> world.note("    " + line));
    }

    static String chatOf(Topic topic) {
        return ACCOUNTS.getOrDefault(topic.speaker(), "");
    }

    private void armCrash() {
        WritePoint point = dice.among(List.of(
                WritePoint.MODEL_ANSWERED,
                WritePoint.MEMORY_INTENDED,
                WritePoint.MEMORY_WRITTEN,
                WritePoint.RECORD_APPENDED));
        world.crashes.arm(point, point == WritePoint.RECORD_APPENDED ? dice.below(20) : 0);
    }

    private Context context() {
        return world.context(warning -> {}, world.crashes);
    }

    private <T> Optional<T> process(String name, Supplier<T> work) {
        world.note(name);
        try {
            return Optional.of(work.get());
        } catch (Crashes.Killed killed) {
            world.note("  " + killed.getMessage());
            return Optional.empty();
        }
    }

    @Override
    public void close() {
        world.close();
    }
}
