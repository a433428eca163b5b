package dreamlog.replay.diff;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.pipeline.judge.HoldReason;
import dreamlog.projections.ledger.Night;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.report.rendering.Report;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** So many of a night's confirmations have no verdict, for one reason. */
public record Unjudged(int pairs, String reason) {
    /** The largest group first. */
    public static List<Unjudged> on(Night night) {
        if (night.judged() == null) {
            return List.of();
        }
        JsonNode stats = Json.object().setAll(night.judged().stats());
        int unanswered = stats.path("eligible").asInt() - stats.path("judged").asInt();
        return Stream.concat(
                        stats.path("blocked")
                                .propertyStream()
                                .map(held -> new Unjudged(held.getValue().asInt(), HoldReason.describe(held.getKey()))),
                        Stream.of(new Unjudged(
                                unanswered, stopped(stats.path("stop_reason").asText()))))
                .filter(group -> group.pairs() > 0)
                .sorted(Comparator.comparingInt(group -> -group.pairs()))
                .toList();
    }

    private static String stopped(String code) {
        return switch (code) {
            case "deadline" -> "the night's time for the judge ran out";
            case "attempts" -> "the night's limit of requests was reached";
            case "cost" -> "the night's limit of cost was reached";
            case "store_unreadable" -> "the fact store could not be read";
            default -> "no provider answered (`dreamlog doctor`)";
        };
    }

    public String sentence() {
        return Report.counted(pairs, "pair") + " had no verdict, because " + reason + ".";
    }
}
