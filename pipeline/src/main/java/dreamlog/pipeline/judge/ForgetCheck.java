package dreamlog.pipeline.judge;

import dreamlog.events.FactEvent.StoreKind;
import dreamlog.events.FactEvent.StoreRead;
import dreamlog.events.NightEvent.Availability;
import dreamlog.pipeline.catchup.CatchUp;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.ForeignDb;
import dreamlog.pipeline.journal.Journal;
import dreamlog.pipeline.sources.facts.ChatStores;
import dreamlog.pipeline.sources.facts.FactSources;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.settings.Setting;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The check just before a pair leaves: a forget may have come since the night read its input. Use it inside {@link Journal#write}. */
final class ForgetCheck {
    private final Context context;
    private final Journal journal;

    ForgetCheck(Context context, Journal journal) {
        this.context = context;
        this.journal = journal;
    }

    /**
     * Whether both texts still exist, after carrying out any forget that the fact's store has asked for meanwhile.
     *
     * @throws ForeignDb.Unreadable if the store cannot say
     */
    boolean clears(CountedPair pair) {
        if (stands(pair) && storeMovedOn(pair.fact())) {
            new CatchUp(context, journal).facts();
            return stands(pair) && !storeMovedOn(pair.fact());
        }
        return stands(pair);
    }

    /** Whether the log still holds the fact and both keys. A forget that was cut short may be about to take either. */
    boolean stands(CountedPair pair) {
        if (!journal.ledger().forgets().unfinished().isEmpty()) {
            new CatchUp(context, journal).finishForgets();
        }
        return journal.ledger()
                        .facts()
                        .withId(pair.fact().id())
                        .filter(fact -> fact.status() == Fact.Status.LIVE)
                        .isPresent()
                && journal.log()
                        .keyless(List.of(pair.fact().text(), pair.words()))
                        .isEmpty();
    }

    /** Any new tombstone counts, since the message may also hold words of the fact that it is for. */
    private boolean storeMovedOn(Fact fact) {
        StoreRead store = journal.ledger().facts().store(fact.store()).orElseThrow();
        if (store.kind() == StoreKind.EXTRA
                || !context.settings().text(Setting.FACT_SOURCE).equals("holographic")) {
            return false;
        }
        Path file = FactSources.mainStore(context)
                .flatMap(main ->
                        store.kind() == StoreKind.MAIN ? Optional.of(main) : ChatStores.fileOf(main, fact.store()))
                .orElseThrow(
                        () -> new ForeignDb.Unreadable(Availability.UNAVAILABLE, "A fact store is gone. Restore it."));
        String prefix = fact.store().isEmpty() ? "" : fact.store() + "#";
        try (ForeignDb db = new ForeignDb(file, context.patience())) {
            List<String> forgotten = db.columns("forgotten").isEmpty()
                    ? List.of()
                    : db.rows("SELECT fact_id FROM forgotten", row -> prefix + row.getString(1));
            return forgotten.stream()
                            .anyMatch(ref ->
                                    !journal.ledger().forgets().covers(ref + "@" + store.generation()) && !erased(ref))
                    || db.number(
                                    "SELECT count(*) FROM facts WHERE fact_id = ?",
                                    fact.version().hermesId())
                            == 0;
        }
    }

    private boolean erased(String ref) {
        return journal.ledger()
                .facts()
                .withRef(ref)
                .filter(fact -> fact.status() == Fact.Status.FORGOTTEN)
                .isPresent();
    }
}
