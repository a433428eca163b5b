package dreamlog.ops.health;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.FactEvent.StoreKind;
import dreamlog.ops.install.Installation;
import dreamlog.ops.install.PluginPlan;
import dreamlog.pipeline.effects.memory.TargetFile;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.Delivery;
import dreamlog.pipeline.reader.ReaderAccount;
import dreamlog.pipeline.reader.Stop;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.report.rendering.Report;
import dreamlog.projections.settings.Setting;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Whether the loop is closed: facts can be learned, memory can be written, and somebody hears of it. */
record LoopChecks(Context context, Ledger ledger) {
    private static final Duration SILENCE = Duration.ofMinutes(30);

    List<Check> all() {
        List<Check> checks = new ArrayList<>();
        learning().ifPresent(checks::add);
        reading().ifPresent(checks::add);
        checks.addAll(writing());
        scheduler().ifPresent(checks::add);
        if (new Delivery(context, Delivery.NIGHT).chats().isEmpty()) {
            checks.add(
                    Check.warning(
                            "delivery",
                            "The night's job delivers to no chat, so nobody hears what it finds.",
                            "/dream shows the same. For a note, first write to the agent from a chat app. Then run `dreamlog install` at a terminal, or add `--update-existing --deliver telegram:12345` with that chat."));
        }
        SeenChats.in(ledger, id -> Optional.empty(), context.settings())
                .ignored()
                .forEach(group -> checks.add(Check.warning(
                        "chats",
                        "The group " + group.target() + " is ignored ("
                                + Report.counted(group.messages(), "recent message") + ").",
                        "If it should count, run `dreamlog install --trust-group=" + group.id() + "`.")));
        if (ledger.accounts().people().shared() && !ledger.accounts().people().ownerKnown()) {
            checks.add(Check.warning(
                    "people",
                    "Several accounts speak here and none is known as the owner's, so the owner's questions reach no chat.",
                    "Run `dreamlog install` at a terminal, or give it --owner ACCOUNT."));
        }
        return checks;
    }

    /** Only a running gateway starts jobs. Its ticker touches a file each minute; an outside scheduler has none. */
    private Optional<Check> scheduler() {
        Instant beat = Instant.ofEpochMilli(
                context.home().root().resolve("cron/ticker_heartbeat").toFile().lastModified());
        return Optional.of(Check.warning(
                        "jobs",
                        "Hermes's scheduler shows no sign of life, and no night runs without it.",
                        "It is part of the gateway: see `hermes cron status`, and `hermes gateway install`."))
                .filter(check -> beat.plus(SILENCE).isBefore(context.now())
                        && context.config()
                                .hermes()
                                .text("cron.provider")
                                .orElse("builtin")
                                .matches("|builtin"));
    }

    private Optional<Check> learning() {
        boolean filled = ledger.facts().stores().stream().anyMatch(store -> store.kind() != StoreKind.OWN)
                || context.config().hermes().providerIsHolographic();
        return filled || context.settings().readerLearns()
                ? Optional.empty()
                : Optional.of(Check.warning(
                        "learning",
                        "There is no fact store and the reader is not learning, so no new fact can be found.",
                        "Run `dreamlog install --reader on`, which sends the chats to Hermes's model."));
    }

    private Optional<Check> reading() {
        JsonNode reader = ReaderAccount.status(ledger, context.settings(), context.now());
        String account = String.format(
                Locale.ROOT,
                "It is %s, with %s unread. This month: %s, %,d tokens.",
                reader.path("mode").asText().replace("shadow", "in shadow"),
                Report.counted(reader.path("backlog").asInt(), "message"),
                Report.counted(reader.at("/month/calls").asInt(), "call"),
                reader.at("/month/tokens").asLong());
        return Optional.of(Stop.withCode(reader.path("stopped").asText())
                        .map(stop -> Check.warning("reader", account, "It stopped, because " + stop.advice()))
                        .orElse(
                                reader.path("import_unfinished").asBoolean()
                                        ? Check.warning(
                                                "reader",
                                                account,
                                                "An import has not ended. Unless it is running, give the same `dreamlog import` again.")
                                        : Check.ok("reader", account)))
                .filter(check -> !reader.path("mode").asText().equals("off"));
    }

    private List<Check> writing() {
        Installation at = new Installation(context.home());
        if (!context.settings().writesMemory()) {
            return at.cronHasTools()
                    ? List.of()
                    : List.of(Check.warning(
                            "memory",
                            "Nothing can reach memory: apply.mode is agent, and this Hermes's cron agent cannot write.",
                            "Run `dreamlog install --apply ask`."));
        }
        List<Check> checks = new ArrayList<>();
        PluginPlan plugin = new PluginPlan(at, context.config().hermes());
        if (!plugin.current() || !plugin.enabled()) {
            checks.add(Check.warning(
                    "memory",
                    "The plugin is missing, outdated or disabled, so memory may not be written.",
                    "Run `dreamlog install`."));
        }
        ledger.memory()
                .bridgeTrouble()
                .ifPresent(trouble -> checks.add(Check.warning(
                        "memory",
                        "The bridge to Hermes was " + trouble + " at the last write, so changes are waiting.",
                        "`dreamlog doctor` probes it.")));
        Stream.of("memory", "user")
                .filter(target -> !TargetFile.switchedOn(context.config().hermes(), target))
                .forEach(target -> checks.add(Check.warning(
                        "memory",
                        TargetFile.name(target) + " is switched off, so it is not written.",
                        "Run `hermes config set " + TargetFile.switchOf(target) + " true`.")));
        return checks.isEmpty()
                ? List.of(Check.ok(
                        "memory",
                        "Dreamlog writes it, in mode " + context.settings().text(Setting.APPLY_MODE) + "."))
                : checks;
    }
}
