package dreamlog.ops.judge;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.ops.Cli;
import dreamlog.ops.sample.HermesHome;
import dreamlog.pipeline.app.Dreamlog;
import dreamlog.pipeline.home.Config;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.Home;
import dreamlog.pipeline.judge.Judge;
import dreamlog.pipeline.judge.JudgeTimes;
import dreamlog.pipeline.judge.ModelJudge;
import dreamlog.pipeline.judge.providers.Providers;
import dreamlog.projections.settings.Settings;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A home whose nights run with the real judge. All three providers are at the fake's address, so nothing can reach a cloud. */
final class JudgedHome implements AutoCloseable {
    static final String KEY = "sk-or-test-0f3a9c";
    static final String BEES = "Mara keeps bees in the orchard";
    static final String SAID = "I keep bees in the orchard";
    static final JudgeTimes QUICK = new JudgeTimes(
            Duration.ofSeconds(60), Duration.ofSeconds(10), Duration.ofSeconds(10), Duration.ofMillis(1));

    final FakeProvider provider = new FakeProvider();
    final HermesHome hermes;
    final Cli cli;
    final Map<String, String> environment =
            new HashMap<>(Map.of("OPENROUTER_API_KEY", KEY, "OPENAI_API_KEY", "sk-openai-test"));
    final List<String> warnings = new ArrayList<>();
    JudgeTimes pace = QUICK;
    int day = 10;

    JudgedHome(Path root) {
        hermes = new HermesHome(root);
        cli = new Cli(root);
        hermes.store().add(BEES, Cli.day(0));
        configure("");
    }

    /** Veto mode for the trusted group, but for these members of the judge's section. */
    JudgedHome configure(String members) {
        return configure(members, "");
    }

    JudgedHome configure(String members, String outside) {
        ObjectNode judge = json("{'mode':'veto','send_from':'trusted','send_sources':['telegram']}");
        hermes.configure(outside.replace('\'', '"') + "\"judge\":" + judge.setAll(json("{" + members + "}")));
        return this;
    }

    String local(String api) {
        return "'providers':['local'],'local':{'url':'" + provider.address("") + "','model':'small','api':'" + api
                + "'}";
    }

    private static ObjectNode json(String text) {
        return (ObjectNode) Settings.json(text.replace('\'', '"')).orElseThrow();
    }

    /** The fact is confirmed once on each of so many days. */
    JudgedHome confirmed(int days) {
        IntStream.rangeClosed(1, days).forEach(on -> hermes.sessions().say("Mara", SAID, Cli.day(on)));
        return this;
    }

    Context context() {
        Home home = new Home(hermes.root());
        return new Context(
                home,
                Config.read(home, environment, Config.Flags.NONE, warnings::add),
                Clock.fixed(Cli.night(day), ZoneOffset.UTC),
                warnings::add,
                Duration.ofSeconds(5),
                1,
                point -> {});
    }

    Providers providers() {
        return new Providers(provider.address("/jev"), provider.address("/openai"));
    }

    ModelJudge judge(Instant deadline, Path replay) {
        return new ModelJudge(deadline, replay, providers()::of, pace);
    }

    /** Runs the next date's night, and returns its report. */
    JsonNode night(boolean dryRun, Judge judge) {
        day++;
        cli.at(Cli.night(day));
        return new Dreamlog(context()).night(dryRun, () -> judge, (result, texts) -> result.report());
    }

    JsonNode night() {
        return night(false, judge(null, null));
    }

    JsonNode stats() {
        return night().at("/stats/judge");
    }

    int requests() {
        return provider.received.size();
    }

    @Override
    public void close() {
        provider.close();
        hermes.close();
    }
}
