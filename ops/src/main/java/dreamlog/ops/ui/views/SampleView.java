package dreamlog.ops.ui.views;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Failure;
import dreamlog.events.log.LogDamaged;
import dreamlog.ops.ui.live.Look;
import dreamlog.pipeline.home.Context;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Setting;
import dreamlog.replay.judge.Sample;
import dreamlog.replay.judge.Scorecard;

/** The pairs that wait for a label and those that have one, without their verdicts, and the score of the labels so far. */
public final class SampleView {
    private SampleView() {}

    public static JsonNode of(Look look) {
        Context context = look.context();
        Sample sample;
        try {
            sample = new Sample(look.past().log(), context.now());
        } catch (LogDamaged e) {
            throw e;
        } catch (Failure nothingJudged) {
            return Json.object().put("note", nothingJudged.getMessage());
        }
        Scorecard card = sample.score(context.settings().number(Setting.JUDGE_TAU));
        ObjectNode json = Json.object().set("pairs", Json.array(sample.open(), Sample.Item::json));
        json.set(
                "labelled",
                Json.array(
                        sample.labelled().entrySet(),
                        pair -> pair.getKey()
                                .json()
                                .put("label", pair.getValue().letter())));
        return json.set("score", card.json().put("covered", card.covered()));
    }
}
