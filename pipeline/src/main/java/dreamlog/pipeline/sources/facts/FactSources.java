package dreamlog.pipeline.sources.facts;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.BadUsage;
import dreamlog.events.FactEvent.StoreKind;
import dreamlog.events.NightEvent.Availability;
import dreamlog.events.NightEvent.Sources;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.HermesConfig;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.settings.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the home's fact stores, catches up with each, and says which could be read. */
public final class FactSources {
    private final Context context;
    private final Journal journal;

    private final List<String> stores = new ArrayList<>();
    private final List<Removal> removals = new ArrayList<>();
    private final Map<String, JsonNode> notes = new LinkedHashMap<>();
    private Availability availability = Availability.ABSENT;
    private @Nullable String problem;

    private FactSources(Context context, Journal journal) {
        this.context = context;
        this.journal = journal;
    }

    public static List<FactSource> all(Context context) {
        return List.of(new MainStore(context), new ChatStores(context), new ExtraSources(context));
    }

    public static FactSources catchUp(Context context, Journal journal) {
        FactSources found = new FactSources(context, journal);
        all(context).forEach(source -> source.catchUp(found));
        return found;
    }

    static boolean holographic(Context context) {
        return context.settings().text(Setting.FACT_SOURCE).equals("holographic");
    }

    /** Empty if there is no source, or Hermes's settings for it cannot be read. */
    public static Optional<Path> mainStore(Context context) {
        String source = context.settings().text(Setting.FACT_SOURCE);
        if (source.equals("none")) {
            return Optional.empty();
        }
        if (!context.settings().text(Setting.FACT_STORE_PATH).isEmpty()) {
            return Optional.of(context.path(Setting.FACT_STORE_PATH));
        }
        if (!holographic(context)) {
            throw new BadUsage("fact_source " + source + " needs fact_store_path. Set it in dreaming.json.");
        }
        return context.config().hermes().problem().isPresent()
                ? Optional.empty()
                : Optional.of(context.config().providerStore(context.home()));
    }

    Journal journal() {
        return journal;
    }

    void takesPart(String store) {
        stores.add(store);
    }

    boolean has(String store) {
        return stores.contains(store);
    }

    /** Adds a key to the night's report. It must hold no one's words. */
    void note(String key, JsonNode value) {
        notes.put(key, value);
    }

    void mainIs(Availability state, @Nullable String why) {
        availability = state;
        problem = why;
    }

    /** Appends what differs between the snapshot and the log. */
    void take(String store, StoreKind kind, Path file, StoreSnapshot snapshot) {
        removals.addAll(new StoreCatchUp(context, journal, store, snapshot).run(kind, file));
    }

    public List<Removal> removals() {
        return removals;
    }

    public Optional<String> problem() {
        return Optional.ofNullable(problem);
    }

    /** What a night records of its sources. */
    public Sources with(Availability sessions, Map<String, Integer> machineMessages) {
        List<String> takingPart = new ArrayList<>(stores);
        if (availability.failed()) {
            takingPart.add("");
        }
        return new Sources(
                sessions,
                availability,
                problem,
                machineMessages,
                takingPart,
                mainStore(context).map(Path::toString).orElse(null),
                mergesSkipped(),
                notes);
    }

    /** A merge is proposed only where the agent's own tool can carry it out. */
    private @Nullable String mergesSkipped() {
        HermesConfig hermes = context.config().hermes();
        if (!holographic(context)) {
            return "not_holographic";
        }
        if (hermes.problem().isPresent()) {
            return "scope_unknown";
        }
        if (!hermes.storeScope().equals("profile")) {
            return "scope_" + hermes.storeScope().replaceAll("\\W", "_");
        }
        if (availability != Availability.READ) {
            return availability.failed() ? "unreadable" : "no_store";
        }
        if (!sameFile(mainStore(context).orElseThrow(), context.config().providerStore(context.home()))) {
            return "store_mismatch";
        }
        if (!journal.ledger().facts().store("").orElseThrow().features().merges()) {
            return "merge_unavailable";
        }
        return context.settings().text(Setting.STATE_PROPOSALS).isEmpty() ? "no_state" : null;
    }

    private static boolean sameFile(Path one, Path other) {
        try {
            return Files.isSameFile(one, other);
        } catch (IOException e) {
            return false;
        }
    }
}
