package dreamlog.ops.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.ops.sample.SampleSessions;
import dreamlog.projections.rendering.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** What people and their agent do in Hermes. Nobody brings up a topic that is being forgotten, or has been. */
final class Family {
    private static final List<String> SMALL_TALK =
            List.of("Can you add oat milk to the list?", "ok, thanks", "Who left the garage open?", "yes");

    private final World world;
    private final Dice dice;
    private final Set<String> memory = new LinkedHashSet<>();
    private int cronRuns;

    Family(World world, Dice dice) {
        this.world = world;
        this.dice = dice;
    }

    void talk() {
        String chat = dice.oneIn(2) ? SampleSessions.GROUP : dice.among(Chats.ALL);
        openTopic().ifPresent(topic -> {
            String speaker = topic.speaker();
            Chats.Utterance said = switch (dice.below(12)) {
                case 0, 1 -> world.chats.say(chat, speaker, dice.among(SMALL_TALK));
                case 2 -> world.chats.say(chat, speaker, topic.denial());
                case 3 ->
                    world.chats.say(
                            chat,
                            speaker,
                            topic.confirmation() + ". "
                                    + openTopic().orElseThrow().confirmation());
                case 4 -> world.chats.reply(chat, speaker, topic.confirmation(), "yes, still true");
                case 5 -> {
                    ask(chat, topic);
                    yield world.chats.say(chat, speaker, "yes");
                }
                default -> world.chats.say(chat, speaker, topic.confirmation());
            };
            world.note("said " + said);
            if (dice.oneIn(8)) {
                ask(chat, topic);
            }
        });
    }

    private void ask(String chat, Topic topic) {
        world.chats.agentSays(chat, "Is it still true that " + topic.wordings().get(0) + "?");
        world.note("the agent asks about " + topic.marker() + " in " + chat);
    }

    void bringUpAgain() {
        dice.anyOf(world.promises.forgotten().stream())
                .filter(topic -> !world.promises.anyOwed())
                .ifPresent(topic -> {
                    world.promises.reopen(topic);
                    world.note("said again "
                            + world.chats.say(SampleSessions.GROUP, topic.speaker(), topic.confirmation()));
                });
    }

    void compact() {
        String chat = dice.among(Chats.ALL);
        world.chats.compact(chat, dice.below(6));
        world.note("compacted " + chat);
    }

    void rewind() {
        dice.anyOf(world.chats.all()).ifPresent(utterance -> {
            world.chats.rewind(utterance);
            world.note((utterance.rewound ? "rewound " : "too old to rewind ") + utterance);
        });
    }

    void prune() {
        String chat = dice.among(Chats.ALL);
        Instant before = world.clock.instant().minus(Duration.ofDays(dice.below(20)));
        world.chats.prune(chat, before);
        world.note("pruned " + chat + " before " + before);
    }

    void addFact() {
        openTopic()
                .ifPresent(topic -> world.store.freeWordings(topic).findFirst().ifPresent(text -> {
                    Store.Row row = world.store.add(topic, text, dice.oneIn(6) ? "inferred" : "said");
                    world.note("stored " + row.id + ": " + text);
                }));
    }

    void changeFact() {
        dice.anyOf(openFacts()).ifPresent(row -> {
            int kind = dice.below(world.store.history() ? 6 : 3);
            switch (kind) {
                case 0, 1 ->
                    dice.anyOf(world.store.freeWordings(row.topic)).ifPresent(text -> world.store.change(row, text));
                case 2 -> world.store.retrieve(row);
                case 3 -> world.store.confirm(row);
                case 4 -> world.store.end(row);
                default ->
                    dice.anyOf(openFacts().filter(other -> other.id != row.id && other.topic.equals(row.topic)))
                            .ifPresent(keeper -> world.store.merge(row, keeper));
            }
            world.note(List.of("reworded", "reworded", "retrieved", "confirmed", "ended", "merged")
                            .get(kind) + " " + row.id + (row.live ? ": " + row.text : ", now gone"));
        });
    }

    /** Carries out the call that a yes gave, if both facts are still there. */
    void merge(JsonNode call) {
        Function<String, Optional<Store.Row>> at = pointer ->
                openFacts().filter(row -> row.id == call.at(pointer).asLong()).findAny();
        at.apply("/fact_id")
                .ifPresent(keeper -> at.apply("/from/0").ifPresent(copy -> {
                    world.store.merge(copy, keeper);
                    world.note("merged " + copy.id + " into " + keeper.id);
                }));
    }

    void editMemory() {
        if (dice.oneIn(3)) {
            dice.anyOf(memory.stream()).ifPresent(memory::remove);
        } else {
            openTopic().ifPresent(topic -> memory.add(dice.among(topic.wordings())));
        }
        world.hermes.memory(List.copyOf(memory));
        world.note("memory holds " + memory);
    }

    /** Hermes logs the payload of a gate, and the agent mostly answers it. */
    void handle(ObjectNode payload) {
        world.hermes.write("cron/output/" + World.JOB + "/" + ++cronRuns + ".md", Json.line(payload));
        if (!dice.oneIn(5)) {
            world.chats.cronRun(Json.line(payload), "Done. " + String.join(" ", payload.findValuesAsText("proposal")));
        }
    }

    private Optional<Topic> openTopic() {
        return dice.anyOf(Topic.ALL.stream().filter(world.promises::open));
    }

    private Stream<Store.Row> openFacts() {
        return world.store.live().filter(row -> world.promises.open(row.topic));
    }
}
