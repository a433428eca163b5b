package dreamlog.ops.ui.views;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.ops.ui.live.Look;
import dreamlog.pipeline.reader.ReaderAccount;
import dreamlog.pipeline.reader.Stop;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.rendering.Json;
import dreamlog.replay.past.NightTally;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The reader's state now, and the requests that {@code sent} lists, summed up by the night that followed them. */
public final class ReaderView {
    private static final int MOST_NIGHTS = 60;

    private ReaderView() {}

    public static JsonNode of(Look look) {
        ObjectNode json = ReaderAccount.status(
                look.ledger(), look.context().settings(), look.context().now());
        json.put(
                "advice",
                Stop.withCode(json.path("stopped").asText()).map(Stop::advice).orElse(null));
        // What no night has followed yet, such as a backfill, is the newest.
        Map<Integer, List<JsonNode>> byNight = (look.ledger().reader().everSent()
                        ? ReaderAccount.requests(look.past().log())
                        : Json.array())
                .valueStream()
                .collect(Collectors.groupingBy(request -> request.path("night").asInt(Integer.MAX_VALUE)));
        Map<String, Fact> learned = look.ledger().facts().all().stream()
                .filter(Fact::own)
                .collect(Collectors.toMap(Fact::ref, fact -> fact, (older, newer) -> newer));
        return json.put("nights_total", byNight.size())
                .set(
                        "nights",
                        Json.array(
                                byNight.keySet().stream()
                                        .sorted(Comparator.reverseOrder())
                                        .limit(MOST_NIGHTS)
                                        .toList(),
                                night -> sum(look, night, byNight.getOrDefault(night, List.of()), learned)));
    }

    private static JsonNode sum(Look look, int number, List<JsonNode> requests, Map<String, Fact> learned) {
        ObjectNode json = Json.object();
        look.history().nights().stream()
                .map(NightTally::night)
                .filter(night -> night.number() == number)
                .forEach(night ->
                        json.put("night", number).put("date", night.date().toString()));
        List<JsonNode> answered =
                requests.stream().filter(request -> request.has("readings")).toList();
        json.put("calls", requests.size())
                .put("failed", requests.size() - answered.size())
                .put("messages", all(answered, "message_ids").distinct().count())
                .put(
                        "tokens",
                        requests.stream()
                                .mapToLong(request -> request.path("tokens").asLong())
                                .sum())
                .put(
                        "readings",
                        answered.stream()
                                .mapToInt(request -> request.path("readings").asInt())
                                .sum());
        json.set(
                "models",
                Json.strings(requests.stream()
                        .map(request -> request.path("model").asText() + " at "
                                + request.path("host").asText())
                        .distinct()
                        .toList()));
        ObjectNode dropped = json.putObject("dropped");
        answered.stream()
                .flatMap(request -> request.path("dropped").propertyStream())
                .forEach(reason -> dropped.put(
                        reason.getKey(),
                        dropped.path(reason.getKey()).asInt()
                                + reason.getValue().asInt()));
        return json.set(
                "learned",
                Json.array(
                        all(answered, "learned")
                                .flatMap(ref -> Stream.ofNullable(learned.get(ref.asText())))
                                .toList(),
                        fact -> learned(look, fact)));
    }

    private static Stream<JsonNode> all(List<JsonNode> requests, String key) {
        return requests.stream().flatMap(request -> request.path(key).valueStream());
    }

    /** A learned fact as it stands now. */
    static JsonNode learned(Look look, Fact fact) {
        return FactView.present(look, fact)
                .put("private", fact.status() != Fact.Status.FORGOTTEN && look.confidential(fact));
    }
}
