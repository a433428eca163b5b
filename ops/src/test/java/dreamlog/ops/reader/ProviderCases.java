package dreamlog.ops.reader;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.ops.Cli;
import dreamlog.ops.HomeTest;
import dreamlog.ops.reader.ScriptedModel.Call;
import dreamlog.ops.reader.ScriptedModel.Response;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Settings;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** How providers differ from the happy path. Each way of reaching a model must pass all of it. */
public abstract class ProviderCases extends HomeTest {
    protected static final String VEGETARIAN = "Noor is vegetarian";
    protected ScriptedModel model;

    /** Points the reader at the model, with these further members of its section. */
    protected abstract void connect(String more) throws IOException;

    @BeforeEach
    protected void startModel() throws IOException {
        model = new ScriptedModel();
        model.script = ScriptedModel.finding(Map.of("no meat", VEGETARIAN));
        connect("");
    }

    @AfterEach
    protected void stopModel() {
        model.close();
    }

    /** In her own chat, which sees the stored facts, so that a batch is one request. */
    @Override
    protected void said(String speaker, String words, int... days) {
        String chat = home.sessions().session("dm", "telegram", "5501");
        home.sessions().db().run("UPDATE sessions SET display_name = ? WHERE id = ?", speaker, chat);
        Arrays.stream(days).forEach(day -> home.sessions().row(chat, "user", words, Cli.day(day)));
    }

    /** The reader's account after that night. */
    protected JsonNode read(int day) {
        model.calls.clear();
        cli.at(Cli.night(day)).run("gate", "night");
        return Settings.json(cli.run("status", "--json").out()).orElseThrow().path("reader");
    }

    protected void assertAllRead(int day) {
        JsonNode account = read(day);
        assertThat(account.path("backlog").asInt()).as(account.toString()).isZero();
        assertThat(cli.json("facts").findValuesAsText("content")).contains(VEGETARIAN);
    }

    /** About 45 tokens a message. */
    protected void chat(int messages, int day) {
        home.sessions()
                .db()
                .transaction(() -> IntStream.range(0, messages)
                        .forEach(number -> said(
                                "Noor",
                                "For dinner number " + number
                                        + " please remember that there is no meat for me, and that we would like the table by the window",
                                day)));
    }

    protected static Response error(int status, String message) {
        return new Response(
                status,
                Json.object().set("error", Json.object().put("message", message).put("code", status)));
    }

    private static int tokensOf(Call call) {
        return call.text().length() / 4;
    }

    @Test
    protected void oneFlaggedMessageCostsOnlyItself() {
        chat(9, 1);
        said("Noor", "something lurid", 1);
        IntStream.range(0, 10).forEach(number -> said("Noor", "and then " + number, 1));
        model.quirk = call -> call.text().contains("lurid") ? error(403, "Your input was flagged") : null;
        assertAllRead(1);
        assertThat(events("MessagesWithheld")).hasSize(1);
        assertThat(cli.json("sent")
                        .valueStream()
                        .filter(request -> request.path("outcome").asText().equals("ok"))
                        .mapToInt(request -> request.path("message_ids").size())
                        .sum())
                .isEqualTo(19);
        said("Noor", "Good morning", 2);
        assertAllRead(2);
        assertThat(model.calls).hasSize(1);
    }

    @Test
    protected void aFlaggedFactCostsNoMessage() {
        List.of(STUDIO, "Ilya writes lurid novels", "The bins go out on Monday").forEach(this::fact);
        chat(4, 1);
        model.quirk = call -> call.text().contains("lurid") ? error(403, "Your input was flagged") : null;
        assertAllRead(1);
        assertThat(events("MessagesWithheld")).isEmpty();
        assertThat(model.calls.get(model.calls.size() - 1).text()).contains(STUDIO, "no meat");
    }

    @Test
    protected void aGeneralRefusalIsNamedAndLosesNothing() throws IOException {
        chat(8, 1);
        List<Map.Entry<String, Response>> refusals = List.of(
                Map.entry("refused", error(403, "Forbidden: SECRET")),
                Map.entry(
                        "no_credit",
                        new Response(429, "{\"error\": {\"type\": \"insufficient_quota\", \"message\": \"SECRET\"}}")),
                Map.entry("no_credit", new Response(200, error(402, "SECRET").body())),
                Map.entry("no_credit", error(400, "Your credit balance is too low")),
                Map.entry("wrong_model", error(400, "acme/x is not a valid model ID")),
                Map.entry("routing", error(404, "No endpoints found matching your data policy")),
                Map.entry("bad_request", error(400, "SECRET")),
                Map.entry("busy", new Response(429, "{}", Map.of("Retry-After", "7200"))));
        int day = 0;
        for (Map.Entry<String, Response> refusal : refusals) {
            model.quirk = call -> refusal.getValue();
            JsonNode account = read(++day);
            assertThat(account.path("stopped").asText()).as(refusal.toString()).isEqualTo(refusal.getKey());
            assertThat(account.path("backlog").asInt()).isEqualTo(8);
            assertThat(model.calls)
                    .filteredOn(call -> call.text().contains("no meat"))
                    .hasSize(1);
        }
        assertThat(ourFilesHolding("SECRET")).isEmpty();
        model.quirk = call -> null;
        assertAllRead(++day);
    }

    @Test
    protected void itWaitsAsToldEvenInAShortBackfill() {
        chat(1, 1);
        long[] until = {0};
        model.quirk = call -> {
            until[0] = model.calls.size() == 1 ? System.nanoTime() + 2_000_000_000L : until[0];
            return System.nanoTime() - until[0] < 0 ? new Response(429, "{}", Map.of("Retry-After", "2")) : null;
        };
        assertThat(cli.at(Cli.night(1)).json("backfill").path("learned").asInt())
                .isOne();
        assertThat(model.calls).hasSize(2);
    }

    @Test
    protected void aPromptThatSilentlyLosesItsStartIsNoticedAndKeptSmaller() {
        model.quirk = call -> {
            ObjectNode reply = ScriptedModel.completion(
                    tokensOf(call) > 4096 ? ScriptedModel.NOTHING : model.script.apply(call.data()));
            reply.putObject("usage").put("prompt_tokens", Math.min(4096, tokensOf(call)));
            return new Response(200, reply);
        };
        assertSmallerSizeIsKept(4096);
        assertThat(cli.run("status").out()).contains("OLLAMA_CONTEXT_LENGTH");
    }

    @Test
    protected void aRefusedSizeIsNotTriedAgainForAWhile() {
        IntStream.range(0, 150)
                .forEach(number -> fact("Shelf " + number + " holds item " + Integer.toString(number * 7919, 26)));
        model.quirk =
                call -> tokensOf(call) > 2048 ? error(400, "the request exceeds the available context size") : null;
        assertSmallerSizeIsKept(2048);
        model.quirk = call -> null;
        chat(100, 30);
        assertAllRead(30);
        assertThat(model.calls).hasSize(1);
    }

    @Test
    protected void aSizeRefusedWithoutAReasonIsKeptSmallerToo() {
        model.quirk = call -> tokensOf(call) > 4096 ? error(400, "Bad request") : null;
        assertSmallerSizeIsKept(4096);
    }

    private void assertSmallerSizeIsKept(int context) {
        chat(100, 1);
        assertAllRead(1);
        assertThat(model.calls).anyMatch(call -> tokensOf(call) > context);
        assertThat(events("MessagesWithheld")).isEmpty();
        chat(100, 2);
        assertAllRead(2);
        assertThat(model.calls).allMatch(call -> tokensOf(call) <= context);
    }

    @Test
    protected void anAnswerThatCannotBeUsedMarksNothingAsRead() {
        chat(2, 1);
        ObjectNode cut = ScriptedModel.completion("The form is " + ScriptedModel.NOTHING + ", so");
        cut.withObject("/choices/0").put("finish_reason", "length");
        model.quirk = call -> new Response(200, cut);
        assertThat(read(1).toString()).contains("\"backlog\":2", "cut_off");
        model.quirk = call -> new Response(200, ScriptedModel.completion("{}"));
        assertThat(read(2).toString()).contains("\"backlog\":2", "unusable");
        model.quirk = call -> null;
        assertAllRead(3);
    }

    @Test
    protected void contentInPartsIsJoined() {
        chat(1, 1);
        model.quirk = call -> {
            String answer = model.script.apply(call.data());
            ObjectNode reply = ScriptedModel.completion("");
            reply.withObject("/choices/0/message")
                    .putArray("content")
                    .add(Json.object().put("type", "text").put("text", answer.substring(0, 20)))
                    .add(Json.object().put("type", "text").put("text", answer.substring(20)))
                    .add(Json.object().put("type", "reasoning").put("text", ScriptedModel.NOTHING));
            return new Response(200, reply);
        };
        assertAllRead(1);
    }

    @Test
    protected void aRequestThatTimesOutIsHalvedAndNotRepeated() throws IOException {
        connect(", \"timeout_sec\": 2");
        Semaphore testOver = new Semaphore(0);
        model.quirk = call -> {
            if (call.data().path("messages").size() > 30) {
                testOver.acquireUninterruptibly();
            }
            return null;
        };
        chat(40, 1);
        try {
            assertAllRead(1);
            assertThat(model.calls)
                    .filteredOn(call -> call.data().path("messages").size() > 30)
                    .hasSize(1);
        } finally {
            testOver.release(100);
        }
    }

    @Test
    protected void theSchemaAndTheCapAreSentWhereTheyAreTaken() {
        chat(2, 1);
        assertAllRead(1);
        assertThat(model.calls.get(0).body().path("max_tokens").asInt()).isEqualTo(8192);
        assertThat(model.calls.get(0).body().at("/response_format/json_schema/schema/required"))
                .hasSize(2);

        chat(2, 2);
        model.quirk = call -> call.body().has("response_format") ? error(400, "Unknown field") : null;
        assertAllRead(2);
        assertThat(model.calls.get(model.calls.size() - 1).body().has("max_tokens"))
                .isTrue();

        chat(2, 3);
        model.quirk =
                call -> call.body().has("max_tokens") ? error(400, "8192 is over the maximum context length") : null;
        assertAllRead(3);
        assertThat(events("RequestsShrunk")).isEmpty();
    }
}
