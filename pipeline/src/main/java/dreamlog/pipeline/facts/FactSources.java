package dreamlog.pipeline.facts;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dreamlog.events.BadUsage;
import dreamlog.events.FactEvent.StoreKind;
import dreamlog.events.Futures;
import dreamlog.events.NightEvent.Availability;
import dreamlog.events.NightEvent.Sources;
import dreamlog.events.TextId;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.ForeignDb;
import dreamlog.pipeline.home.HermesConfig;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.ledger.Fact;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.ChatTrust;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** Finds the home's fact stores, catches up with each, and says which could be read. */
public final class FactSources {
    private static final List<String> CHAT_FOLDERS = List.of("holographic-chats", "holographic-users");

    private final Context context;
    private final Journal journal;
    private final Settings settings;
    private final List<String> stores = new ArrayList<>();
    private final List<Removal> removals = new ArrayList<>();
    private final Map<String, JsonNode> notes = new LinkedHashMap<>();
    private Availability availability = Availability.ABSENT;
    private @Nullable String problem;

    private FactSources(Context context, Journal journal) {
        this.context = context;
        this.journal = journal;
        settings = context.settings();
    }

    public static FactSources catchUp(Context context, Journal journal) {
        FactSources sources = new FactSources(context, journal);
        Optional<Path> main = mainStore(context);
        main.ifPresent(sources::readMain);
        if (holographic(context)) {
            main.ifPresentOrElse(sources::readChatStores, sources::noteUnknownStore);
        }
        sources.readExtraSources();
        return sources;
    }

    private static boolean holographic(Context context) {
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

    /** A promoted chat's store, which lies beside the main one. */
    public static Optional<Path> chatStore(Path main, String key) {
        return CHAT_FOLDERS.stream()
                .map(folder -> main.resolveSibling(folder).resolve(key + ".db"))
                .filter(Files::exists)
                .findFirst();
    }

    private void noteUnknownStore() {
        availability = Availability.UNAVAILABLE;
        problem = "The fact store cannot be found, because "
                + context.config().hermes().problem().orElse("");
        notes.put("fact_store_note", TextNode.valueOf(problem));
    }

    private void readMain(Path file) {
        try {
            if (Files.exists(file)) {
                take("", StoreKind.MAIN, file, snapshotOfMain(file));
                stores.add("");
                availability = Availability.READ;
            } else if (journal.ledger().facts().store("").isPresent() || !holographic(context)) {
                throw new ForeignDb.Unreadable(
                        Availability.UNAVAILABLE,
                        file + " is not there. Restore it, or correct fact_store_path or fact_source.");
            }
        } catch (ForeignDb.Unreadable e) {
            availability = e.availability();
            problem = e.getMessage();
        }
        if (holographic(context) && !context.config().hermes().storeScope().equals("profile")) {
            notes.put(
                    "fact_store_note",
                    TextNode.valueOf(
                            "The provider keeps a store per chat or user. Only the main one and those in chat_stores.promote_from are reviewed."));
        }
        if (holographic(context) && settings.on(Setting.TASK_OUTCOMES)) {
            notes.put("task_outcomes", TaskOutcomes.summary(context, file, "main"));
        }
    }

    /** Our copies of the facts, which it is then compared with, are unsealed meanwhile. */
    private StoreSnapshot snapshotOfMain(Path file) {
        List<TextId> held =
                journal.ledger().facts().live().stream().map(Fact::text).toList();
        FutureTask<Boolean> unsealing = Futures.start(() -> {
            journal.texts().expect(held);
            return true;
        });
        try {
            return holographic(context)
                    ? HolographicStore.read(file, context)
                    : ExportedFacts.read(
                            settings.text(Setting.FACT_SOURCE),
                            file,
                            settings.text(Setting.FACT_TABLE),
                            settings.get(Setting.FACT_COLUMNS),
                            context,
                            journal::fingerprint);
        } finally {
            Futures.finish(unsealing);
        }
    }

    private void take(String store, StoreKind kind, Path file, StoreSnapshot snapshot) {
        removals.addAll(new StoreCatchUp(context, journal, store, snapshot).run(kind, file));
    }

    /** A store that was promoted once is still watched, so that what it forgets is forgotten here. */
    private void readChatStores(Path main) {
        Set<String> promoted = new ChatTrust(settings).promotedStores();
        Set<String> watched = new TreeSet<>(promoted);
        journal.ledger().facts().stores().stream()
                .filter(store -> store.kind() == StoreKind.CHAT)
                .forEach(store -> watched.add(store.store()));
        Set<String> all = new TreeSet<>(watched);
        for (String folder : settings.on(Setting.CHAT_STORES_READ) ? CHAT_FOLDERS : List.<String>of()) {
            Arrays.stream(Objects.requireNonNullElse(
                            main.resolveSibling(folder).toFile().list(), new String[0]))
                    .filter(name -> name.endsWith(".db"))
                    .forEach(name -> all.add(ChatTrust.storeKey(name)));
        }
        ObjectNode note = Json.object().put("scope", context.config().hermes().storeScope());
        ArrayNode counted = note.putArray("stores");
        ArrayNode missing = note.putArray("missing");
        for (String key : all) {
            Optional<Path> file = chatStore(main, key);
            if (file.isPresent()) {
                counted.add(readChatStore(key, file.get(), watched.contains(key), promoted.contains(key))
                        .put("promote", promoted.contains(key)));
            } else if (promoted.contains(key)) {
                missing.add(key);
            }
        }
        if (settings.on(Setting.CHAT_STORES_READ) || !promoted.isEmpty()) {
            notes.put("chat_stores", note);
        }
    }

    private ObjectNode readChatStore(String key, Path file, boolean watched, boolean promoted) {
        ObjectNode counts = Json.object().put("store", key);
        try {
            StoreSnapshot snapshot = HolographicStore.read(file, context);
            if (watched) {
                take(key, StoreKind.CHAT, file, snapshot);
            }
            if (promoted) {
                stores.add(key);
            }
            Instant recent = context.now().minus(settings.days(Setting.THEMES_DAYS));
            List<StoredFact> live =
                    snapshot.facts().values().stream().filter(StoredFact::live).toList();
            return counts.put("facts", live.size()).put("new", (int) live.stream()
                    .filter(fact -> fact.createdAt() != null && fact.createdAt().isAfter(recent))
                    .count());
        } catch (ForeignDb.Unreadable e) {
            context.reporter().warn(String.valueOf(e.getMessage()));
            return counts.put("error", e.availability().name().toLowerCase(Locale.ROOT));
        }
    }

    private void readExtraSources() {
        ArrayNode counted = Json.array();
        int number = 0;
        for (JsonNode source : settings.get(Setting.EXTRA_FACT_SOURCES)) {
            number++;
            String label = source.path("label").asText();
            String kind = source.path("fact_source").asText();
            String table = source.path("fact_table").asText("facts");
            Path file = context.home().resolve(source.path("fact_store_path").asText());
            if (!label.matches("[\\w.-]+")
                    || stores.contains(label)
                    || !kind.matches("sqlite|jsonl")
                    || !table.matches("\\w+")
                    || !Files.isRegularFile(file)) {
                context.reporter()
                        .warn(
                                "Entry " + number
                                        + " of extra_fact_sources is skipped. It needs a label of its own, a fact_source of sqlite or jsonl, and the fact_store_path of a file.");
                continue;
            }
            try {
                StoreSnapshot snapshot = ExportedFacts.read(
                        kind, file, table, source.path("fact_columns"), context, journal::fingerprint);
                take(label, StoreKind.EXTRA, file, snapshot);
                stores.add(label);
                counted.addObject()
                        .put("label", label)
                        .put("facts", snapshot.facts().size());
            } catch (ForeignDb.Unreadable e) {
                context.reporter().warn(String.valueOf(e.getMessage()));
            }
        }
        if (!counted.isEmpty()) {
            notes.put("extra_sources", counted);
        }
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
        return settings.text(Setting.STATE_PROPOSALS).isEmpty() ? "no_state" : null;
    }

    private static boolean sameFile(Path one, Path other) {
        try {
            return Files.isSameFile(one, other);
        } catch (IOException e) {
            return false;
        }
    }
}
