package dreamlog.pipeline.app;

import dreamlog.events.Texts;
import dreamlog.pipeline.effects.derived.DerivedFiles;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.audience.Visibility;
import dreamlog.projections.beliefs.Beliefs;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.ledger.Night;
import dreamlog.projections.naming.Naming;
import dreamlog.projections.telling.Briefing;
import dreamlog.projections.views.Knowledge;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a query reads: the home at one moment. It is valid only while the query runs. */
public final class Present {
    private final Context context;
    private final Ledger ledger;
    private final Texts texts;
    private final Supplier<List<Night>> nights;
    private @Nullable Beliefs beliefs;

    Present(Context context, Journal journal) {
        this(context, journal.ledger(), journal.texts(), () -> new DerivedFiles(context, journal).allNights());
    }

    Present(Context context, Ledger ledger, Texts texts, Supplier<List<Night>> nights) {
        this.context = context;
        this.ledger = ledger;
        this.texts = texts;
        this.nights = nights;
    }

    public Context context() {
        return context;
    }

    public Ledger ledger() {
        return ledger;
    }

    public Texts texts() {
        return texts;
    }

    public Beliefs beliefs() {
        if (beliefs == null) {
            beliefs = Beliefs.of(ledger(), context.settings(), context.now());
        }
        return beliefs;
    }

    public Naming naming() {
        return new Naming(ledger, texts, context.settings());
    }

    /** All of it, as our commands and the page see it. */
    public Knowledge knowledge() {
        return new Knowledge(ledger(), beliefs(), texts(), Visibility.ofEverything(ledger()));
    }

    /** What each chat's agent may be told. */
    public Briefing briefing() {
        return new Briefing(
                ledger,
                texts,
                context.settings(),
                context.now(),
                new Analyzer(context.settings().words()));
    }

    /** It reads the whole log. */
    public List<Night> nights() {
        return nights.get();
    }
}
