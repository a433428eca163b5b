package dreamlog.ops.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.events.EventJson;
import dreamlog.ops.Cli;
import dreamlog.ops.HomeTest;
import dreamlog.ops.reader.ScriptedModel;
import dreamlog.ops.sample.SampleBridge;
import dreamlog.ops.sample.SampleExport;
import dreamlog.pipeline.app.Dreamlog;
import dreamlog.pipeline.judge.JudgeTimes;
import dreamlog.pipeline.judge.ModelJudge;
import dreamlog.pipeline.judge.providers.Provider;
import dreamlog.pipeline.judge.providers.Question;
import dreamlog.pipeline.judge.providers.Reply;
import dreamlog.pipeline.judge.providers.StandIn;
import dreamlog.projections.rendering.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;

/**
 * A short life of a home in which every type of event happens. When a new log format is released,
 * {@code -Dformat.keep=FILE.zip} keeps this home for {@link ReleasedFormatsTest}.
 */
class EveryEventTest extends HomeTest {
    private static final String FAILS = "Paid the rent for my pottery studio";

    /** It fails on one message, and confirms the rest. */
    private static final class Moody implements Provider {
        private final StandIn agreeing = new StandIn(question -> "confirms");

        @Override
        public String name() {
            return agreeing.name();
        }

        @Override
        public String model() {
            return agreeing.model();
        }

        @Override
        public Reply ask(Question question, Duration limit) {
            return question.words().equals(FAILS) ? Reply.of(Optional.empty()) : agreeing.ask(question, limit);
        }
    }

    private void judgedNight(int day) {
        String report = new Dreamlog(cli.context(Cli.night(day), point -> {}))
                .night(
                        false,
                        () -> new ModelJudge(null, null, context -> List.of(new Moody()), JudgeTimes.USUAL),
                        (result, texts) -> Json.line(result.report()));
        home.sessions().cronRun(report, "Done. D-1", Cli.night(day).plusSeconds(5));
        cli.at(Cli.night(day).plusSeconds(60));
    }

    @Test
    void aHomeCanHoldEveryTypeOfEvent() throws IOException {
        home.configure(
                "\"extract\": {\"min_messages\": 1}, \"probes\": [\"recycling\"], \"judge\": {\"mode\": \"shadow\", \"send_from\": \"trusted\", \"send_sources\": [\"telegram\"]}");
        home.write("cache/dream-judge.json", """
{"entries": {"a:a": {"fact_ref": "9", "provider": "jev", "label": "confirms", "confidence": 0.9, "at": "2026-11-01",
  "probs": {"confirms": 0.9, "contradicts": 0.05, "unrelated": 0.05}}}}""");
        home.memory(List.of(
                "Ilya plays chess at the library club",
                "The recycling goes out on Tuesdays",
                "Guitar lessons cost 100 a month"));
        Stream.of(
                        STUDIO,
                        "Noor's cat is called Quillibet",
                        "Ilya keeps bees behind the garage",
                        "Ilya keeps his bees behind the garage",
                        "Ilya plays chess at the library club",
                        "Guitar lessons cost 120 a month",
                        "Гоша пьёт кофе без сахара",
                        "Noor has a cold this week")
                .forEach(this::fact);
        said("Noor", STILL, 1, 2);
        said("Noor", "My cat Quillibet is asleep", 1, 2);
        said("Гоша", "Я пью кофе без сахара", 1, 2);
        said("Noor", FAILS, 3);
        said("Ilya", "I don't play chess any more", 3);
        long rewound = home.sessions().say("Ilya", "Never mind", Cli.day(3));
        long pruned = home.sessions().say("Ilya", "Good morning", Cli.day(3));
        judgedNight(3);

        home.sessions().cronRun(cli.run("gate", "extract").out(), "Stored nothing.", cli.now.plusSeconds(5));
        cli.json("answer", "D-1", "yes");
        cli.json("reject", "7", "--reason", "not any more");
        cli.json("reject", "--undo", "7");
        cli.input = "s\ns\ns\n";
        cli.json("judge", "label");
        home.store().merge(3, 4);
        home.store().confirm(1, "chat", Cli.day(4));
        home.store().change(6, "Guitar lessons cost 150 a month", Cli.day(4));
        home.store().end(8);
        home.sessions().rewind(rewound);
        home.sessions().db().run("DELETE FROM messages WHERE id = ?", pruned);
        home.sessions().db().run("UPDATE messages SET id = 100 WHERE id = 1");
        judgedNight(4);

        cli.json("forget", "2");
        Path queue = root.resolve("dreamlog/queue/19700101F.cq4");
        byte[] before = Files.readAllBytes(queue);
        said("Noor", STILL, 5);
        cli.at(Cli.night(5)).run("tail", "--once");
        Files.write(queue, before);
        cli.json("repair");
        home.sessions()
                .row(
                        home.sessions().member("Ilya", "5502"),
                        "user",
                        "Noor still rents the pottery studio on Alder Street",
                        Cli.day(6));
        judgedNight(6);
        cli.run("chat", "--platform=telegram", "--chat=5502", "--user=5502", "forget", "pottery");
        cli.json("answer", lastProposal(), "yes");
        learnAndWrite();

        assertThat(cli.run("log", "--json").lines().stream()
                        .map(event -> event.path("type").asText())
                        .distinct())
                .containsExactlyInAnyOrderElementsOf(EventJson.typeNames());
        assertThat(cli.json("audit").path("ok").asBoolean()).isTrue();
        if (System.getProperty("format.keep") != null) {
            keep(Path.of(System.getProperty("format.keep")));
        }
    }

    /** The owner turns on the reader and the writing of memory, and uses the chat. */
    private void learnAndWrite() throws IOException {
        try (ScriptedModel model = new ScriptedModel()) {
            Consumer<Boolean> configure = learn -> home.configure(
                    "\"people\": [{\"name\": \"Noor\", \"ids\": [\"5501\"]}], \"apply\": {\"mode\": \"auto\"}, \"reader\": {\"mode\": \"on\", \"learn\": "
                            + learn + ", " + model.settings() + "}");
            configure.accept(true);
            said("Noor", "No meat for me", 6, 7);
            said("Noor", "my password is hunter2-Xk9!vQ", 7);
            model.status = 401;
            cli.at(Cli.night(7)).run("backfill");
            model.status = 200;
            model.script = ScriptedModel.finding(Map.of("No meat", "Noor is vegetarian", "Never", "Ilya is forgiving"));
            model.quirk = call -> call.data().path("messages").size() > 1 && model.calls.size() < 3
                    ? new ScriptedModel.Response(413, "{}")
                    : null;
            cli.run("backfill");
            cli.json("backfill");
            cli.json("backfill", "--undo");
            model.script = ScriptedModel.finding(Map.of("I row", "User rows"));
            cli.json(
                    "import",
                    Files.writeString(
                                    scratch.resolve("conversations.json"),
                                    Json.line(new SampleExport("a", Cli.day(-90))
                                            .user("I row on Sundays", Cli.day(-90))
                                            .json()))
                            .toString());
            cli.json("import", "--undo");
            model.script = ScriptedModel.finding(Map.of("No meat", "Noor is vegetarian", "Never", "Ilya is forgiving"));
            said("Noor", "No meat for me", 8, 9);
            cli.at(Cli.night(9)).run("gate", "night");
            cli.run("answer", lastProposal(), "yes");
            SampleBridge.serve(home);
            configure.accept(false);
            said("Noor", "I am vegan now", 10);
            model.script = request -> """
    {"known": [{"fact": "%s", "message": "m3", "reading": "contradicts", "quote": "vegan", "now": "Noor is vegan"}]}""".formatted(
                            ScriptedModel.idOf(request, "Noor is vegetarian").orElse(""));
            cli.at(Cli.night(10)).run("gate", "night");
            Stream.of("misread vegetarian", "holds vegetarian", "fix recycling = The recycling goes out on Fridays")
                    .forEach(words -> cli.run("chat", words));
            model.script = request -> ScriptedModel.NOTHING;
            cli.json("tidy");
            cli.run("chat", "holds", "recycling");
            cli.json("answer", lastProposal(), "undo");
        }
    }

    private void keep(Path file) throws IOException {
        // The model and the bridge are gone when the home is next opened.
        home.configure("\"people\": [{\"name\": \"Noor\", \"ids\": [\"5501\"]}]");
        cli.at(ReleasedFormatsTest.LATER);
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file, StandardOpenOption.CREATE_NEW))) {
            for (String name : List.of(
                    "dreaming.json",
                    "config.yaml",
                    "memories/MEMORY.md",
                    "dreamlog/keys.db",
                    "dreamlog/digest.key",
                    "dreamlog/queue/19700101F.cq4",
                    "dreamlog/queue/metadata.cq4t")) {
                zip.putNextEntry(new ZipEntry(name));
                Files.copy(root.resolve(name), zip);
            }
            for (String database : List.of("state.db", "memory_store.db")) {
                zip.putNextEntry(new ZipEntry(database));
                Files.copy(
                        backUp(
                                database.equals("state.db")
                                        ? home.sessions().db()
                                        : home.store().db()),
                        zip);
            }
            for (String command : ReleasedFormatsTest.RECORDED) {
                zip.putNextEntry(new ZipEntry(ReleasedFormatsTest.fileOf(command)));
                zip.write(cli.run((command + " --json").split(" ", -1)).out().getBytes(UTF_8));
            }
        }
    }

    private String lastProposal() {
        List<String> all = cli.json("proposals").findValuesAsText("proposal");
        return all.get(all.size() - 1);
    }
}
