package dreamlog.pipeline.commands;

import dreamlog.pipeline.effects.memory.TargetFile;
import dreamlog.pipeline.forget.Forget;
import dreamlog.pipeline.forget.ForgetReport;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Command;
import dreamlog.pipeline.journal.Journal;
import dreamlog.pipeline.sources.facts.NamedFact;
import dreamlog.projections.ledger.Ledger;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One thing to forget. Show a person its preview first, since it cannot be undone. */
public final class Forgetting implements Command<ForgetReport> {
    private final BiFunction<Forget, Ledger, ForgetReport> request;

    private Forgetting(BiFunction<Forget, Ledger, ForgetReport> request) {
        this.request = request;
    }

    public static Forgetting fact(NamedFact fact) {
        return fact(fact, List.of());
    }

    /** With those of a preview's {@link ForgetReport#duplicates} that the person agreed to. */
    public static Forgetting fact(NamedFact fact, List<NamedFact> duplicates) {
        return new Forgetting((forget, ledger) -> forget.facts(Stream.concat(Stream.of(fact), duplicates.stream())
                .map(one -> one.refIfUnchanged(ledger))
                .toList()));
    }

    /** The claim that begins at this offset of the entry with this digest, and the facts that it states. */
    public static Forgetting claim(String digest, int start) {
        return new Forgetting((forget, ledger) -> forget.claim(digest, start));
    }

    public static Forgetting phrase(String phrase) {
        return new Forgetting((forget, ledger) -> forget.phrase(phrase));
    }

    public static Forgetting chat(String id) {
        return new Forgetting((forget, ledger) -> forget.chat(id.strip()));
    }

    /** Where we may write memory, the claims that state it are removed too, and the report names those that have to wait. */
    @Override
    public Supplier<ForgetReport> act(Context context, Journal journal) {
        ForgetReport report = request.apply(new Forget(context, journal), journal.ledger());
        return () -> journal.rehearsal()
                ? report
                : report.with(journal.ledger().proposals().removalsOwed().stream()
                        .map(proposal -> new ForgetReport.Remnant(
                                "memories/" + TargetFile.name(proposal.terms().target()),
                                "A claim that states it is still there, since its removal " + proposal.name()
                                        + " has to wait. `dreamlog status` says for what.",
                                null,
                                null))
                        .toList());
    }
}
