package dreamlog.pipeline.sources.facts;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.FactEvent.StoreKind;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.ForeignDb;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.ChatTrust;
import dreamlog.projections.settings.Setting;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Holographic's stores for single chats or users, which lie beside the main one. */
public record ChatStores(Context context) implements FactSource {
    private static final List<String> CHAT_FOLDERS = List.of("holographic-chats", "holographic-users");

    public static Optional<Path> fileOf(Path main, String key) {
        return CHAT_FOLDERS.stream()
                .map(folder -> main.resolveSibling(folder).resolve(key + ".db"))
                .filter(Files::exists)
                .findFirst();
    }

    @Override
    public void catchUp(FactSources found) {
        if (FactSources.holographic(context)) {
            FactSources.mainStore(context).ifPresent(main -> read(main, found));
        }
    }

    @Override
    public Stream<Path> files(Collection<String> knownStores) {
        return Stream.concat(new ChatTrust(context.settings()).promotedStores().stream(), knownStores.stream())
                .flatMap(key -> FactSources.mainStore(context).flatMap(main -> fileOf(main, key)).stream());
    }

    /** A store that was promoted once is still watched, so that what it forgets is forgotten here. */
    private void read(Path main, FactSources found) {
        Set<String> promoted = new ChatTrust(context.settings()).promotedStores();
        Set<String> watched = new TreeSet<>(promoted);
        found.journal().ledger().facts().stores().stream()
                .filter(store -> store.kind() == StoreKind.CHAT)
                .forEach(store -> watched.add(store.store()));
        Set<String> all = new TreeSet<>(watched);
        for (String folder : context.settings().on(Setting.CHAT_STORES_READ) ? CHAT_FOLDERS : List.<String>of()) {
            Arrays.stream(Objects.requireNonNullElse(
                            main.resolveSibling(folder).toFile().list(), new String[0]))
                    .filter(name -> name.endsWith(".db"))
                    .forEach(name -> all.add(ChatTrust.storeKey(name)));
        }
        ObjectNode note = Json.object().put("scope", context.config().hermes().storeScope());
        ArrayNode counted = note.putArray("stores");
        ArrayNode missing = note.putArray("missing");
        for (String key : all) {
            Optional<Path> file = fileOf(main, key);
            if (file.isPresent()) {
                counted.add(readChatStore(found, key, file.get(), watched.contains(key), promoted.contains(key))
                        .put("promote", promoted.contains(key)));
            } else if (promoted.contains(key)) {
                missing.add(key);
            }
        }
        if (context.settings().on(Setting.CHAT_STORES_READ) || !promoted.isEmpty()) {
            found.note("chat_stores", note);
        }
    }

    private ObjectNode readChatStore(FactSources found, String key, Path file, boolean watched, boolean promoted) {
        ObjectNode counts = Json.object().put("store", key);
        try {
            StoreSnapshot snapshot = HolographicStore.read(file, context);
            if (watched) {
                found.take(key, StoreKind.CHAT, file, snapshot);
            }
            if (promoted) {
                found.takesPart(key);
            }
            Instant recent = context.now().minus(context.settings().days(Setting.THEMES_DAYS));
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
}
