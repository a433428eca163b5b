package dreamlog.ops.health;

import dreamlog.ops.install.HermesPython;
import dreamlog.ops.install.HermesRelease;
import dreamlog.pipeline.home.Config;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.DotEnv;
import dreamlog.pipeline.home.HermesConfig;
import dreamlog.projections.settings.Setting;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Whether Hermes and the configuration let the jobs do their work. */
record HostChecks(Context context, @Nullable Path python) {

    List<Check> hermes() {
        HermesRelease release = HermesPython.find(context, python)
                .flatMap(HermesPython::release)
                .orElse(null);
        if (release == null) {
            return List.of(Check.warning(
                    "hermes",
                    "It was not found, so its cron sessions may lack memory.",
                    "Put `hermes` on the PATH, or give --hermes-python."));
        }
        if (!release.cronHasTools() && !context.settings().writesMemory()) {
            return List.of(Check.warning(
                    "hermes",
                    release.name() + " gives cron sessions no memory: the agent can report and ask, but not write.",
                    "Run `dreamlog install --apply ask`, or update Hermes to 0.21 or later."));
        }
        return List.of(Check.ok("hermes", release.name() + "."));
    }

    List<Check> config() {
        List<Check> checks = new ArrayList<>();
        Map<String, String> environment = context.config().environment();
        Path file = Config.fileOf(context.home(), environment, Config.Flags.NONE);
        checks.add(
                Files.exists(file)
                        ? Check.ok("config", file + " is valid.")
                        : Check.warning(
                                "config",
                                file + " is absent, so the defaults apply.",
                                "`dreamlog install` writes one."));
        List<String> groups = context.settings().list(Setting.TRUSTED_CHAT_IDS);
        checks.add(Check.ok(
                "config",
                "Days follow " + context.settings().zone() + ". Private chats "
                        + (context.settings().on(Setting.TRUST_PRIVATE_CHATS) ? "count" : "do not count")
                        + "; trusted groups: "
                        + (groups.isEmpty() ? "none (trusted_chat_ids)" : String.join(", ", groups)) + "."));
        Map<String, String> dotEnv = DotEnv.read(context.home());
        new TreeSet<>(environment.keySet())
                .stream()
                        .filter(name ->
                                name.startsWith("DREAM_") && !Objects.equals(environment.get(name), dotEnv.get(name)))
                        .forEach(name -> checks.add(Check.warning(
                                "config",
                                name + " is set only in this shell, which the jobs do not see.",
                                "Put it in the home's .env, or unset it.")));
        return checks;
    }

    List<Check> provider() {
        if (!context.settings().text(Setting.FACT_SOURCE).equals("holographic")) {
            return List.of();
        }
        HermesConfig hermes = context.config().hermes();
        List<Check> checks = new ArrayList<>();
        if (!hermes.providerIsHolographic()) {
            return context.settings().readerLearns()
                    ? checks
                    : List.of(Check.warning(
                            "facts",
                            "Hermes's memory provider is not holographic, so nothing fills the store.",
                            "`dreamlog install --reader on` needs no store. `hermes config set memory.provider holographic` gives one"
                                    + hermes.text("memory.provider")
                                            .map(own ->
                                                    ", but replaces " + own + ": Hermes runs one provider at a time")
                                            .orElse("")
                                    + "."));
        }
        if (List.of("user", "chat", "thread").contains(hermes.storeScope())) {
            checks.add(Check.warning(
                    "facts",
                    "The provider keeps a store per " + hermes.storeScope() + ", so extraction stays asleep.",
                    "Name the stores to promote from in chat_stores.promote_from."));
        }
        if (!hermes.on(HermesConfig.STORE + "cron_writes", true)) {
            checks.add(Check.warning(
                    "facts",
                    "cron_writes is off, so the jobs cannot change facts.",
                    "Run `hermes config set " + HermesConfig.STORE + "cron_writes true`."));
        }
        if (hermes.on(HermesConfig.STORE + "mirror_memory_writes", false)) {
            checks.add(Check.warning(
                    "facts",
                    "mirror_memory_writes is on, so each promotion comes back as a new fact.",
                    "Run `hermes config set " + HermesConfig.STORE + "mirror_memory_writes false`."));
        }
        return checks;
    }
}
