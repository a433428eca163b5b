package dreamlog.ops.judge;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.ops.Cli;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded homes and seeded verdicts: shadow never changes a decision, and veto only takes away. */
class JudgeModesTest extends JudgeFixture {
    private static final List<String> THINGS =
            List.of("plays the cello", "grows tomatoes", "drives a Volvo", "teaches chemistry");
    private static final List<String> SAID = List.of(
            "I play the cello",
            "I grow tomatoes",
            "I drive a Volvo",
            "I teach chemistry",
            JudgedHome.SAID,
            "I no longer grow tomatoes");

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void shadowDecidesAsOffAndVetoCountsASubset(long seed) {
        Random random = new Random(seed);
        THINGS.forEach(thing -> home.hermes.store().add("Mara " + thing, Cli.day(0)));
        for (int i = 0; i < 20; i++) {
            home.hermes
                    .sessions()
                    .say(
                            "Mara",
                            SAID.get(random.nextInt(SAID.size())) + ". Note " + i + ".",
                            Cli.day(1).plusSeconds(random.nextInt(700_000)));
        }
        provider.script = (request, exchange) -> FakeProvider.send(
                exchange,
                200,
                FakeProvider.answer(request, new Random(seed + request.body().hashCode()).nextInt(3) == 0 ? "C" : "A"));

        JsonNode off = home.configure("'mode':'off'").night(true, home.judge(null, null));
        home.day--;
        ObjectNode shadow = home.configure("'mode':'shadow'").night().deepCopy();
        shadow.put("diary", shadow.path("diary").asText().replaceFirst(".*Judge \\(shadow\\).*\n\n", ""));
        Set<String> byRules = counted();
        JsonNode judge = ((ObjectNode) shadow.path("stats")).remove("judge");
        home.configure("").night();

        assertThat(shadow).isEqualTo(off);
        assertThat(judge.path("vetoes").asInt()).isPositive();
        assertThat(counted())
                .isSubsetOf(byRules)
                .hasSize(byRules.size() - judge.path("vetoes").asInt());
    }

    private Set<String> counted() {
        return home.cli
                .json("mentions")
                .valueStream()
                .filter(pair -> pair.path("counted").asBoolean())
                .map(pair -> pair.path("fact_id") + "/" + pair.path("message_id"))
                .collect(Collectors.toSet());
    }
}
