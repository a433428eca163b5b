package dreamlog.ops.ui;

import dreamlog.ops.ui.live.LiveLog;
import dreamlog.ops.ui.server.Call;
import dreamlog.ops.ui.server.Route;
import dreamlog.ops.ui.views.ComparisonView;
import dreamlog.ops.ui.views.FactList;
import dreamlog.ops.ui.views.FactView;
import dreamlog.ops.ui.views.NightsView;
import dreamlog.ops.ui.views.Pulse;
import dreamlog.ops.ui.views.QuestionsView;
import dreamlog.ops.ui.views.SampleView;
import dreamlog.pipeline.actions.Forgetting;
import dreamlog.pipeline.actions.Rejecting;
import dreamlog.pipeline.facts.NamedFact;
import dreamlog.pipeline.home.Context;
import dreamlog.projections.rendering.Json;
import java.time.Clock;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Every call that the page can make. Only a POST changes anything. */
final class Routes {
    private Routes() {}

    static Map<String, Route> of(LiveLog log, Actions actions, Supplier<Context> context, Clock clock) {
        return Map.ofEntries(
                Map.entry("GET pulse", call -> Pulse.of(log.poll(), clock.instant())),
                Map.entry("GET nights", call -> log.look(NightsView::all)),
                Map.entry("GET night", call -> log.look(look -> NightsView.one(look, call.number("night")))),
                Map.entry("GET audit", call -> log.lookAtLength(look -> NightsView.audit(look, call.number("night")))),
                Map.entry(
                        "GET facts",
                        call -> log.look(look -> FactList.of(
                                look,
                                call.optional("query").orElse(""),
                                FactList.Filter.named(call.text("filter")),
                                call.number("page")))),
                Map.entry(
                        "GET fact",
                        call -> log.look(look -> FactView.of(look, call.text("fact"), call.number("night")))),
                Map.entry(
                        "GET near-misses",
                        call -> log.look(look -> FactView.nearMisses(look, call.text("fact"), call.number("night")))),
                Map.entry(
                        "GET comparison",
                        call -> log.lookAtLength(look -> ComparisonView.of(
                                look, call.number("from"), call.number("to"), call.optional("min_score")))),
                Map.entry("GET questions", call -> log.look(look -> QuestionsView.of(look, clock.instant()))),
                Map.entry("GET sample", call -> log.look(look -> SampleView.of(look, context.get()))),
                Map.entry("POST answer", call -> actions.answer(call.text("proposal"), call.text("answer"))),
                Map.entry(
                        "POST reject",
                        call -> new Rejecting(context.get())
                                .fact(shown(call), call.optional("reason").orElse(""))),
                Map.entry(
                        "POST lift", call -> Json.array().addAll(new Rejecting(context.get()).lift(call.text("key")))),
                Map.entry(
                        "POST forget-preview",
                        call -> forgetting(call).preview(context.get()).jsonWithTexts()),
                Map.entry("POST forget", call -> {
                    try {
                        return forgetting(call).erase(context.get()).json();
                    } finally {
                        log.refresh();
                    }
                }),
                Map.entry("POST label", call -> actions.label(call.text("id"), call.text("label"))));
    }

    private static NamedFact shown(Call call) {
        return new NamedFact(call.text("fact"), call.text("version"));
    }

    /** Its duplicates come as pairs of an id and a version, with a space after each. */
    private static Forgetting forgetting(Call call) {
        String[] named = call.optional("duplicates").orElse("").split(" ", -1);
        return Forgetting.fact(
                shown(call),
                IntStream.range(0, named.length / 2)
                        .mapToObj(at -> new NamedFact(named[2 * at], named[2 * at + 1]))
                        .toList());
    }
}
