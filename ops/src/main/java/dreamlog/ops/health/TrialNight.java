package dreamlog.ops.health;

import dreamlog.events.FactEvent.Features;
import dreamlog.events.FactEvent.StoreRead;
import dreamlog.events.NightEvent.Sources;
import dreamlog.pipeline.app.Dreamlog;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.judge.Judge;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.report.rendering.Report;
import dreamlog.projections.settings.Setting;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Reads every source as a night would, in memory, and says what it found. */
final class TrialNight {
    private final Context context;
    private final Supplier<Judge> judge;
    private Ledger caughtUp = new Ledger();

    TrialNight(Context context, Supplier<Judge> judge) {
        this.context = context;
        this.judge = judge;
    }

    /** Empty until {@link #checks} has read the home, and if it could not. */
    Ledger ledger() {
        return caughtUp;
    }

    List<Check> checks() {
        Set<String> warnings = new LinkedHashSet<>();
        Context quiet = new Context(
                context.home(),
                context.config(),
                context.clock(),
                warnings::add,
                context.patience(),
                context.threads(),
                context.watcher());
        List<Check> checks = new ArrayList<>();
        Sources sources = new Dreamlog(quiet).inspect(logged -> {}, (present, read) -> {
            caughtUp = present.ledger();
            return read;
        });
        checks.add(sessions(sources, caughtUp));
        checks.add(facts(sources, caughtUp));
        sources.stores().stream()
                .filter(store -> !store.isEmpty())
                .forEach(store ->
                        checks.add(Check.ok("facts", "Also read: " + store + ", with " + live(caughtUp, store) + ".")));
        checks.add(new Dreamlog(quiet)
                .night(
                        true,
                        judge,
                        (result, texts) -> Check.ok(
                                "night",
                                context.settings().writesMemory()
                                        ? "A dry run works."
                                        : "A dry run works, and would " + (result.payload() == null ? "not " : "")
                                                + "wake the agent.")));
        warnings.forEach(warning -> checks.add(Check.of(Check.Level.WARNING, "night", warning)));
        return checks;
    }

    private static Check sessions(Sources sources, Ledger ledger) {
        return switch (sources.sessions()) {
            case READ ->
                Check.ok(
                        "chats",
                        "state.db is readable; "
                                + Report.counted(ledger.messages().all().size(), "recent message") + " from people."
                                + (ledger.messages().all().isEmpty()
                                        ? " A script's, as from `hermes chat -q`, do not count."
                                        : ""));
            case ABSENT ->
                Check.warning("chats", "There is no state.db yet.", "Hermes makes it with the first conversation.");
            case UNAVAILABLE, DAMAGED ->
                Check.problem("chats", "state.db cannot be read.", "Try again; if it lasts, see `hermes doctor`.");
        };
    }

    private Check facts(Sources sources, Ledger ledger) {
        if (context.settings().text(Setting.FACT_SOURCE).equals("none")) {
            return Check.ok("facts", "fact_source is none, so only the memory files are tended.");
        }
        Features features = ledger.facts().store("").map(StoreRead::features).orElse(Features.NONE);
        return switch (sources.facts()) {
            case READ ->
                Check.ok(
                        "facts",
                        "The store has " + live(ledger, "") + ". History: " + yes(features.history())
                                + "; origins and confirmations: " + yes(features.confirmations()) + "; merges: "
                                + yes(features.merges()) + ". Recall floor: "
                                + context.settings().get(Setting.TRUST_FLOOR).asDouble(0.3) + ".");
            case ABSENT ->
                context.settings().readerLearns()
                        ? Check.ok("facts", "There is no fact store, and the reader needs none.")
                        : !context.config().hermes().providerIsHolographic()
                                        && context.settings()
                                                .text(Setting.FACT_STORE_PATH)
                                                .isEmpty()
                                ? Check.ok("facts", "There is no fact store.")
                                : Check.warning(
                                        "facts",
                                        "There is no fact store yet.",
                                        "The provider makes it with the first fact; if yours is elsewhere, set fact_store_path.");
            case UNAVAILABLE, DAMAGED ->
                Check.problem("facts", "The fact store cannot be read.", "The warning below names the cause.");
        };
    }

    private static String live(Ledger ledger, String store) {
        return Report.counted(
                ledger.facts().live().stream()
                        .filter(fact -> fact.store().equals(store))
                        .count(),
                "fact");
    }

    private static String yes(boolean has) {
        return has ? "yes" : "no";
    }
}
