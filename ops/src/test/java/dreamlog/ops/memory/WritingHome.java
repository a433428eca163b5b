package dreamlog.ops.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.ops.Cli;
import dreamlog.ops.HomeTest;
import dreamlog.ops.sample.SampleBridge;
import dreamlog.ops.sample.SampleSessions;
import dreamlog.pipeline.home.Delivery;
import dreamlog.pipeline.home.Home;
import dreamlog.projections.rendering.Json;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;

/** A sample home whose bridge is a real process, with a night job that delivers to the family's group. */
public abstract class WritingHome extends HomeTest {
    protected static final String NOOR = "5501";
    protected static final String ILYA = "5502";
    protected static final String PEOPLE = """
            "owner": "Noor", "people": [{"name": "Noor", "ids": ["5501"]}, {"name": "Ilya", "ids": ["5502"]}]""";

    protected SampleBridge hermes;

    @BeforeEach
    void connect() {
        hermes = new SampleBridge(new Home(root));
        SampleBridge.serve(home);
        mode("auto");
        deliverTo(SampleSessions.GROUP);
    }

    protected void mode(String mode) {
        home.configure(PEOPLE + ", \"apply\": {\"mode\": \"" + mode + "\"}");
    }

    protected void deliverTo(String chat) {
        home.write(
                "cron/jobs.json",
                Json.line(Json.object()
                        .set(
                                "jobs",
                                Json.array(
                                        List.of(Delivery.NIGHT, Delivery.EXTRACT, Delivery.SWEEP),
                                        script -> Json.object()
                                                .put("id", "0123456789a" + script.length() % 10)
                                                .put("script", script)
                                                .put("deliver", "telegram:" + chat)))));
    }

    protected void hermesConfig(String memory) {
        home.write("config.yaml", "timezone: Europe/Lisbon\nmemory: {provider: holographic, " + memory + "}\n");
    }

    /** In the group, from their own account. */
    @Override
    protected void said(String speaker, String words, int... days) {
        String session = home.sessions()
                .member(
                        speaker,
                        speaker.equals("Noor") ? NOOR : speaker.equals("Ilya") ? ILYA : "55" + speaker.length() + "9");
        Arrays.stream(days).forEach(day -> home.sessions().row(session, "user", words, Cli.day(day)));
    }

    protected void saidInPrivate(String account, String words, int... days) {
        String session = home.sessions().session("dm" + account, "telegram", account);
        Arrays.stream(days).forEach(day -> home.sessions().row(session, "user", words, Cli.day(day)));
    }

    /** What the night's job would deliver. */
    protected String note(int day) {
        String out = cli.at(Cli.night(day)).run("gate", "night").out().strip();
        assertThat(out).doesNotContain("dream_error");
        return out.contains("wakeAgent") ? "" : out;
    }

    /** Every entry of both files. */
    protected List<String> memory() {
        return Stream.concat(hermes.entries("user").stream(), hermes.entries("memory").stream())
                .toList();
    }

    protected List<String> statuses() {
        return cli.json("proposals").findValuesAsText("status");
    }

    protected String answer(String... words) {
        return cli.json(Stream.concat(Stream.of("answer"), Stream.of(words)).toArray(String[]::new))
                .path("status")
                .asText();
    }

    /** The reply to {@code /dream} in a person's own chat. */
    protected String dream(String account, String words, String... flags) {
        return chat(account, account, words, flags);
    }

    protected String dreamInGroup(String account, String words) {
        return chat(SampleSessions.GROUP, account, words, "--group");
    }

    private String chat(String chat, String account, String words, String... flags) {
        return cli.run(Stream.of(
                                List.of("chat", "--json", "--platform=telegram", "--chat=" + chat, "--user=" + account),
                                List.of(flags),
                                List.of("--", words))
                        .flatMap(List::stream)
                        .toArray(String[]::new))
                .json()
                .path("reply")
                .asText();
    }
}
