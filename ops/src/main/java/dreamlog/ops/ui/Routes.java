package dreamlog.ops.ui;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.ops.ui.live.LiveLog;
import dreamlog.ops.ui.live.Look;
import dreamlog.ops.ui.server.Call;
import dreamlog.ops.ui.server.Route;
import dreamlog.ops.ui.views.ComparisonView;
import dreamlog.ops.ui.views.Facets;
import dreamlog.ops.ui.views.FactList;
import dreamlog.ops.ui.views.FactView;
import dreamlog.ops.ui.views.MemoryView;
import dreamlog.ops.ui.views.NightsView;
import dreamlog.ops.ui.views.QuestionsView;
import dreamlog.ops.ui.views.ReaderView;
import dreamlog.ops.ui.views.RejectionView;
import dreamlog.ops.ui.views.SampleView;
import dreamlog.ops.ui.views.ToldChat;
import dreamlog.ops.ui.views.ToldView;
import dreamlog.pipeline.app.Dreamlog;
import dreamlog.pipeline.commands.Answered;
import dreamlog.pipeline.commands.Forgetting;
import dreamlog.pipeline.commands.Objecting;
import dreamlog.pipeline.commands.Remembering;
import dreamlog.pipeline.forget.ForgetReport;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Command;
import dreamlog.pipeline.sources.facts.NamedFact;
import dreamlog.projections.rendering.Json;
import dreamlog.replay.diff.ReaderDiff;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Every call that the page can make. Only a POST changes anything. */
final class Routes {
    private Routes() {}

    static Map<String, Route> of(
            LiveLog log, Actions actions, Supplier<Context> context, Clock clock, String homeOption) {
        return Map.ofEntries(
                Map.entry(
                        "GET pulse", call -> Json.of(log.poll(clock.instant())).put("home_option", homeOption)),
                Map.entry("GET memory", call -> log.look(MemoryView::of)),
                Map.entry("GET nights", call -> log.look(NightsView::all)),
                Map.entry("GET night", call -> log.look(look -> NightsView.one(look, call.number("night")))),
                Map.entry("GET audit", call -> log.lookAtLength(look -> NightsView.audit(look, call.number("night")))),
                Map.entry(
                        "GET facts",
                        call -> log.look(look -> FactList.of(
                                look,
                                call.optional("query").orElse(""),
                                FactList.Filter.named(call.text("filter")),
                                new Facets(call.optional("person"), call.optional("kind"), call.optional("source")),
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
                Map.entry(
                        "POST told",
                        call -> told(
                                log,
                                call.optional("chat").orElse(""),
                                call.optional("message").orElse(""))),
                Map.entry(
                        "GET told-where",
                        call -> log.lookAtLength(look -> ask(look, view -> view.where(call.text("fact"))))),
                Map.entry("GET reader", call -> log.look(ReaderView::of)),
                Map.entry(
                        "GET reader-comparison",
                        call -> log.lookAtLength(
                                look -> ReaderDiff.of(look.past(), Integer.toString(call.number("night"))))),
                Map.entry("GET questions", call -> log.look(QuestionsView::of)),
                Map.entry("GET waiting", call -> log.look(QuestionsView::waiting)),
                Map.entry("GET sample", call -> log.look(SampleView::of)),
                Map.entry(
                        "GET reject-preview",
                        call -> log.look(look -> RejectionView.alsoSilenced(look, call.text("fact")))),
                Map.entry(
                        "POST answer",
                        call -> actions.answer(
                                call.text("proposal"),
                                call.text("answer"),
                                Optional.ofNullable(call.parameters().get("text")))),
                Map.entry("POST holds", call -> objection(call, actions, Objecting::stillHolds)),
                Map.entry(
                        "POST remember",
                        call -> call.parameters().containsKey("text")
                                ? Json.of(actions.run(new Remembering(call.text("text"))))
                                : objection(call, actions, Objecting::remembered)),
                Map.entry("POST move", call -> objection(call, actions, Objecting::moved)),
                Map.entry(
                        "POST misread",
                        call -> objection(call, actions, objecting -> objecting.misread(call.id("message_id")))),
                Map.entry(
                        "POST correct",
                        call -> objection(call, actions, objecting -> objecting.changed(call.text("text")))),
                Map.entry(
                        "POST reject",
                        call -> actions.reject(
                                shown(call).get(0), call.optional("reason").orElse(""))),
                Map.entry("POST lift", call -> actions.lift(call.text("key"))),
                Map.entry("POST prepare", call -> actions.prepare()),
                Map.entry("POST forget-preview", call -> {
                    ForgetReport preview = forgetting(call, actions, new Dreamlog(context.get())::preview);
                    return preview.jsonWithTexts().put("nothing", preview.erasesNothing());
                }),
                Map.entry("POST forget", call -> {
                    try {
                        return forgetting(call, actions, actions::run).json();
                    } finally {
                        log.refresh();
                    }
                }),
                Map.entry("POST label", call -> actions.label(call.text("id"), call.text("label"))));
    }

    /** The state is noted before the home is read, so that a change meanwhile calls for another reading. */
    private static JsonNode told(LiveLog log, String chat, String message) {
        String state = log.state();
        return log.lookAtLength(look -> look.cache()
                .kept(List.of(state, chat), ToldChat.class, () -> ask(look, view -> view.of(chat)))
                .told(look.context(), message));
    }

    /** Through the door, as {@code recall} asks it. */
    private static <T> T ask(Look look, Function<ToldView, T> view) {
        return new Dreamlog(look.context()).ask(present -> view.apply(new ToldView(present)));
    }

    /** The fact, then its duplicates, which come as pairs of an id and a version with a space after each. */
    private static List<NamedFact> shown(Call call) {
        String[] named = call.optional("duplicates").orElse("").split(" ", -1);
        return Stream.concat(
                        Stream.of(new NamedFact(call.text("fact"), call.text("version"))),
                        IntStream.range(0, named.length / 2)
                                .mapToObj(at -> new NamedFact(named[2 * at], named[2 * at + 1])))
                .toList();
    }

    /** To a fact, or to a claim of memory that states none. */
    private static JsonNode objection(Call call, Actions actions, Function<Objecting, Command<Answered>> step) {
        if (call.parameters().containsKey("entry")) {
            return Json.of(actions.run(step.apply(Objecting.toClaim(call.text("entry"), call.number("start")))));
        }
        List<NamedFact> facts = shown(call);
        return actions.onShown(facts, () -> Json.of(actions.run(step.apply(Objecting.toFact(facts.get(0))))));
    }

    private static ForgetReport forgetting(Call call, Actions actions, Function<Forgetting, ForgetReport> step) {
        if (call.parameters().containsKey("phrase")) {
            return step.apply(Forgetting.phrase(call.text("phrase")));
        }
        if (call.parameters().containsKey("entry")) {
            return step.apply(Forgetting.claim(call.text("entry"), call.number("start")));
        }
        List<NamedFact> facts = shown(call);
        return actions.onShown(facts, () -> step.apply(Forgetting.fact(facts.get(0), facts.subList(1, facts.size()))));
    }
}
