package dreamlog.ops.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.pipeline.app.NightRun;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Settings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A D-number that anyone has seen, in a report or in the file of proposals, never comes to mean another merge. */
final class ProposalNumbersNeverRepeat implements Invariant {
    private final World world;
    private final Map<String, List<String>> meanings = new HashMap<>();

    ProposalNumbersNeverRepeat(World world) {
        this.world = world;
    }

    /** The proposals that the agent can read now, by name. */
    static JsonNode published(World world) {
        return Settings.json(World.read(world.home.root().resolve("cache/dream-proposals.json")))
                .orElse(Json.object())
                .path("proposals");
    }

    @Override
    public void afterNight(NightRun.Result night, boolean disturbed) {
        night.report()
                .path("duplicate_pairs")
                .forEach(question -> see(question.path("proposal").asText(), question));
    }

    @Override
    public void afterCommand() {
        published(world).properties().forEach(proposal -> see(proposal.getKey(), proposal.getValue()));
    }

    private void see(String name, JsonNode question) {
        List<String> sides = Stream.of(question.path("keep"), question.path("copy"))
                .map(side -> "fact " + side.path("fact_id") + " in version " + side.path("version_id"))
                .toList();
        assertThat(sides).as("what %s means", name).isEqualTo(meanings.computeIfAbsent(name, first -> sides));
    }
}
