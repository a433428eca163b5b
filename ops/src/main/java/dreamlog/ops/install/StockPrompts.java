package dreamlog.ops.install;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Settings;
import dreamlog.projections.text.Excerpts;
import dreamlog.projections.text.Fingerprints;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Tells a prompt that a release shipped, which we may replace, from one that a person edited. */
public final class StockPrompts {
    private static final int DIGITS = 12;

    private final Set<String> hashes = new HashSet<>();

    public enum Kind {
        CURRENT,
        OUTDATED,
        CUSTOM
    }

    public StockPrompts(Installation at) {
        Shipped.text("old-prompts.txt")
                .lines()
                .filter(line -> !line.startsWith("#"))
                .forEach(line -> hashes.addAll(List.of(line.split(" ", -1))));
        hashes.addAll(new Receipt(at).stockPrompts());
        Stream.of(Role.NIGHT, Role.EXTRACT).forEach(role -> hashes.add(hash(role.prompt())));
        Path root = at.home().root();
        Stream.of(root.resolve("skills"), root.resolve("plugins/hermes-dreaming/skills"))
                .flatMap(skills -> Installation.skillsUnder(skills).stream())
                .forEach(this::learnFrom);
        learnFrom(root.resolve("plugins/hermes-dreaming"));
    }

    /** The releases of hermes-dreaming that we do not know carry their own history. */
    private void learnFrom(Path folder) {
        json(folder.resolve("scripts/cron-prompt-history.json"))
                .forEach(role -> role.fieldNames().forEachRemaining(hash -> hashes.add(Excerpts.first(hash, DIGITS))));
        Stream.of("cron-job.example.json", "cron-job-extract.example.json")
                .flatMap(name -> json(folder.resolve("examples").resolve(name)).findValuesAsText("prompt").stream())
                .forEach(prompt -> hashes.add(hash(prompt)));
    }

    private static JsonNode json(Path file) {
        return Disk.read(file).flatMap(Settings::json).orElseGet(Json::object);
    }

    private static String hash(String prompt) {
        return Fingerprints.hex("SHA-256", prompt, DIGITS);
    }

    public Kind of(Job job) {
        return job.wakesAgent() ? of(job.text("prompt"), job.role()) : Kind.CURRENT;
    }

    Kind of(String prompt, Role role) {
        if (!role.wakesAgent() || prompt.equals(role.prompt())) {
            return Kind.CURRENT;
        }
        return hashes.contains(hash(prompt)) ? Kind.OUTDATED : Kind.CUSTOM;
    }

    Set<String> hashes() {
        return hashes;
    }
}
