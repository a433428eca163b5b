package dreamlog.pipeline.sources.facts;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dreamlog.events.FactEvent.StoreKind;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.ForeignDb;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Setting;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.stream.Stream;

/** The exports that {@code extra_fact_sources} lists. */
record ExtraSources(Context context) implements FactSource {
    @Override
    public Stream<Path> files(Collection<String> knownStores) {
        return context.settings()
                .get(Setting.EXTRA_FACT_SOURCES)
                .valueStream()
                .map(source ->
                        context.home().resolve(source.path("fact_store_path").asText()));
    }

    @Override
    public void catchUp(FactSources found) {
        ArrayNode counted = Json.array();
        int number = 0;
        for (JsonNode source : context.settings().get(Setting.EXTRA_FACT_SOURCES)) {
            number++;
            String label = source.path("label").asText();
            String kind = source.path("fact_source").asText();
            String table = source.path("fact_table").asText("facts");
            Path file = context.home().resolve(source.path("fact_store_path").asText());
            if (!label.matches("[\\w.-]+")
                    || found.has(label)
                    || !kind.matches("sqlite|jsonl")
                    || !table.matches("\\w+")
                    || !Files.isRegularFile(file)) {
                context.reporter()
                        .warn(
                                context.config().placeOf(Setting.EXTRA_FACT_SOURCES, number) + "Entry " + number
                                        + " of extra_fact_sources is skipped. It needs a label of its own, a fact_source of sqlite or jsonl, and the fact_store_path of a file.");
                continue;
            }
            try {
                StoreSnapshot snapshot = ExportedFacts.read(
                        kind, file, table, source.path("fact_columns"), context, found.journal()::fingerprint);
                found.take(label, StoreKind.EXTRA, file, snapshot);
                found.takesPart(label);
                counted.addObject()
                        .put("label", label)
                        .put("facts", snapshot.facts().size());
            } catch (ForeignDb.Unreadable e) {
                context.reporter().warn(String.valueOf(e.getMessage()));
            }
        }
        if (!counted.isEmpty()) {
            found.note("extra_sources", counted);
        }
    }
}
