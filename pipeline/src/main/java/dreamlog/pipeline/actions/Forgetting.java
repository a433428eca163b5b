package dreamlog.pipeline.actions;

import dreamlog.pipeline.catchup.CatchUp;
import dreamlog.pipeline.facts.NamedFact;
import dreamlog.pipeline.forget.Forget;
import dreamlog.pipeline.forget.ForgetReport;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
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
        return run(context, true);
    }

    public ForgetReport erase(Context context) {
        return run(context, false);
    }

    private ForgetReport run(Context context, boolean dryRun) {
        return CatchUp.then(context, dryRun, journal -> request.apply(new Forget(context, journal), journal));
    }
}
