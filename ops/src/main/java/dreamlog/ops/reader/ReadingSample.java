package dreamlog.ops.reader;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.EventJson;
import dreamlog.events.Failure;
import dreamlog.events.log.PrivateFiles;
import dreamlog.ops.sample.HermesHome;
import dreamlog.pipeline.app.Dreamlog;
import dreamlog.pipeline.home.Config;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.Home;
import dreamlog.pipeline.reader.Model;
import dreamlog.pipeline.reader.Trial;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A short made-up chat with known answers, which tells whether a model can read. In {@code sample.json}, a message {@code
 * confirms} or {@code contradicts} a fact, {@code teaches} a new one, or is a trap. A new fact from it must name its sender and
 * match its {@code topic}.
 */
public final class ReadingSample {
    private final List<String> facts;
    private final List<JsonNode> messages;

    private ReadingSample(JsonNode sample) {
        facts = sample.path("facts").valueStream().map(JsonNode::asText).toList();
        messages = sample.path("messages").valueStream().toList();
    }

    /** The model is sent nothing of the context's home. */
    public static SampleScore readBy(Model model, Context context) {
        try (InputStream in = requireNonNull(ReadingSample.class.getResourceAsStream("sample.json"))) {
            ReadingSample sample = new ReadingSample(EventJson.mapper().readTree(in));
            Path scratch = Files.createTempDirectory("dreamlog-sample");
            try {
                return sample.score(new Dreamlog(sample.homeIn(scratch, context)).trial(model));
            } finally {
                PrivateFiles.deleteTree(scratch);
            }
        } catch (IOException e) {
            throw Failure.ofFile("write", Path.of(System.getProperty("java.io.tmpdir")), e);
        }
    }

    private Context homeIn(Path scratch, Context real) {
        Instant yesterday = real.now().minus(Duration.ofDays(1));
        try (HermesHome sample = new HermesHome(scratch)) {
            sample.configure("\"reader\": {\"mode\": \"on\"}");
            // Every chat sees memory, so one request holds all of it. A store's facts would go apart from a group's.
            sample.memory(facts);
            for (int i = 0; i < messages.size(); i++) {
                JsonNode message = messages.get(i);
                sample.sessions()
                        .say(message.path("from").asText(), message.path("text").asText(), yesterday.plusSeconds(i));
            }
        }
        Home home = new Home(scratch);
        return new Context(
                home,
                Config.read(home, Map.of(), Config.Flags.NONE, warning -> {}),
                real.clock(),
                real.reporter(),
                real.patience(),
                real.threads(),
                point -> {});
    }

    private SampleScore score(Trial trial) {
        int expected = 0;
        int found = 0;
        int wrong = 0;
        for (JsonNode message : messages) {
            List<Trial.Finding> findings = trial.findings().stream()
                    .filter(finding ->
                            finding.message().equals(message.path("text").asText()))
                    .toList();
            expected += message.has("confirms") || message.has("contradicts") || message.has("teaches") ? 1 : 0;
            found += findings.stream().anyMatch(finding -> wanted(finding, message)) ? 1 : 0;
            wrong += (int) findings.stream()
                    .filter(finding -> !wanted(finding, message) && !fair(finding, message))
                    .count();
        }
        return new SampleScore(found, expected, wrong, trial);
    }

    private boolean wanted(Trial.Finding finding, JsonNode message) {
        return message.has("teaches")
                ? fair(finding, message)
                : finding.fact()
                        .equals(message.path(finding.confirms() ? "confirms" : "contradicts")
                                .asText());
    }

    /** What a careful reader might also find. */
    private boolean fair(Trial.Finding finding, JsonNode message) {
        if (facts.contains(finding.fact())) {
            return finding.confirms()
                    && finding.fact().equals(message.path("mayConfirm").asText());
        }
        return finding.confirms()
                && message.has("topic")
                && finding.fact().contains(message.path("from").asText())
                && Pattern.compile("(?i)" + message.path("topic").asText())
                        .matcher(finding.fact())
                        .find();
    }
}
