package dreamlog.pipeline.actions;

import static java.util.Objects.requireNonNull;

import dreamlog.pipeline.answers.FollowUp;
import dreamlog.pipeline.bridge.Bridge;
import dreamlog.pipeline.bridge.BridgeProcess;
import dreamlog.pipeline.catchup.CatchUp;
import dreamlog.pipeline.facts.NamedFact;
import dreamlog.pipeline.forget.Forget;
import dreamlog.pipeline.forget.ForgetReport;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.pipeline.memory.TargetFile;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** One thing to forget. Show a person the {@link #preview} before {@link #erase}, which cannot be undone. */
public final class Forgetting {
    private final BiFunction<Forget, Journal, ForgetReport> request;

    private Forgetting(BiFunction<Forget, Journal, ForgetReport> request) {
        this.request = request;
    }

    public static Forgetting fact(NamedFact fact) {
        return fact(fact, List.of());
    }

    /** With those of a preview's {@link ForgetReport#duplicates} that the person agreed to. */
    public static Forgetting fact(NamedFact fact, List<NamedFact> duplicates) {
        return new Forgetting((forget, journal) -> forget.facts(Stream.concat(Stream.of(fact), duplicates.stream())
                .map(one -> one.refIfUnchanged(journal))
                .toList()));
    }

    public static Forgetting phrase(String phrase) {
        return new Forgetting((forget, journal) -> forget.phrase(phrase));
    }

    public static Forgetting chat(String id) {
        return new Forgetting((forget, journal) -> forget.chat(id.strip()));
    }

    /** Changes nothing. */
    public ForgetReport preview(Context context) {
        return CatchUp.then(context, true, journal -> request.apply(new Forget(context, journal), journal));
    }

    /** Where we may write memory, it also removes the claims that state it, and reports those that have to wait. */
    public ForgetReport erase(Context context) {
        try (Journal journal = Journal.open(context);
                Bridge bridge = new BridgeProcess(context)) {
            ForgetReport report = journal.write(() -> {
                new CatchUp(context, journal).beforeAction();
                return request.apply(new Forget(context, journal), journal);
            });
            FollowUp.run(context, journal, bridge);
            return report.with(journal.ledger().standing().removalsOwed().stream()
                    .map(proposal -> new ForgetReport.Remnant(
                            "memories/"
                                    + TargetFile.name(
                                            requireNonNull(proposal.change()).target()),
                            "A claim that states it is still there, since its removal " + proposal.name()
                                    + " has to wait. `dreamlog status` says for what.",
                            null,
                            null))
                    .toList());
        }
    }
}
