package dreamlog.pipeline.judge;

import dreamlog.events.BadUsage;
import dreamlog.events.JudgeEvent.Opinion;
import dreamlog.events.NightEvent.Verdict;
import dreamlog.pipeline.home.TextFiles;
import dreamlog.pipeline.judge.providers.Provider;
import dreamlog.pipeline.judge.providers.Providers;
import dreamlog.pipeline.judge.providers.Question;
import dreamlog.projections.settings.Settings;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Answers from a file of JSON lines, which stands in for both the cache and the providers. */
final class ReplayFile {
    private static final int MAX_BYTES = 64 * TextFiles.MIB;

    private final Map<Line, Opinion> opinions = new HashMap<>();

    private record Line(String provider, Question question) {}

    /** A line that is not JSON or holds no usable answer is skipped. */
    ReplayFile(Path file) {
        String text = TextFiles.read(file, MAX_BYTES)
                .orElseThrow(
                        () -> new BadUsage("There is no file " + file + " to replay verdicts from. Check the path."));
        text.lines().flatMap(line -> Settings.json(line).stream()).forEach(row -> {
            String provider = row.path("provider").asText();
            Optional<Opinion> opinion = row.has("response")
                    ? Providers.opinionIn(provider, row.path("response"))
                    : Providers.storedOpinion(row);
            opinion.ifPresent(usable -> opinions.put(
                    new Line(
                            provider,
                            new Question(
                                    row.path("fact").asText(), row.path("words").asText())),
                    usable));
        });
    }

    Map<OutgoingPair, Verdict> answers(List<OutgoingPair> cases, List<Provider> providers) {
        Map<OutgoingPair, Verdict> answers = new HashMap<>();
        for (OutgoingPair asked : cases) {
            for (Provider provider : providers) {
                Opinion opinion = opinions.get(new Line(provider.name(), asked.question()));
                if (opinion != null) {
                    answers.putIfAbsent(asked, asked.verdict(provider.name(), opinion));
                }
            }
        }
        return answers;
    }
}
