package dreamlog.pipeline.imports;

import dreamlog.events.PersonEvent.FactAffirmed;
import dreamlog.events.ReaderEvent.FactsTold;
import dreamlog.events.Voice;
import dreamlog.events.Voice.Told;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.pipeline.sources.exports.Selection;
import dreamlog.pipeline.sources.exports.Skip;
import dreamlog.pipeline.sources.exports.Survey.Memory;
import dreamlog.pipeline.sources.facts.OwnFacts;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.screen.Screen;
import dreamlog.projections.text.Excerpts;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Another assistant's memories are no evidence. With the owner's yes they become facts on the owner's word, with no day. */
record OfferedMemories(Context context, Journal journal) {
    private static final int LONGEST = 500;

    /** Those that are new here, and safe to tell. */
    List<Memory> among(List<Memory> all, Selection selection, Consumer<Skip> skipped) {
        Ledger ledger = journal.ledger();
        Set<String> known = new HashSet<>();
        // One that has ended must not come back with each new export.
        ledger.facts().all().stream()
                .filter(fact -> fact.status() != Fact.Status.FORGOTTEN)
                .forEach(fact -> known.add(fact.fingerprint()));
        ledger.memory().files().forEach(file -> file.entries().forEach(entry -> known.add(entry.fingerprint())));
        List<Memory> offered = new ArrayList<>();
        for (Memory memory : all) {
            String text = memory.text();
            if (journal.barOn(text, true).isPresent()) {
                skipped.accept(Skip.FORGOTTEN);
            } else if (unfit(text) || selection.excluded().test(text)) {
                skipped.accept(Skip.UNFIT);
            } else if (known.add(journal.fingerprint(text))) {
                offered.add(memory);
            }
        }
        return offered;
    }

    private boolean unfit(String text) {
        return Excerpts.length(text) > LONGEST
                || !text.equals(Excerpts.printable(text))
                || Screen.hazardOf(text).isPresent()
                || journal.ledger().objections().rejections().containsKey(journal.fingerprint(text));
    }

    /** A dated one keeps its date, so that what the person said later still outranks it. */
    void take(Memory memory) {
        Instant at = memory.at() == null || memory.at().isAfter(context.now()) ? context.now() : memory.at();
        String fingerprint = journal.fingerprint(memory.text());
        journal.add(new FactsTold(List.of(new Told(fingerprint, Voice.TERMINAL, at))));
        journal.add(new FactAffirmed(fingerprint, at));
        new OwnFacts(context, journal, Fact.IMPORTED + memory.source()).add(memory.text(), true, at, false);
    }
}
