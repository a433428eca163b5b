package dreamlog.ops.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.ops.Cli;
import dreamlog.ops.HomeTest;
import dreamlog.ops.sample.SampleBridge;
import dreamlog.pipeline.app.Dreamlog;
import dreamlog.pipeline.home.Config;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.Home;
import dreamlog.pipeline.home.Reporter;
import dreamlog.pipeline.judge.ModelJudge;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;

/** A home with something for every view, and the page on it. */
abstract class PageTest extends HomeTest {
    static final String CAT = "Noor's cat is called Quillibet";
    static final String CHESS = "Ilya plays chess at the library club";
    static final String BEES = "Ilya keeps bees behind the garage";

    RunningPage page;
    long studio;
    long cat;
    long chess;
    long bees;

    /** Two shadow nights. The second promotes the studio and the bees, whose second confirmation the judge vetoes. */
    void liveTwoNights() {
        home.configure(
                "\"judge\": {\"mode\": \"shadow\", \"send_from\": \"trusted\", \"send_sources\": [\"telegram\"]}");
        studio = fact(STUDIO);
        cat = fact(CAT);
        fact("Noor's cat is named Quillibet");
        chess = fact(CHESS);
        bees = fact(BEES);
        said("Noor", STILL, 1);
        said("Ilya", "I keep bees behind the garage", 1);
        said("Ilya", "Does anyone know a pottery studio that takes beginners?", 1);
        judgedNight(1);
        said("Noor", STILL, 2);
        said("Ilya", "My bees behind the garage swarmed today", 2);
        said("Ilya", "I don't play chess any more", 2);
        judgedNight(2);
    }

    void judgedNight(int day) {
        List<String> warnings = new ArrayList<>();
        cli.at(Cli.night(day));
        Context context = context(warnings::add);
        new Dreamlog(context)
                .night(
                        false,
                        () -> ModelJudge.standIn(
                                question -> question.words().contains("swarmed") ? "unrelated" : "confirms"),
                        (result, texts) -> result.report());
        assertThat(warnings).isEmpty();
    }

    Context context(Reporter reporter) {
        Home folder = new Home(root);
        return new Context(
                folder,
                Config.read(folder, Map.of(), Config.Flags.NONE, reporter::warn),
                Clock.fixed(cli.now, ZoneOffset.UTC),
                reporter,
                Context.USUAL_PATIENCE,
                1,
                point -> {});
    }

    void serve() {
        page = new RunningPage(cli);
    }

    List<String> recorded(String type, String field) {
        return events(type).stream().map(event -> event.path(field).asText()).toList();
    }

    @AfterEach
    void stopServing() {
        if (page != null) {
            page.close();
        }
    }

    List<String> onDisk() {
        return new SampleBridge(new Home(root)).entries("memory");
    }
}
