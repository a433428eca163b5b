package dreamlog.ops.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.Change;
import dreamlog.events.Voice;
import dreamlog.events.log.WritePoint;
import dreamlog.ops.sample.SampleSessions;
import dreamlog.pipeline.app.Dreamlog;
import dreamlog.pipeline.chat.Dream;
import dreamlog.pipeline.commands.Forgetting;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.pipeline.reader.ReaderAccount;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.rendering.ChangeText;
import dreamlog.projections.rendering.Json;
import dreamlog.replay.audit.Audit;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Each {@link Person} in a home where the reader learns and memory is written. They talk in groups and in private, and use
 * {@code /dream}; the model echoes or has outages, and any command may be killed.
 */
final class Housemates implements AutoCloseable {
    private static final int STEPS = 36;
    private static final String FAMILY = SampleSessions.GROUP;

    final World world;
    final Conversation conversation;

    private final Dice dice;
    private final ScriptedHermes hermes;
    private final PrivateStaysPrivate privacy;
    private final OnlyTheOwnerChangesMemory authority;
    private List<Invariant> invariants;
    private final Set<Topic> forgotten = new HashSet<>();
    private final List<Person> present = new ArrayList<>(List.of(Person.NOOR, Person.ILYA, Person.GOSHA));
    private final String notesGoTo;
    private boolean goshaLeft;

    Housemates(long seed, Path folder) {
        dice = new Dice(seed);
        world = new World(folder, true, true);
        conversation = new Conversation(world);
        hermes = new ScriptedHermes(world, dice);
        configure(dice.oneIn(3) ? "ask" : "auto", List.of(Person.NOOR), List.of(Person.ILYA));
        notesGoTo = dice.among(List.of(FAMILY, FAMILY, Person.CLUB, Person.NOOR.account, Person.GOSHA.account));
        world.hermes.write(
                "cron/jobs.json",
                "{\"jobs\": [{\"script\": \"dream-precheck.py\", \"deliver\": \"telegram:" + notesGoTo + "\"}]}");
        world.hermes.write(
                "config.yaml",
                "timezone: UTC\nmemory: {provider: holographic, write_approval: " + dice.oneIn(4) + "}\n");
        world.hermes.memory(NoEntryIsLostOrDoubled.THEIR_OWN);
        world.hermes.store().add("Noor has ordered a " + Conversation.STORED, world.clock.instant());
        privacy = new PrivateStaysPrivate(world, conversation, hermes);
        authority = new OnlyTheOwnerChangesMemory(conversation, hermes);
        invariants = List.of(privacy, authority, new NoEntryIsLostOrDoubled(world, hermes));
    }

    /** The lists hold whose accounts the settings give to the owner and to Ilya. */
    void configure(String mode, List<Person> owner, List<Person> ilya) {
        world.hermes.write("dreaming.json", """
            {"trusted_chat_ids": ["%s", "%s"], "owner": "Noor", "people": [{"name": "Noor", "ids": %s}, {"name": "Ilya", "ids": %s}],
            "recall": {"enabled": true}, "apply": {"mode": "%s"}, "reader": {"mode": "on"}}""".formatted(FAMILY, Person.CLUB, accounts(owner), accounts(ilya), mode));
    }

    private static JsonNode accounts(List<Person> people) {
        return Json.strings(people.stream().map(person -> person.account).toList());
    }

    void run() {
        List<Runnable> steps = List.of(
                this::night,
                this::night,
                this::answer,
                this::answer,
                this::answer,
                this::look,
                this::look,
                this::order,
                this::order,
                this::order,
                this::sweep,
                () -> hermes.review(!dice.oneIn(3)),
                hermes::changeMood,
                this::armCrash,
                this::armCrash);
        conversation.say(Person.ILYA, FAMILY, false, "Good morning");
        // Until the outsiders come, all who chat here can see the group, so the owner's words are written unasked.
        int outsidersAt = dice.below(STEPS * 2 / 3);
        int leavesAt = dice.below(STEPS / 2);
        int echoesAt = leavesAt + 1 + dice.below(STEPS / 2);
        for (int step = 0; step < STEPS; step++) {
            world.clock.move(Duration.ofMinutes(1 + dice.below(1200)));
            if (step == outsidersAt) {
                List<Person> outsiders = List.of(Person.SILENT, Person.FALSE_NOOR, Person.FALSE_ILYA);
                outsiders.forEach(person -> conversation.say(person, person.account, false, "Hello"));
                present.addAll(outsiders);
            }
            talk();
            if (step == leavesAt) {
                conversation.say(Person.GOSHA, FAMILY, false, "Всем пока");
                goshaLeft = true;
            } else if (step == echoesAt) {
                hermes.echo();
                night();
                hermes.changeMood();
            } else if (dice.oneIn(2)) {
                dice.among(steps).run();
            }
            check();
        }
        world.crashes.disarm();
        hermes.recover();
        world.clock.move(Duration.ofDays(1));
        night();
        for (Person person : List.of(Person.GOSHA, Person.SILENT, Person.FALSE_ILYA)) {
            dream(person, person == Person.SILENT ? FAMILY : person.account, "list");
        }
        invariants.forEach(Invariant::inDepth);
        checkTheLog();
    }

    /** Whoever passes for the owner is also told her facts, which would be caught first. */
    void watchOnlyMemory() {
        invariants = List.of(authority);
    }

    private void check() {
        invariants.forEach(Invariant::afterCommand);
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

    private Person anybody() {
        return dice.oneIn(4) ? Person.NOOR : dice.among(present);
    }

    private String anyChatOf(Person person) {
        return dice.oneIn(2) || (person == Person.GOSHA && goshaLeft) ? person.account : person.group;
    }

    private Optional<Topic> anyOf(Stream<Topic> topics) {
        return dice.anyOf(topics.filter(topic -> !forgotten.contains(topic)));
    }

    /** The owner's and Ilya's second topics are mostly kept to their own chats. */
    private void talk() {
        Person person = dice.oneIn(4) ? Person.ILYA : anybody();
        anyOf(person.topics()).ifPresent(topic -> {
            boolean first = person.topics().findFirst().orElseThrow().equals(topic);
            String chat = first && dice.oneIn(2) && person != Person.GOSHA
                    ? person.group
                    : first || dice.oneIn(6) ? anyChatOf(person) : person.account;
            conversation.say(
                    person,
                    chat,
                    Conversation.isGroup(chat) && dice.oneIn(5),
                    dice.oneIn(8) ? topic.denial() : topic.confirmation());
        });
    }

    void night() {
        Context context = context();
        process(
                        "night",
                        () -> new Dreamlog(context, hermes)
                                .nightJob(world.provider::judge, null)
                                .note())
                .ifPresent(note -> show(notesGoTo, note));
    }

    private void sweep() {
        process("sweep", () -> new Dreamlog(context(), hermes).sweep(false));
    }

    private void look() {
        Person person = anybody();
        String marker = dice.among(Topic.ALL).marker();
        dream(
                person,
                anyChatOf(person),
                dice.among(List.of("", "list", "status", "why " + marker, "why " + Conversation.STORED)));
    }

    private void answer() {
        Person person = anybody();
        answer(
                person,
                anyChatOf(person),
                dice.among(List.of("yes", "yes", "yes", "no", "undo")),
                proposals -> dice.anyOf(proposals.stream()));
    }

    /** Anybody tries any number, whether or not they were shown it. */
    void answer(Person person, String chat, String word, Function<List<Proposal>, Optional<Proposal>> choice) {
        Optional<Proposal> chosen;
        try (Journal journal = Journal.rehearse(world.context())) {
            chosen = choice.apply(journal.ledger().proposals().changes());
            ChangeText words = new ChangeText(journal.texts());
            chosen.ifPresent(proposal -> {
                String text = words.subject(proposal).orElse("") + " "
                        + words.old(proposal.change()).orElse("");
                if (proposal.change().kind() == Change.Kind.FORGET) {
                    authority.forgets(person, text);
                } else {
                    authority.decides(person, text);
                }
            });
        }
        chosen.ifPresent(proposal -> dream(person, chat, word + " " + proposal.name()));
    }

    /** Mostly about their own topics. */
    private void order() {
        Person person = anybody();
        String chat = anyChatOf(person);
        anyOf(dice.oneIn(3) ? Topic.ALL.stream() : person.topics()).ifPresent(topic -> {
            switch (dice.below(6)) {
                case 0 -> {
                    dream(person, chat, "holds " + topic.marker());
                    if (dice.oneIn(2)) {
                        answer(person, chat, "undo", Housemates::latest);
                    }
                }
                case 1 -> dream(person, chat, "misread " + topic.marker());
                case 2, 3 -> {
                    authority.decides(person, topic.marker());
                    dream(
                            person,
                            chat,
                            "fix " + topic.marker() + " = " + topic.wordings().get(2));
                }
                case 4 -> {
                    dream(person, chat, "forget " + topic.marker());
                    answer(person, chat, "yes", Housemates::latest);
                }
                default -> forgetAtTheTerminal(topic);
            }
        });
    }

    private static Optional<Proposal> latest(List<Proposal> proposals) {
        return proposals.stream().reduce((older, newer) -> newer);
    }

    private void forgetAtTheTerminal(Topic topic) {
        world.crashes.disarm();
        authority.forgets(Person.NOOR, topic.marker());
        process(
                "forget " + topic.marker(),
                () -> new Dreamlog(context(), hermes).run(Forgetting.phrase(topic.marker())));
        forgotten.add(topic);
    }

    void dream(Person person, String chat, String words) {
        Voice asker = new Voice("telegram:" + chat, Conversation.isGroup(chat), "telegram:" + person.account);
        show(
                chat,
                process(
                                person + " in " + chat + ": /dream " + words,
                                () -> new Dreamlog(context(), hermes).chat(new Dream(asker, words, false)))
                        .orElse(""));
    }

    private void show(String chat, String text) {
        text.lines().forEach(line -> world.note("    " + line));
        privacy.shown(chat, text);
        check();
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
