package dreamlog.ops.health;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Failure;
import dreamlog.events.log.PrivateFiles;
import dreamlog.ops.reader.Destination;
import dreamlog.pipeline.effects.memory.Edit;
import dreamlog.pipeline.hermes.Bridge;
import dreamlog.pipeline.hermes.BridgeProcess;
import dreamlog.pipeline.home.Config;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.DotEnv;
import dreamlog.pipeline.reader.Model;
import dreamlog.pipeline.sources.files.MemoryFiles;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Has the real bridge do what a night will ask of it: find the model, and write memory. It sends no text, and writes only in a scratch home. */
record BridgeChecks(Context context) {
    private static final String AREA = "bridge";
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final String UPDATE = "Update Dreamlog, or go back to a tested Hermes.";
    private static final String FIRST = "The kiln fires on Mondays";
    private static final String SECOND = "The kiln fires on Fridays";

    private record Trial(String verb, Edit edit, List<String> leaves) {}

    private static final List<Trial> TRIALS = List.of(
            new Trial("add", new Edit("user", null, FIRST, 0), List.of(FIRST)),
            new Trial("change", new Edit("user", FIRST, SECOND, 0), List.of(SECOND)),
            new Trial("remove", new Edit("user", SECOND, null, 0), List.of()));

    List<Check> all() {
        List<Check> checks = new ArrayList<>();
        if (BridgeProcess.isolated(context.config().hermes())) {
            checks.add(Check.warning(
                    "chat",
                    "plugins.isolation is host, which hides from a plugin who is speaking. The night works; /dream, the tool and recall answer only where Hermes names the speaker.",
                    "Run `hermes config set plugins.isolation in_process`."));
        }
        try (Bridge bridge = new BridgeProcess(context)) {
            JsonNode answer = bridge.call(request("probe"), PATIENCE);
            List<String> missing = answer.has("error")
                    ? List.of(answer.path("error").asText())
                    : Settings.strings(answer.path("missing"));
            checks.addAll(model(bridge));
            // Last, since it leaves the bridge in the scratch home.
            checks.add(
                    missing.isEmpty()
                            ? writing(bridge)
                            : Check.problem(AREA, "This Hermes lacks " + String.join(", ", missing) + ".", UPDATE));
        } catch (Bridge.Unavailable e) {
            Check check = Check.problem(
                    AREA,
                    "It is " + e.trouble() + ".",
                    "Run `dreamlog install`, then try `hermes " + BridgeProcess.SUBCOMMAND + "`.");
            boolean unused = !Files.exists(BridgeProcess.commandFile(context.home()))
                    && !context.settings().writesMemory()
                    && !readsThroughHermes();
            checks.add(unused ? check.asWarning() : check);
            if (!readsThroughHermes()) {
                checks.addAll(model(new BridgeProcess(context)));
            }
        }
        return checks;
    }

    private boolean reads() {
        return !context.settings().text(Setting.READER_MODE).equals("off");
    }

    private boolean readsThroughHermes() {
        return reads() && context.settings().text(Setting.READER_PROVIDER).equals("hermes");
    }

    /** Hermes keeps providers' keys from a job's script, and the bridge gets back only those that .env holds. */
    private List<Check> model(Bridge bridge) {
        if (!readsThroughHermes()) {
            return reads() ? List.of(destination(bridge)) : List.of();
        }
        Config config = context.config();
        Set<String> shellOnly = new TreeSet<>(config.environment().keySet());
        shellOnly.removeAll(DotEnv.read(context.home()).keySet());
        ObjectNode question = request("variables").set("names", Json.strings(shellOnly));
        JsonNode here = bridge.call(question, PATIENCE);
        List<String> withheld = Settings.strings(here.path("withheld"));
        Set<String> used = new TreeSet<>(Settings.strings(here.path("of_model")));

        List<Check> checks = new ArrayList<>();
        String cure = "Put it in " + context.home().root().resolve(".env") + ".";
        used.stream()
                .filter(name -> !withheld.contains(name))
                .forEach(name -> checks.add(Check.warning(
                        "reader",
                        "The model needs " + name
                                + ", which is not in .env. The night has it only if the gateway was started with it.",
                        cure)));
        if (withheld.isEmpty()) {
            checks.add(destination(bridge));
            return checks;
        }
        Map<String, String> scheduled = new HashMap<>(config.environment());
        withheld.forEach(scheduled::remove);
        try (Bridge atNight = new BridgeProcess(
                context.with(new Config(config.settings(), config.hermes(), scheduled, config.places())))) {
            used.retainAll(withheld);
            // A secret manager of Hermes's may give it back.
            Settings.strings(atNight.call(question, PATIENCE).path("of_model")).forEach(used::remove);
            used.forEach(name -> checks.add(Check.problem(
                    "reader",
                    "The model needs " + name
                            + ", which is not in .env. Hermes keeps it from its jobs, so the night will not have it.",
                    cure)));
            if (used.isEmpty()) {
                checks.add(destination(atNight));
            }
        }
        return checks;
    }

    private Check destination(Bridge bridge) {
        try {
            return Check.ok("reader", "The chats go to " + Destination.of(context, bridge) + ".");
        } catch (Model.Unreachable e) {
            return Check.of(
                    readsThroughHermes() ? Check.Level.PROBLEM : Check.Level.WARNING,
                    "reader",
                    String.valueOf(e.getMessage()));
        }
    }

    private Check writing(Bridge bridge) {
        try {
            Path scratch = Files.createTempDirectory("dreamlog-doctor");
            try {
                return writingIn(scratch, bridge);
            } finally {
                bridge.close();
                PrivateFiles.deleteTree(scratch);
            }
        } catch (IOException e) {
            throw Failure.ofFile("make a scratch home in", Path.of(System.getProperty("java.io.tmpdir")), e);
        }
    }

    private Check writingIn(Path scratch, Bridge bridge) {
        if (!bridge.call(request("rehearse").put("home", scratch.toString()), PATIENCE)
                .path("success")
                .asBoolean()) {
            return Check.problem(
                    AREA, "It cannot work in a scratch home, so writing was not tried.", "Run `dreamlog install`.");
        }
        List<String> entries = List.of();
        for (Trial trial : TRIALS) {
            bridge.call(trial.edit().request(entries), PATIENCE);
            entries = MemoryFiles.read(
                            context, scratch.resolve("memories/USER.md").toString())
                    .entries();
            if (!entries.equals(trial.leaves())) {
                return Check.problem(AREA, "Hermes did not " + trial.verb() + " an entry in a scratch home.", UPDATE);
            }
        }
        return Check.ok(AREA, "Hermes added, changed and removed an entry in a scratch home.");
    }

    private static ObjectNode request(String operation) {
        return Json.object().put("op", operation);
    }
}
