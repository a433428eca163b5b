package dreamlog.pipeline.sources.facts;

import com.fasterxml.jackson.databind.node.TextNode;
import dreamlog.events.FactEvent.StoreKind;
import dreamlog.events.Futures;
import dreamlog.events.NightEvent.Availability;
import dreamlog.events.TextId;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.ForeignDb;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.settings.Setting;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;

/** The store that {@code fact_source} names: holographic's, or an export. */
record MainStore(Context context) implements FactSource {
    @Override
    public void catchUp(FactSources found) {
        Optional<Path> file = FactSources.mainStore(context);
        if (file.isPresent()) {
            read(file.get(), found);
        } else if (FactSources.holographic(context)) {
            String problem = "The fact store cannot be found, because "
                    + context.config().hermes().problem().orElse("");
            found.mainIs(Availability.UNAVAILABLE, problem);
            found.note("fact_store_note", TextNode.valueOf(problem));
        }
    }

    @Override
    public Stream<Path> files(Collection<String> knownStores) {
        return FactSources.mainStore(context).stream();
    }

    private void read(Path file, FactSources found) {
        boolean holographic = FactSources.holographic(context);
        try {
            if (Files.exists(file)) {
                found.take("", StoreKind.MAIN, file, snapshotOfMain(file, found));
                found.takesPart("");
                found.mainIs(Availability.READ, null);
            } else if (found.journal().ledger().facts().store("").isPresent()
                    || !context.settings().text(Setting.FACT_STORE_PATH).isEmpty()) {
                found.mainIs(
                        Availability.UNAVAILABLE,
                        file + " is not there. Restore it, or correct fact_store_path or fact_source.");
            }
        } catch (ForeignDb.Unreadable e) {
            found.mainIs(e.availability(), e.getMessage());
        }
        if (holographic && !context.config().hermes().storeScope().equals("profile")) {
            found.note(
                    "fact_store_note",
                    TextNode.valueOf(
                            "The provider keeps a store per chat or user. Only the main one and those in chat_stores.promote_from are reviewed."));
        }
        if (holographic && context.settings().on(Setting.TASK_OUTCOMES)) {
            found.note("task_outcomes", TaskOutcomes.summary(context, file, "main"));
        }
    }

    /** Our copies of the facts, which it is then compared with, are unsealed meanwhile. */
    private StoreSnapshot snapshotOfMain(Path file, FactSources found) {
        List<TextId> held =
                found.journal().ledger().facts().live().stream().map(Fact::text).toList();
        FutureTask<Boolean> unsealing = Futures.start(() -> {
            found.journal().texts().expect(held);
            return true;
        });
        try {
            return FactSources.holographic(context)
                    ? HolographicStore.read(file, context)
                    : ExportedFacts.read(
                            context.settings().text(Setting.FACT_SOURCE),
                            file,
                            context.settings().text(Setting.FACT_TABLE),
                            context.settings().get(Setting.FACT_COLUMNS),
                            context,
                            found.journal()::fingerprint);
        } finally {
            Futures.finish(unsealing);
        }
    }
}
